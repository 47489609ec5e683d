#include "core/loop/Schedule.h"
#include "tests/support/Logs.h"
#include "tests/support/Suite.h"

using namespace plateau;
using namespace plateau::test;

class ScheduleTest : public QObject
{
    Q_OBJECT

    static std::vector<Revision> roundsOf(const LabelLog& log)
    {
        std::vector<Revision> rounds;
        for (auto due = nextRound(log, {2}, {}); due; due = nextRound(log, {*due}, {}))
            rounds.push_back(*due);
        return rounds;
    }

private slots:
    void firstLabelsThenEveryBatchWithoutChecks()
    {
        LabelLog log = logOver(50, {4});
        for (ItemId item = 0; item < 14; ++item)
            log.append({labelEvent(item, item % 2, item == 4 ? Reason::Check : Reason::Informative)});
        QCOMPARE(roundsOf(log), (std::vector<Revision>{3, 4, 10, 15}));
    }

    void undoRedoCorrectionAndRestartCallAtOnce()
    {
        LabelLog log = logOver(50, {});
        for (const Event& event : {labelEvent(0, 0), labelEvent(1, 0), Event{.kind = EventKind::Retract},
                                   Event{.kind = EventKind::Restore}, labelEvent(2, 0), labelEvent(2, 0),
                                   itemEvent(EventKind::Exclude, 1), Event{.kind = EventKind::Restart}})
            log.append({event});
        QCOMPARE(roundsOf(log), (std::vector<Revision>{3, 5, 6, 8, 9, 10}));
    }

    void skipsAndAnEmptyPoolCall()
    {
        LabelLog log = logOver(130, {});
        for (ItemId item = 0; item < 130; ++item)
            log.append({itemEvent(EventKind::Exclude, item)});
        QCOMPARE(roundsOf(log), (std::vector<Revision>{102, 132}));
    }

    void roundsGrowApartWithTheLabels()
    {
        QCOMPARE(labelsBetweenRounds({}, 100), 5U);
        QCOMPARE(labelsBetweenRounds({}, 101), 6U);
        QCOMPARE(labelsBetweenRounds({}, 2000), 100U);
        QCOMPARE(labelsBetweenRounds({.batch = 150}, 2000), 150U);
        QCOMPARE(labelsBetweenRounds({.goal = "find"}, 2000), 50U);
        QCOMPARE(rankingLength({}, 2000), 400U);
    }

    void aSpentBudgetCallsAtOnce()
    {
        LabelLog log = logOver(50, {});
        for (ItemId item = 0; item < 9; ++item)
            log.append({labelEvent(item, 0)});
        QCOMPARE(nextRound(log, {3, 1, 1}, {.rules = {"budget"}, .budget = 4}), std::optional<Revision>(6));
    }

    void neverWithinAnAction()
    {
        LabelLog log = logOver(50, {});
        log.append({labelEvent(0, 0), labelEvent(1, 1), labelEvent(2, 1)});
        QCOMPARE(roundsOf(log), std::vector<Revision>{5});
    }

    void examplesAndPool()
    {
        LabelLog log = logOver({{0, 1, 2, 0, 4, 5, 6, 7, 7}, {2, 6}});
        for (const Event& event :
             {labelEvent(1, 0), labelEvent(3, 0), labelEvent(2, 1, Reason::Check), labelEvent(1, 1),
              itemEvent(EventKind::Skip, 4), itemEvent(EventKind::Exclude, 5)})
            log.append({event});
        const Examples examples = trainingExamples(log.labels());
        QCOMPARE(examples.items, (std::vector<ItemId>{3, 1}));
        QCOMPARE(examples.targets, (std::vector<double>{0, 1}));
        QCOMPARE(poolItems(log.labels()), (std::vector<ItemId>{4, 7}));
    }
};

const Suite<ScheduleTest> scheduleTest;

#include "ScheduleTest.moc"
