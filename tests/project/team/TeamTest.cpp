#include "core/loop/Schedule.h"
#include "core/project/export/Export.h"
#include "core/project/intake/Addition.h"
#include "tests/project/Copies.h"
#include "tests/support/Suite.h"

using namespace plateau;
using namespace plateau::test;

class TeamTest : public QObject
{
    Q_OBJECT

    std::unique_ptr<OpenProject> m_folder;
    Project* m_ours = nullptr;
    std::unique_ptr<Project> m_theirs;

    [[nodiscard]] std::string marks(std::size_t count) const { return markLetters(m_ours->labels(), count); }
    MergePlan merge() { return mergeInto(*m_ours, *m_theirs); }

private slots:
    void init()
    {
        m_theirs.reset();
        m_folder = std::make_unique<OpenProject>(cloudsCsv(20),
                                                 NewProject{.settings = {.checks = 0}, .keepLabels = false});
        m_ours = &**m_folder;
        m_ours->setAnnotator("first");
        m_theirs = copyFor(*m_folder, {"second"});
    }

    void measuresAgreementAndHoldsConflictsBack()
    {
        labelByLetters(*m_ours, "hhhhhhssssh.");
        labelByLetters(*m_theirs, "hhhhsshsss.s");
        const QByteArray other = m_folder->content("second.plateau");
        const MergePlan plan = merge();
        QCOMPARE(marks(13), "hhhh!!!ssshs.");
        QCOMPARE(plan.overlap, 10U);
        QCOMPARE(plan.agreed, 7U);
        QCOMPARE(plan.conflicts, 3U);
        // They agree on 0.7, and by chance would on 0.6 × 0.5 + 0.4 × 0.5.
        PLATEAU_NEAR(plan.kappa.value(), 0.4, 1e-12);
        QVERIFY(m_folder->content("second.plateau") == other);
        QCOMPARE(m_ours->log().sourceOf(11)->annotator, "second");
        QCOMPARE(m_ours->log().answersOf(4).at(0).annotator, "first");
        QCOMPARE(m_ours->log().answersOf(4).at(1).target, 1.0);
        QCOMPARE(trainingExamples(m_ours->labels()).size(), 9U);
        QCOMPARE(m_ours->status().counts.left, 8U);
        QCOMPARE(m_ours->upcoming(20).size(), 8U);
        Learner learner;
        QCOMPARE(exportProject(m_ours->snapshot(), learner, m_folder->path("out.csv"), {}).rows, 9U);

        m_ours->label(4, 1);
        const MergePlan again = merge();
        QVERIFY(again.events.empty());
        QCOMPARE(again.kappa, plan.kappa);
        QCOMPARE(again.conflicts, 2U);
        const MergePlan back = mergeInto(*m_theirs, *m_ours);
        QCOMPARE(markLetters(m_theirs->labels(), 13), "hhhhs!!ssshs.");
        QCOMPARE(back.kappa, plan.kappa);
        QVERIFY(merge().events.empty());
    }

    void isUndoneWholeAndCanBeRepeated()
    {
        labelByLetters(*m_ours, "hh");
        labelByLetters(*m_theirs, ".ss");
        merge();
        m_ours->undo();
        QCOMPARE(marks(3), "hh.");
        merge();
        QCOMPARE(marks(3), "h!s");
    }

    void takesCorrectionsUndoAndRedo()
    {
        m_theirs->label(0, 0);
        m_theirs->label(1, 0);
        merge();
        m_theirs->label(0, 1);
        QCOMPARE(merge().overlap, 0U);
        QCOMPARE(marks(2), "sh");
        for (const char* expected : {"hh", "h."}) {
            m_theirs->undo();
            merge();
            QCOMPARE(marks(2), expected);
        }
        m_theirs->redo();
        merge();
        QCOMPARE(marks(2), "hh");
    }

    void anUndoTravelsThroughAThirdCopy()
    {
        const auto third = copyFor(*m_folder, {"third"});
        m_ours->skip(1);
        m_theirs->label(0, 0);
        labelByLetters(*m_theirs, "ss");
        merge();
        m_theirs->undo();
        mergeInto(*third, *m_theirs);
        mergeInto(*m_ours, *third);
        QCOMPARE(marks(2), "h.");
    }

    void joinsExclusionsAndRemarks()
    {
        m_ours->excludeMany(ItemIds{0, 3});
        m_ours->setNote(0, "ours");
        m_theirs->label(0, 1);
        m_theirs->confirm(0);
        m_theirs->excludeMany(ItemIds{1, 3});
        m_theirs->skip(2);
        m_theirs->setNote(0, "theirs");
        m_theirs->setFlag(ItemIds{2}, true);
        m_theirs->setGuidelines("Be fair.");
        QCOMPARE(merge().warnings.size(), 1U);
        QCOMPARE(marks(4), "s-.-");
        QVERIFY(m_ours->labels().markOf(0).confirmed);
        QCOMPARE(m_ours->labels().noteOf(0), "ours\ntheirs");
        QCOMPARE(m_ours->labels().flags(), std::set<ItemId>{2});
        QCOMPARE(m_ours->labels().guidelines(), "Be fair.");
        QVERIFY(merge().events.empty());
    }

    void matchesClassesByDescentThenByName()
    {
        m_ours->addClass("x");
        m_ours->addClass("y");
        m_ours->renameClass(0, "good");
        labelByLetters(*m_ours, "gy");
        m_theirs->addClass("z");
        m_theirs->addClass("w");
        m_theirs->addClass("y");
        m_theirs->renameClass(1, "bad");
        m_theirs->setClassColour(1, "#112233");
        labelByLetters(*m_theirs, "hyzb");
        const MergePlan plan = merge();
        QCOMPARE(plan.newClasses, (std::vector<std::string>{"z", "w"}));
        QCOMPARE(plan.agreed, 2U);
        QCOMPARE(marks(4), "gyzb");
        QCOMPARE(m_ours->labels().findClass(1)->colour, "#112233");

        m_theirs->mergeClasses(2, 4);
        m_theirs->removeClass(3);
        merge();
        QCOMPARE(marks(4), "gyyb");
        QCOMPARE(m_ours->labels().classes().size(), 4U);

        m_ours->removeClass(1);
        m_theirs->label(4, 1);
        QCOMPARE(merge().warnings.size(), 1U);
        QCOMPARE(marks(5), "gyy.b");
    }

    void mergingClassesSettlesTheirConflicts()
    {
        m_ours->label(0, 0);
        m_theirs->label(0, 1);
        merge();
        m_ours->mergeClasses(0, 1);
        QCOMPARE(marks(1), "s");
        m_ours->undo();
        QCOMPARE(marks(1), "!");
    }

    void refusesWhatIsNoCopy()
    {
        const OpenProject stranger(cloudsCsv(20));
        PLATEAU_FAILS_WITH(mergeInto(*m_ours, *stranger), "different project");
        PLATEAU_FAILS_WITH(mergeInto(*m_ours, *m_ours), "itself");
        PLATEAU_FAILS_WITH(planMerge(m_ours->snapshot(), m_folder->path("data.csv")),
                           "not a Plateau project");
        PLATEAU_FAILS_WITH(copyFor(*m_folder, {"second"}), "already exists");

        const Source more = m_folder->read("x,y,label\n1.5,1,ham\n2.5,2,\n");
        m_theirs->addData(prepareAddition(m_theirs->snapshot(), more));
        m_theirs->label(21, 1);
        PLATEAU_FAILS_WITH(merge(), "added data");
        m_ours->addData(prepareAddition(m_ours->snapshot(), more));
        QCOMPARE(merge().overlap, 0U);
        QCOMPARE(marks(22).substr(20), "hs");
    }

    void sharesCoverEveryItemAndOverlapAsAsked()
    {
        const OpenProject whole(cloudsCsv(90), {.keepLabels = false});
        std::vector<int> asked(90);
        const std::array shares{copyFor(whole, {"first", 0, 3, 6}), copyFor(whole, {"second", 1, 3, 6}),
                                copyFor(whole, {"third", 2, 3, 6})};
        for (const auto& share : shares) {
            const std::vector<Question> questions = share->upcoming(90);
            QVERIFY(questions.size() >= 30 && questions.size() <= 36);
            QCOMPARE(share->status().counts.left, questions.size());
            QCOMPARE(questions.front().item, share->labels().items().share.common.front());
            share->asOneAction([&] {
                for (const Question& question : questions) {
                    share->label(question.item, question.item % 2);
                    ++asked[question.item];
                }
            });
            QVERIFY(!share->current());
            QCOMPARE(share->status().counts.elsewhere, 90 - questions.size());
            PLATEAU_FAILS_WITH(writeShare(share->snapshot(), whole.path("half.plateau"), {.parts = 2}),
                               "share already");
            QCOMPARE(mergeInto(*whole, *share).overlap, share == shares.front() ? 0U : 6U);
        }
        QCOMPARE(std::ranges::count(asked, 1), 84);
        QCOMPARE(std::ranges::count(asked, 3), 6);
        QCOMPARE(whole->status().counts.labeled, 90U);
        QCOMPARE(whole->status().counts.checks, 9U);
    }
};

const Suite<TeamTest> teamTest;

#include "TeamTest.moc"
