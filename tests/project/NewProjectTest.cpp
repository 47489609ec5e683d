#include "core/project/intake/MatchColumns.h"
#include "tests/project/Clouds.h"
#include "tests/support/Suite.h"

using namespace plateau;
using namespace plateau::test;

class NewProjectTest : public QObject
{
    Q_OBJECT

private slots:
    void givenLabelsTrainExceptInTheReserve()
    {
        const Clouds clouds({.classes = {" spam", "eggs"}});
        const Project project(clouds.project());
        QCOMPARE(project.labels().classes(),
                 (std::vector<LabelClass>{{0, "spam", "1"}, {1, "eggs", "2"}, {2, "ham", "3"}}));
        const Status status = project.status();
        QCOMPARE(status.counts.perClass, (std::vector<std::size_t>{100, 0, 100}));
        QCOMPARE(status.counts.checks, 20U);
        QCOMPARE(project.history().back().labels, 180U);
        QCOMPARE(status.accuracy.back().accuracy.value, 1.0);
        QCOMPARE(status.advice.kind, Advice::Kind::Finished);
        QVERIFY(!project.current());
    }

    void theReserveAvoidsLabeledItemsAndTheirDuplicates()
    {
        const Scratch scratch;
        std::string csv = "x,label\n";
        for (int row = 0; row < 300; ++row)
            csv += fmt::format("{}.5,{}\n", row % 200, row < 200 ? "" : row % 2 == 0 ? "a" : "b");
        const Source source = scratch.read(csv);
        createProject(scratch.path("p.plateau"), source, {});
        const Project project(scratch.path("p.plateau"));
        QCOMPARE(project.labels().items().reserve.size(), 10U);
        QVERIFY(std::ranges::min(project.labels().items().reserve) >= 100);
        QCOMPARE(project.status().counts.shared, 100U);
        createProject(scratch.path("q.plateau"), source, {.settings = {.checks = 0}});
        QVERIFY(Project(scratch.path("q.plateau")).labels().items().reserve.empty());
    }

    void aNameInAnotherCaseIsMatchedUnlessTwoColumnsHaveIt()
    {
        const Scratch scratch;
        const Source source = scratch.read("size,age,label\n1.5,2.5,ham\n3.5,4.5,spam\n");
        const auto matched = [&](const char* csv) {
            return matchColumns(readSource(scratch.write(csv, "new.csv")), source.table.columns, {}).row(0);
        };
        QCOMPARE(matched("AGE,Size\n6.5,5.5\n8.5,7.5\n"), (std::vector<std::string>{"5.5", "6.5", ""}));
        PLATEAU_FAILS_WITH(matched("AGE,Age,size\n6.5,0.5,5.5\n8.5,9.5,7.5\n"), "no column \"age\"");
    }

    void aTestFileIsMatchedByName()
    {
        const Scratch scratch;
        const Source source = scratch.read(cloudsCsv());
        const Source test = readSource(scratch.write(
            "label;y;x\nham;0,1;-4,5\nspam;0,2;4,5\n;0,3;1,5\nspam;0,4;-3,5\nham;0,5;-5,5\n", "test.csv"));
        QCOMPARE(matchColumns(test, source.table.columns, {}).row(1),
                 (std::vector<std::string>{"4.5", "0.2", "spam"}));
        QCOMPARE(createProject(scratch.path("p.plateau"), source, {.test = &test}).size(), 1U);
        Project project(scratch.path("p.plateau"));
        project.label(0, 0);
        Learner().catchUp(project);
        QCOMPARE(project.history().back().labels, 200U);
        QCOMPARE(project.status().accuracySample, 4U);
        QCOMPARE(project.status().accuracy.back().accuracy.value, 0.75);

        const Source narrow = readSource(scratch.write("x,label\n1.5,ham\n2.5,spam\n", "narrow.csv"));
        PLATEAU_FAILS_WITH(createProject(scratch.path("q.plateau"), source, {.test = &narrow}),
                           "no column \"y\"");
    }

    void textWithNoClassesYet()
    {
        const Scratch scratch;
#ifdef Q_OS_WIN
        const QString path = scratch.path("a b%20#'é.plateau");
#else
        const QString path = scratch.path("file: a?b%20#'é.plateau");
#endif
        const Source source =
            scratch.read("text\n\" red  apple\r\npie \"\ngreen apple pie\nred fast car\ngreen fast car\n",
                         {.delimiter = ',', .textColumns = {"text"}});
        createProject(path, source, {});
        Project project(path);
        QVERIFY(project.current());
        QCOMPARE(project.cells(0), std::vector<std::string>{" red  apple\r\npie "});
        project.label(0, project.addClass("food"));
        project.label(2, project.addClass("'); DROP TABLE items; --"));
        const std::vector<Prediction> predictions = Learner().predict(project.snapshot());
        QCOMPARE(predictions[1].label.classId(), 0);
        QCOMPARE(predictions[3].label.classId(), 1);
    }

    void refusalsLeaveNoFile()
    {
        const Clouds clouds;
        const Source source = readSource(clouds.path("data.csv"));
        const QString path = clouds.path("q.plateau");
        PLATEAU_FAILS_WITH(createProject(clouds.project(), source, {}), "already exists");
        PLATEAU_FAILS_WITH(createProject(clouds.path("no/q.plateau"), source, {}), "does not exist");
        PLATEAU_FAILS_WITH(createProject(path, source, {.classes = {"a", "a "}}), "twice");
        PLATEAU_FAILS_WITH(createProject(path, source, {.classes = {""}}), "empty");
        PLATEAU_FAILS_WITH(createProject(path, clouds.read(cloudsCsv(1100), {.labelColumn = "x"}), {}),
                           "at most 1000 classes");

        const std::stop_source stop;
        const Progress progress{stop.get_token(), [&](std::string_view stage, double) {
                                    if (stage == "Saving")
                                        std::stop_source(stop).request_stop();
                                }};
        QVERIFY_THROWS_EXCEPTION(Cancelled, createProject(path, source, {}, progress));
        QCOMPARE(clouds.files(), (QStringList{"data.csv", "p.plateau"}));
    }

    void pathsFollowAMovedFolder()
    {
        const Scratch scratch;
        QVERIFY(QDir().mkpath(scratch.path("old/data")));
        createProject(scratch.path("old/p.plateau"), readSource(scratch.write(cloudsCsv(), "old/data/d.csv")),
                      {});
        QVERIFY(QDir().rename(scratch.path("old"), scratch.path("new")));
        QVERIFY(Project(scratch.path("new/p.plateau")).imagePath("a.png").endsWith("/new/data/a.png"));
    }
};

const Suite<NewProjectTest> newProjectTest;

#include "NewProjectTest.moc"
