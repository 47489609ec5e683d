#include "core/goals/find/Stages.h"
#include "core/project/review/Search.h"
#include "core/project/stream/StreamProject.h"
#include "tests/project/Copies.h"
#include "tests/project/StreamRowsFile.h"
#include "tests/support/Suite.h"

using namespace plateau;
using namespace plateau::test;

/// Every release must open the files that earlier ones wrote. `make-fixture` made them.
class FormatTest : public QObject
{
    Q_OBJECT

    static QString fixture(const Scratch& folder, const QString& name)
    {
        QString path = folder.path("p.plateau");
        if (!QFile::copy(test::sourcePath("tests/files/format-" + name + ".plateau"), path) ||
            !QFile::setPermissions(path, QFile::ReadOwner | QFile::WriteOwner))
            throw Error("A fixture cannot be copied.");
        return path;
    }

    static inline const QStringList laterVersions{"2", "3"};

private slots:
    void opensSetsWhole()
    {
        for (const QString& version : laterVersions) {
            const Scratch folder;
            const Project project(fixture(folder, version + "-sets"));
            const Labels& labels = project.labels();
            QCOMPARE(labels.markOf(2).label.classes(), (ClassSet{0, 2}));
            QCOMPARE(labels.unknownOf(labels.markOf(2)), ClassSet{3});
            QCOMPARE(labels.markOf(4).label.classes(), ClassSet{2});
            QCOMPARE(labels.markOf(5).label.classes(), (ClassSet{1, 3}));
            QVERIFY(project.history().back().fitted);
        }
    }

    void opensAReviewWhole()
    {
        const Scratch folder;
        const Project project(fixture(folder, "3-review"));
        QCOMPARE(decisionsText(project.log(), 0), "first: included; second: excluded (Wrong outcome)");
        QCOMPARE(fateOf(project.log(), project.settings(), 1), (Fate{Stage::Excluded, "Not edible"}));
        QCOMPARE(reasonList(project.log()).back(), "Not edible");
        QCOMPARE(entriesOf(project.log(), EventKind::Link, 0).at(0).text, "https://example.org/apple");
    }

    void keepsGuesses()
    {
        const Scratch folder;
        const GivenGuess guess = Project(fixture(folder, "3-sets")).snapshot().guesses->items.at(6);
        QCOMPARE(guess.answer, "fruit;ripe");
        QCOMPARE(guess.confidence, 0.75F);
    }

    void goesOnWithAnAudit()
    {
        for (const QString& version : laterVersions) {
            const Scratch folder;
            Project project(fixture(folder, version + "-audit"));
            const AuditState audit = project.status().wholeSet.value().audit.value();
            QCOMPARE(audit.answered, 5U);
            for (std::size_t left = audit.size - audit.answered; left > 0; --left) {
                const Question question = project.current().value();
                QCOMPARE(question.reason, Reason::Audit);
                project.label(question.item, (question.item + 1) % 2);
            }
            QCOMPARE(project.status().wholeSet.value().certified, 0.9);
        }
    }

    void opensStreamsWhole()
    {
        for (const QString& version : laterVersions) {
            const Scratch folder;
            StreamRowsFile::write(folder.path("rows.csv"), StreamRowsFile::rows(0, 700));
            StreamProject stream(fixture(folder, version + "-stream"));
            QCOMPARE(stream.classes().at(1).name, "high");
            QVERIFY(!stream.record().curve.empty());
            int answers = 0;
            for (; stream.canUndo(); ++answers)
                stream.undo();
            QCOMPARE(answers, 20);
            while (stream.advance() != StreamPhase::Ended) {
                if (const StreamItem* asked = stream.question())
                    stream.label(StreamRowsFile::classOf(asked->id));
            }
            QCOMPARE(stream.record().tally.seen, 700U);
        }
    }

    void opensEachVersionWhole_data()
    {
        QTest::addColumn<int>("version");
        QTest::newRow("1") << 1;
        QTest::newRow("2") << 2;
        QTest::newRow("3") << 3;
    }

    void opensEachVersionWhole()
    {
        QFETCH(const int, version);
        const Scratch folder;
        Project project(fixture(folder, QString::number(version)));
        const Labels& labels = project.labels();

        std::set<EventKind> kinds;
        for (const Event& event : project.log().events())
            kinds.insert(event.kind);
        QCOMPARE(kinds.size(), version == 1 ? 21U : version == 2 ? 22U : 24U);
        QCOMPARE(labels.classes(),
                 (std::vector<LabelClass>{{0, "fruit", "1", "", version == 1 ? "" : "apple, ripe"},
                                          {1, "stone", "2"},
                                          {4, "leaf", "l", "#009e73", "",
                                           version < 3 ? "" : "It is green and flat.",
                                           version < 3 ? "" : "oak leaf\nfern"}}));
        QCOMPARE(markLetters(labels, 42), "fsf!fs.~-.ls" + std::string(28, '.') + "sf");
        // A share no longer has the cells of the label column.
        QCOMPARE(project.cells(0),
                 (std::vector<std::string>{"red apple 苹果", "0.5", version < 3 ? "fruit" : ""}));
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
