#include "core/features/FeatureMap.h"
#include "core/project/export/Export.h"
#include "core/project/intake/MatchColumns.h"
#include "tests/project/Clouds.h"
#include "tests/support/Suite.h"

#include <QJsonArray>
#include <QJsonDocument>

using namespace plateau;
using namespace plateau::test;

class LibsvmTest : public QObject
{
    Q_OBJECT

    static Source throughAProject(const Scratch& scratch, std::string_view data)
    {
        createProject(scratch.path("p.plateau"), scratch.read(data), {});
        Learner learner;
        exportProject(Project(scratch.path("p.plateau")).snapshot(), learner, scratch.path("o.libsvm"),
                      {.all = true});
        return readSource(scratch.path("o.libsvm"));
    }

private slots:
    void labelsAreNumbersAndAbsentValuesZero()
    {
        const Source source = Scratch().read("+1 1:0.5 3:2\r\n-1\t2:1e-3\n1.0\n");
        QCOMPARE(tableText(source.table),
                 "feature 1|feature 2|feature 3|label / 0.5|0|2|1 / 0|1e-3|0|-1 / 0|0|0|1");
        QCOMPARE(roleLetters(source.table), "NNNL");
        QCOMPARE(source.indexBase, 1);
        QCOMPARE(Scratch().read("time\n12:30\n13:45\n").format, "csv");
    }

    void theIndexBaseIsGuessedOrChosen()
    {
        const Scratch scratch;
        const std::string text = "# head\n1 qid:7 0:0.5 1:2 # item 007\n0 qid:8 1:3\n";
        QCOMPARE(tableText(scratch.read(text).table),
                 "feature 0|feature 1|label|qid|comment / 0.5|2|1|7|item 007 / 0|3|0|8|");
        PLATEAU_FAILS_WITH(scratch.read(text, {.indexBase = 1}), "line 2");
        QCOMPARE(tableText(scratch.read("1 1:5\n", {.indexBase = 0}).table),
                 "feature 0|feature 1|label / 0|5|1");
    }

    void faultsAreReportedByLine()
    {
        for (const std::string row : {"x 1:1", "1 1:nan", "1 1:1 1:2", "1 9999999999:1", "1 -1:2"})
            PLATEAU_FAILS_WITH(Scratch().read("1 2:1\n" + row, {.format = "libsvm"}), "line 2");
        const Source source = Scratch().read("1 2:1 1:4\n1,3 1:2\n", {.format = "libsvm"});
        QCOMPARE(tableText(source.table), "feature 1|feature 2|label / 4|1|1 / 2|0|1,3");
        QCOMPARE(warnedLines(source), "2");
    }

    void aWideFileStaysSparse()
    {
        std::string text;
        for (int row = 0; row < 20; ++row)
            text += fmt::format("{} {}:0.5 2000000000:{}\n", row % 2, row + 1, row + 1);
        const Scratch scratch;
        const Source source = throughAProject(scratch, text);
        QCOMPARE(scratch.content("o.libsvm").toStdString(), text);
        QCOMPARE(roleLetters(source.table), "VL-");
        const Dataset data = FeatureMap(source.table).apply(source.table);
        QVERIFY(data.isSparse());
        QCOMPARE(data.columns(), 21);
        QCOMPARE(data.sparse().coeff(4, 4), 0.5F);
        QCOMPARE(data.sparse().coeff(4, 20), 0.25F);
    }

    void anotherFileMayHaveOtherFeatures()
    {
        const Scratch scratch;
        const Source narrow = scratch.read("1 0:1 2:3\n");
        const Source wide = scratch.read("0 2:4 70000:1\n");
        QCOMPARE(tableText(matchColumns(wide, narrow.table.columns, {})),
                 "feature 0|feature 1|feature 2|label / 0|0|4|0");
        QCOMPARE(tableText(matchColumns(narrow, wide.table.columns, {})), "features|label / 0:1 2:3|1");
    }

    void namesComeBackFromTheSideFile()
    {
        const Scratch scratch;
        QCOMPARE(tableText(throughAProject(scratch, "a,b,label\n1.5,0,ham\n0,2,\"spam, 1\"\n3,4,\n").table),
                 "feature 1|feature 2|label|item / 1.5|0|ham|1 / 0|2|spam, 1|2");
        QCOMPARE(scratch.content("o.libsvm"), "1 1:1.5\n2 2:2\n");
        const Source changed = readSource(scratch.write("2 1:7\n", "o.libsvm"));
        QCOMPARE(tableText(changed.table), "feature 1|label / 7|2");
        QCOMPARE(warnedLines(changed), "0");
    }

    void categoriesAreWrittenAsTheModelsFeatures()
    {
        const Scratch scratch;
        throughAProject(scratch, "colour,label\nblue,-1\nred,1\nblue,-1\nblue,-1\nred,1\n");
        QCOMPARE(scratch.content("o.libsvm"), "-1 1:1\n1 2:1\n-1 1:1\n-1 1:1\n1 2:1\n");
    }

    void aMissingNumberIsNotWrittenAsZero()
    {
        const Scratch scratch;
        // The model's features put the gap at the mean, between the others.
        const Table table = throughAProject(scratch, "x,label\n10.5,a\n,b\n30.5,a\n").table;
        QVERIFY(table.cell(0, 0).starts_with('-'));
        QVERIFY(!table.cell(2, 0).starts_with('-'));
    }

    void numbersSurviveARoundTrip()
    {
        const Scratch scratch;
        for (std::uint64_t seed = 0; seed < 30; ++seed) {
            Random random(seed);
            Output output{.classes = {"1", seed % 2 == 0 ? "0" : "+1"}};
            output.table.columns = {
                {"feature 1", Role::Numeric}, {"feature 2", Role::Numeric}, {"label", Role::Label}, {"item"}};
            const auto draw = [&] {
                return random.below(2) == 0 ? "0" : fmt::format("{}", std::exp(20 * random.normal()));
            };
            for (int row = 1; row < 9; ++row)
                output.table.append(
                    std::vector{draw(), draw(), output.classes[random.below(2)], std::to_string(row)});
            writeOutput(scratch.path("r.svm"), output);
            QCOMPARE(tableText(readSource(scratch.path("r.svm")).table), tableText(output.table));
        }
    }

    void publicFilesMatchAnIndependentReader()
    {
        PLATEAU_NEEDS_DATA();
        QFile file(dataFile("formats/libsvm/heart_scale.expected.json"));
        QVERIFY(file.open(QIODevice::ReadOnly));
        const QJsonDocument expected = QJsonDocument::fromJson(file.readAll());
        const Source source = readSource(dataFile("formats/libsvm/heart_scale"));
        QCOMPARE(source.table.rowCount(), 270U);
        QCOMPARE(roleLetters(source.table), "NNNNNNNNNNNNNL");
        for (int row = 0; row < 270; ++row) {
            for (int at = 0; const std::string& cell : source.table.row(std::size_t(row))) {
                const QJsonValue value = at == 13 ? expected["labels"][row] : expected["data"][row][at];
                QCOMPARE(QByteArray::fromStdString(cell).toDouble(), value.toDouble(99));
                ++at;
            }
        }
        QVERIFY(tableText(readSource(dataFile("formats/tools/one_based.libsvm")).table)
                    .endsWith("/ 0.5|0|2|1 / 0|1e-3|0|-1 / 0|0|0|1"));
        QVERIFY(tableText(readSource(dataFile("formats/tools/zero_based_qid.svmlight")).table)
                    .endsWith("/ 0.5|0|2|1|7|item 007 / 0|0.001|0|0|7|"));
    }
};

const Suite<LibsvmTest> libsvmTest;

#include "LibsvmTest.moc"
