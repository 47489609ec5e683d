#include "core/io/Npy.h"
#include "core/project/export/Export.h"
#include "core/project/file/FeatureCache.h"
#include "tests/project/Clouds.h"
#include "tests/support/Suite.h"

using namespace plateau;
using namespace plateau::test;

class EmbeddingsTest : public QObject
{
    Q_OBJECT

    /// Reads an array for a table of two items.
    static std::vector<float> valuesOf(std::string_view type, const char* hex,
                                       std::string_view shape = "2, 2", bool byColumn = false)
    {
        const Scratch scratch;
        const std::string header = fmt::format("{{'descr': '{}', 'fortran_order': {}, 'shape': ({}), }}\n",
                                               type, byColumn ? "True" : "False", shape);
        const std::string bytes = std::string("\x93NUMPY\1") + '\0' + char(header.size()) + '\0' + header +
                                  QByteArray::fromHex(hex).toStdString();
        return readEmbeddings(scratch.write(bytes, "e.npy"), scratch.read("text\none\ntwo\n")).values;
    }

private slots:
    void everyLayoutGivesTheSameRows()
    {
        const std::vector<float> expected{1, -2, 0.5, 0};
        QCOMPARE(valuesOf("<f2", "003c 00c0 0038 0000"), expected);
        QCOMPARE(valuesOf(">f2", "3c00 3800 c000 0000", "2, 2", true), expected);
        QCOMPARE(valuesOf("<f4", "0000803f 000000c0 0000003f 00000000"), expected);
        QCOMPARE(valuesOf(">f8", "3ff0000000000000 c000000000000000 3fe0000000000000 0000000000000000"),
                 expected);
    }

    void faultsAreNamed()
    {
        PLATEAU_FAILS_WITH(valuesOf("<f2", "003c 003c 003c", "3, 1"), "has 3 rows, but");
        PLATEAU_FAILS_WITH(valuesOf("<f2", "003c 003c", "1, 2"), "Transpose");
        PLATEAU_FAILS_WITH(valuesOf("<f2", "003c 003c 007e 003c"), "item 2 holds NaN");
        PLATEAU_FAILS_WITH(valuesOf("<f2", "007c 003c 003c 003c"), "item 1 holds an infinite");
        PLATEAU_FAILS_WITH(valuesOf("<f2", "003c 003c 003c"), "cut short");
        PLATEAU_FAILS_WITH(valuesOf("|O", "8004"), "pickled");
        PLATEAU_FAILS_WITH(valuesOf("<i8", ""), "float32");
        PLATEAU_FAILS_WITH(valuesOf("<f2", "003c 003c", "2,"), "two dimensions");
        PLATEAU_FAILS_WITH(valuesOf("<f2", "", "2, 999999999999"), "are allowed");
    }

    void theyOutliveTheCacheAndLeaveTheCellsAlone()
    {
        const Scratch scratch;
        Source source = scratch.read("text,label\nsame,a\nsame,b\n");
        source.table.embeddings = {2, {4, 9, -2, 1}};
        Source test = scratch.read("text,label\nx,\ny,b\n");
        const QString path = scratch.path("p.plateau");
        PLATEAU_FAILS_WITH(createProject(path, source, {.test = &test}), "has none");
        test.table.embeddings = {2, {0, 0, 6, 5}};
        createProject(path, source, {.test = &test});
        Database(path, Database::Mode::Write).execute("DELETE FROM feature_sets; DELETE FROM feature_chunks");

        const Project project(path);
        QCOMPARE(project.labels().items().originals, std::vector<ItemId>({0, 1}));
        Learner learner;
        // The centre is (1, 5), and both rows are 5 from it.
        const auto features = learner.features(project.snapshot(), {});
        QCOMPARE(features->items.columns(), 2);
        QCOMPARE(features->items.dense()(0, 0), 0.6F);
        QCOMPARE(features->items.dense()(1, 1), -0.8F);
        QCOMPARE(features->checks.dense()(0, 0), 1.0F);
        exportProject(project.snapshot(), learner, scratch.path("out.csv"), {});
        QCOMPARE(scratch.content("out.csv"), "text,label\nsame,a\nsame,b\n");
    }
};

const Suite<EmbeddingsTest> embeddingsTest;

#include "EmbeddingsTest.moc"
