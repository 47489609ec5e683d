#include "core/project/review/Search.h"
#include "tests/project/Copies.h"
#include "tests/support/Suite.h"

using namespace plateau;
using namespace plateau::test;

/// Every release must open the files that earlier ones wrote. `make-fixture` made them.
class FormatTest : public QObject
{
    Q_OBJECT

private slots:
    void opensEachVersionWhole_data()
    {
        QTest::addColumn<int>("version");
        QTest::newRow("1") << 1;
        QTest::newRow("2") << 2;
    }

    void opensEachVersionWhole()
    {
        QFETCH(const int, version);
        const Scratch folder;
        const QString path = folder.path("p.plateau");
        QVERIFY(QFile::copy(test::sourcePath(QString("tests/files/format-%1.plateau").arg(version)), path));
        QVERIFY(QFile::setPermissions(path, QFile::ReadOwner | QFile::WriteOwner));
        Project project(path);
        const Labels& labels = project.labels();

        std::set<EventKind> kinds;
        for (const Event& event : project.log().events())
            kinds.insert(event.kind);
        QCOMPARE(kinds.size(), version == 1 ? 21U : 22U);
        QCOMPARE(labels.classes(),
                 (std::vector<LabelClass>{{0, "fruit", "1", "", version == 1 ? "" : "apple, ripe"},
                                          {1, "stone", "2"},
                                          {4, "leaf", "l", "#009e73"}}));
        QCOMPARE(markLetters(labels, 42), "fsf!fs.~-.ls" + std::string(28, '.') + "sf");
        QCOMPARE(project.cells(0), (std::vector<std::string>{"red apple 苹果", "0.5", "fruit"}));
        QCOMPARE(project.columns().front(), (Column{"text", Role::Text}));
        QCOMPARE(project.log().answersOf(3).at(1).annotator, "second");
        QVERIFY(labels.markOf(4).confirmed);
        QCOMPARE(labels.noteOf(9), "Ask again.");
        QCOMPARE(labels.flags(), std::set<ItemId>{9});
        QCOMPARE(labels.guidelines(), "Nuts are fruit.");
        QCOMPARE(labels.items().additions, ItemIds{40});
        QCOMPARE(labels.items().reserve.size(), 3U);
        QCOMPARE(labels.items().share.parts, 2U);
        QCOMPARE(labels.items().share.common.size(), 3U);
        QCOMPARE(project.annotator(), "first");
        QCOMPARE(project.settings().sampler, "us");
        QCOMPARE(project.current().value().item, 12);
        QVERIFY(project.history().back().fitted);
        QVERIFY(!project.roundDue());
        QCOMPARE(searchItems(project.snapshot(), "苹果"), ItemIds{0});

        // Work goes on from there, and all of the past can be undone.
        QVERIFY(project.redo());
        Learner().catchUp(project);
        QCOMPARE(Learner().predict(project.snapshot()).at(20).label.classId(), 0);
        while (project.undo()) {
        }
        QCOMPARE(markLetters(labels, 42), "fr" + std::string(38, '.') + "--");
        QCOMPARE(labels.classes().size(), 4U);
    }
};

const Suite<FormatTest> formatTest;

#include "FormatTest.moc"
