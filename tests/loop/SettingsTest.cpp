#include "core/experiment/ExperimentGrid.h"
#include "core/experiment/Simulation.h"
#include "core/learner/ActiveLearner.h"
#include "core/learner/OutsideLoop.h"
#include "core/loop/SettingTable.h"
#include "tests/support/Suite.h"
#include "tests/support/Synthetic.h"

namespace plateau::test {

class SettingsTest : public QObject
{
    Q_OBJECT

private slots:
    void oneThatCannotApplyIsRefusedWithTheReason()
    {
        PLATEAU_FAILS_WITH(validate({.sampler = "random", .goal = "find"}),
                           "\"sampler\" would have no effect, because the goal is find");
        PLATEAU_FAILS_WITH(validate({.rules = {"ms"}, .goal = "find"}), "\"stop\" would have no effect");
        PLATEAU_FAILS_WITH(validate({.target = 0.9}), "because the goal is train");
        PLATEAU_FAILS_WITH(validate({.tolerance = 1, .goal = "complete"}), "because the goal is complete");
        PLATEAU_FAILS_WITH(validate({.rules = {"ms"}, .tolerance = 1}), "the rule auto is not in use");
        PLATEAU_FAILS_WITH(validate({.budget = 40}), "the rule budget is not in use");
        PLATEAU_FAILS_WITH(validate({.degree = 2}), "the kernel is not poly");
        Settings numbers = defaultSettings(Task::Regress);
        numbers.c = 3;
        PLATEAU_FAILS_WITH(validate(numbers), "because the labels are numbers");
        numbers.c.reset();
        numbers.kernel = "rbf";
        PLATEAU_FAILS_WITH(validate(numbers), "\"kernel\" would have no effect");
    }

    void oneThatHasLostItsEffectWaitsUntilItAppliesAgain()
    {
        const Settings training{.sampler = "random", .tolerance = 1};
        Settings search = training;
        search.goal = "find";
        QCOMPARE(errorOf([&] { validate(search, training); }), QString());
        QVERIFY(withoutIdle(search) == Settings{.goal = "find"});
        search.tolerance = 2;
        PLATEAU_FAILS_WITH(validate(search, training), "\"tolerance\" would have no effect");
    }

    void aNamedBudgetBringsItsRuleAndANamedDefaultIsRefusedToo()
    {
        Settings settings{.budget = 40};
        settleNamed(settings, std::array{&settingNamed("budget", settings.task)});
        QCOMPARE(settings.rules, (std::vector<std::string>{"auto", "budget"}));
        Settings search{.goal = "find"};
        PLATEAU_FAILS_WITH(settleNamed(search, std::array{&settingNamed("sampler", search.task)}),
                           "the goal is find");
    }

    void eachDriverRefusesWhatItCannotUse()
    {
        const Blobs blobs(60, 2);
        PLATEAU_FAILS_WITH(ActiveLearner(datasetOf(blobs.rows), 2, {.encoder = "minilm"}), "no vectors");
        const Settings described{.goal = "find", .description = "red kettles"};
        PLATEAU_FAILS_WITH(
            Simulation(blobs.table(), Protocol::Interactive, {}, {}, described).run(described, 0),
            "no text has a word");
        PLATEAU_FAILS_WITH(Simulation(blobs.table(), Protocol::Paper).run({.batch = 3}, 0),
                           "its own batches");
        PLATEAU_FAILS_WITH(OutsideLoop({.model = "svm"}), "your own loop");
        PLATEAU_FAILS_WITH(checkGridSettings({.data = {{"a.csv"}}, .target = 0.9}), "\"target\"");
        PLATEAU_FAILS_WITH(
            checkGridSettings({.data = {{"a.csv"}}, .samplers = {"mixed", "us"}, .goals = {"find"}}),
            "\"sampler\"");
        QCOMPARE(errorOf([] {
                     checkGridSettings({.data = {{"a.csv"}}, .goals = {"train", "find"}, .target = 0.9});
                 }),
                 QString());
    }

    void aSimulatedSearchFollowsItsDescription()
    {
        std::vector<std::vector<std::string>> rows;
        rows.reserve(200);
        for (int row = 0; row < 200; ++row)
            rows.push_back({fmt::format("{} number {} of lot {}", row % 40 == 7 ? "red kettle" : "blue plate",
                                        row, row % 9),
                            row % 40 == 7 ? "yes" : "no"});
        const Settings settings{.goal = "find", .description = "a red kettle"};
        const Table table = tableOf({{"text", Role::Text}, {"label", Role::Label}}, rows);
        const Run run = Simulation(table, Protocol::Interactive, {}, {}, settings).run(settings, 0);
        QCOMPARE(run.hpp.labels, 5U);
    }
};

const Suite<SettingsTest> settingsTest;

} // namespace plateau::test

#include "SettingsTest.moc"
