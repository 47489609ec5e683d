#include "core/loop/History.h"
#include "core/loop/Replay.h"
#include "tests/criteria/Histories.h"
#include "tests/support/Suite.h"
#include "tests/support/Synthetic.h"

namespace plateau::test {

/// What every row of ruleEntries() must do.
class RuleContractTest : public QObject
{
    Q_OBJECT

    /// A real run from no labels to an empty pool, with only the work that the rule asks for.
    static Rounds replayFor(const Settings& settings)
    {
        const Blobs blobs(160, 2);
        const Dataset data = datasetOf(blobs.rows);
        Rounds rounds;
        replay(
            {.data = data,
             .settings = settings,
             .examples = {.classCount = 2},
             .pool = itemsBetween(0, 160),
             .rankCount = 5,
             .purpose = Purpose::Simulation},
            [&](ItemId item) { return blobs.classOf(item); },
            [&](std::span<const RoundSummary> history) {
                rounds.push_back(history.back());
                return true;
            },
            {});
        return rounds;
    }

    /// Rounds in which everything has settled, so that any rule would stop.
    static Rounds settled()
    {
        Rounds rounds;
        for (int at = 0; at < 20; ++at) {
            RoundSummary round = checkpointAt(100 * (rounds.size() + 1));
            round.eta = round.quireShare = 0.5;
            round.minMargin = 2;
            round.quire = 1.0 / (at + 1);
            round.kappa = round.agreement = 1;
            round.changed = round.gain = 0;
            for (; round.selectedRight < 10; ++round.selectedRight)
                round.selectedConfidence.push_back(0.5F + 1e-5F * float(10 * at + int(round.selectedRight)));
            rounds.push_back(round);
        }
        return rounds;
    }

private slots:
    void initTestCase_data()
    {
        QTest::addColumn<std::string>("rule");
        for (const RuleEntry& entry : ruleEntries())
            QTest::newRow(std::string(entry.method.name).c_str()) << std::string(entry.method.name);
    }

    void saysNothingWithoutAModel()
    {
        QFETCH_GLOBAL(const std::string, rule);
        QVERIFY(!verdictOf(rule, {}).stop);
        QVERIFY(!verdictOf(rule, {}).value);
        QVERIFY(!verdictOf(rule, Rounds(5)).stop);
    }

    void isStatelessAndFinite()
    {
        QFETCH_GLOBAL(const std::string, rule);
        for (const char* model : {"lr", "svm"}) {
            const Settings settings{.model = model, .rules = {rule}};
            const Rounds rounds = replayFor(settings);
            const auto used = ruleNamed(rule).create(settings);
            int opinions = 0;
            // Backwards, so that anything it remembered would be from the future.
            for (std::size_t end = rounds.size(); end > 0; --end) {
                const Verdict verdict = used->evaluate(std::span(rounds).first(end));
                const Verdict fresh =
                    ruleNamed(rule).create(settings)->evaluate(std::span(rounds).first(end));
                QCOMPARE(verdict.stop, fresh.stop);
                QCOMPARE(verdict.value, fresh.value);
                QCOMPARE(verdict.threshold, fresh.threshold);
                QVERIFY(std::isfinite(verdict.value.value_or(0)) && std::isfinite(verdict.threshold));
                QVERIFY(verdict.value || !verdict.stop);
                opinions += verdict.value ? 1 : 0;
            }
            QVERIFY2(opinions > 0, model);
        }
    }

    void stopsOnlyASoundModel()
    {
        QFETCH_GLOBAL(const std::string, rule);
        const Settings settings{.rules = {rule}};
        QCOMPARE(advise(settled(), settings).kind, Advice::Kind::Stop);
        for (const bool constant : {false, true}) {
            Rounds rounds = settled();
            for (RoundSummary& round : rounds)
                round.allClasses = round.constant = constant;
            QVERIFY(!traceRule(rule, rounds, settings).stopAt);
            QCOMPARE(advise(rounds, settings).kind,
                     constant ? Advice::Kind::OneClass : Advice::Kind::MissingClass);
        }
    }

    void waitsForAClassOnlyWhileLittleIsLeftToGain()
    {
        QFETCH_GLOBAL(const std::string, rule);
        const Settings settings{.rules = {rule}};
        Rounds rounds = settled();
        for (RoundSummary& round : rounds)
            round.allClasses = false;
        QVERIFY(advise(rounds, settings).waitsForClasses);
        rounds.back().gain = 0.2;
        QCOMPARE(advise(rounds, settings).waitsForClasses, rule != "auto");
    }
};

const Suite<RuleContractTest> ruleContractTest;

} // namespace plateau::test

#include "RuleContractTest.moc"
