#include "core/project/export/Export.h"
#include "tests/project/Clouds.h"
#include "tests/project/export/Exported.h"
#include "tests/support/Suite.h"

using namespace plateau;
using namespace plateau::test;

class ExportTest : public QObject
{
    Q_OBJECT

private slots:
    void predictionsNeverMixWithLabels()
    {
        const Clouds clouds;
        Project project(clouds.project());
        PLATEAU_FAILS_WITH(exported(project, clouds, {.predictions = true}), "two classes");
        for (ItemId item = 0; item < 40; ++item)
            project.label(item, item % 2);
        project.exclude(199);
        const Source out = exported(project, clouds, {.predictions = true});
        QVERIFY(tableText(out.table).startsWith("x|y|label|predicted_label|confidence|original_label / "));
        QCOMPARE(out.table.rowCount(), 199U);
        for (std::size_t row = 0; row < 199; ++row) {
            const std::vector<std::string> cells = out.table.row(row);
            const std::string truth = row % 2 == 0 ? "ham" : "spam";
            QCOMPARE(cells[2], row < 40 ? truth : "");
            QCOMPARE(cells[3], row < 40 ? "" : truth);
            QCOMPARE(cells[4].empty(), row < 40);
        }
    }

    void neverReplacesTheSourceOrTheProject()
    {
        const Clouds clouds;
        const Project project(clouds.project());
        Learner learner;
        const auto inFolder = QDir(clouds.path("")).filesystemPath();
#ifdef Q_OS_WIN
        std::filesystem::create_hard_link(inFolder / "data.csv", inFolder / "link.csv");
#else
        std::filesystem::create_symlink(inFolder / "data.csv", inFolder / "link.csv");
#endif
        for (const char* name : {"data.csv", "./data.csv", "link.csv", "p.plateau"})
            PLATEAU_FAILS_WITH(exportProject(project.snapshot(), learner, clouds.path(name), {}),
                               "never replaces");
        QCOMPARE(clouds.content("data.csv").toStdString(), cloudsCsv());
    }
};

const Suite<ExportTest> exportTest;

#include "ExportTest.moc"
