#include "core/loop/Status.h"
#include "tests/support/Logs.h"
#include "tests/support/Suite.h"

using namespace plateau;
using namespace plateau::test;

class StatusTest : public QObject
{
    Q_OBJECT

    static RoundSummary roundOf(std::size_t labels, std::vector<float> predictions)
    {
        return {.labels = labels,
                .labeled = labels,
                .pool = 9,
                .fitted = true,
                .allClasses = true,
                .stability = 9,
                .eta = 1,
                .checkPredictions = std::move(predictions)};
    }

private slots:
    void checkLabelsScorePastRoundsAndChosenOnesDoNot()
    {
        LabelLog log = logOver(20, {10, 11, 12, 13});
        const std::vector history{RoundSummary{}, roundOf(2, {0, 0, 0, 0}), roundOf(7, {0, 1, 1, 0})};
        QVERIFY(assess(log.labels(), history, {}, {}).accuracy.empty());
        for (const Event& event : {labelEvent(10, 0, Reason::Check), labelEvent(11, 1, Reason::Check),
                                   labelEvent(12, 0, Reason::Chosen)})
            log.append({event});
        const Status status = assess(log.labels(), history, {}, {});
        QCOMPARE(status.accuracySample, 2U);
        QCOMPARE(status.counts.checks, 2U);
        QCOMPARE(status.accuracy.size(), 2U);
        QCOMPARE(status.accuracy[0].accuracy.value, 0.5);
        QCOMPARE(status.accuracy[1].accuracy.value, 1.0);
        QCOMPARE(status.accuracy[1].labeled, 7U);
        QCOMPARE(status.confusion.total(), 2.0);
        QCOMPARE(status.confusion.count(1, 1), 1.0);
        const Status earlier = assess(log.labels(), std::span(history).first(2), {}, {});
        QCOMPARE(earlier.confusion.count(1, 0), 1.0);
        QCOMPARE(earlier.confusion.precision(0).value(), 0.5);
    }

    void aCheckLabelThatCameEarlyWaitsForItsTurn()
    {
        LabelLog log = logOver(20, {10, 11, 12, 13});
        const std::vector history{roundOf(7, {0, 1, 1, 0})};
        const auto sampleAfter = [&](ItemId item) {
            log.append({labelEvent(item, 0, Reason::Check)});
            return assess(log.labels(), history, {}, {}).accuracySample;
        };
        QCOMPARE(sampleAfter(12), 0U);
        QCOMPARE(sampleAfter(10), 1U);
        QCOMPARE(sampleAfter(11), 3U);
    }

    void aTestFileTakesTheReservesPlace()
    {
        const std::vector<Label> targets{0, 1, 1, 1};
        const Status status =
            assess(logOver(20, {}).labels(), std::vector{roundOf(2, {0, 1, 1, 0})}, {}, targets);
        QCOMPARE(status.accuracySample, 4U);
        QCOMPARE(status.accuracy.at(0).accuracy.value, 0.75);
    }

    void adviceFollowsTheLabels()
    {
        LabelLog log = logOver(3, {});
        const auto advice = [&] { return assess(log.labels(), std::vector{roundOf(2, {})}, {}, {}).advice; };
        log.append({labelEvent(0, 0)});
        QCOMPARE(advice().kind, Advice::Kind::Starting);
        log.append({labelEvent(1, 1)});
        log.append({{.kind = EventKind::AddClass, .target = 2, .text = "c"}});
        QCOMPARE(advice().kind, Advice::Kind::MissingClass);
        QCOMPARE(advice().missingClasses, std::vector<std::string>{"c"});
        log.append({itemEvent(EventKind::Exclude, 2)});
        QCOMPARE(advice().kind, Advice::Kind::Finished);
    }
};

const Suite<StatusTest> statusTest;

#include "StatusTest.moc"
