#include "core/experiment/Simulation.h"
#include "core/features/FeatureMap.h"
#include "core/goals/Goal.h"
#include "core/learner/ActiveLearner.h"
#include "core/loop/Split.h"
#include "tests/project/Clouds.h"
#include "tests/support/Suite.h"

namespace plateau::test {

/// The window, a program and a simulation all drive one loop.
class ParityTest : public QObject
{
    Q_OBJECT

    /// Noisy points with a curved boundary, and a label of the task's kind for each.
    static std::vector<std::string> linesFor(Task task, int count)
    {
        Random random(11);
        std::vector<std::string> lines;
        for (int row = 0; row < count; ++row) {
            const double x = random.normal();
            const double y = random.normal();
            const double height = x * x + y + 0.1 * random.normal();
            std::string label = height > 2 ? "high" : "low";
            if (task == Task::Regress)
                label = fmt::format("{:.3f}", height);
            if (task == Task::MultiLabel && x > 0)
                label += ";right";
            lines.push_back(fmt::format("{:.5f},{:.5f},{}\n", x, y, label));
        }
        return lines;
    }

    static std::string csvOf(const std::vector<std::string>& lines, std::span<const ItemId> rows)
    {
        std::string csv = "x,y,label\n";
        for (const ItemId row : rows)
            csv += lines[row];
        return csv;
    }

    /// One data set and its settings, behind each of the drivers.
    struct Drivers
    {
        Drivers(const std::string& csv, const Settings& chosen)
            : settings(chosen)
            , reading{.labelSets = chosen.task == Task::MultiLabel}
            , table(Scratch().read(csv, reading).table)
            , given(traitsOf(chosen.task).given(table))
            , truth(traitsOf(chosen.task).labelsOf(given, false))
            , project(csv, {.settings = chosen, .keepLabels = false}, reading)
            , map(table)
            , learner({map.apply(table)},
                      chosen.task == Task::Regress ? std::vector<std::string>() : given.classes, chosen, {},
                      {})
        {
        }

        Settings settings;
        ReadOptions reading;
        Table table;
        GivenLabels given;
        std::vector<Label> truth;
        OpenProject project;
        Learner trainer;
        FeatureMap map;
        ActiveLearner learner;
    };

    /// All that a person is shown of the progress.
    static std::string shownOf(const Status& status)
    {
        const Advice& advice = status.advice;
        std::string text = fmt::format("{} {} at {}, {} {}\n", int(advice.kind), advice.rule,
                                       advice.stopAt.value_or(0), advice.progress, advice.gain.value_or(-1));
        for (const MeasurePoint& point : measured(status))
            text += fmt::format("{} {} {}\n", point.labeled, point.value.low, point.value.high);
        for (const RuleCurve& curve : {status.stability, status.rules.front(), status.goalCurve}) {
            for (const RulePoint& point : curve.points)
                text += fmt::format("{} {} {}\n", point.labeled, point.value, point.threshold);
        }
        return text;
    }

    static void addTasksAndGoals()
    {
        QTest::addColumn<int>("task");
        QTest::addColumn<QString>("goal");
        for (const TaskTraits* task : allTasks()) {
            for (const Method& goal : goalCatalog()) {
                if (goal.fits(task->task))
                    QTest::addRow("%s, %s", task->name.data(), goal.name.data())
                        << int(task->task) << QString::fromUtf8(goal.name);
            }
        }
    }

    static Settings fetchSettings()
    {
        QFETCH(int, task);
        QFETCH(QString, goal);
        Settings settings = defaultSettings(Task(task));
        settings.goal = goal.toStdString();
        return settings;
    }

private slots:
    void allDriversAskAndAdviseAlike_data() { addTasksAndGoals(); }
    void allDriversAskAndAdviseAlike()
    {
        Settings settings = fetchSettings();
        const bool holdsOut = settings.goal == "train";
        // Well past 500 labels, where the rounds are far apart.
        const int count = holdsOut ? 1000 : 600;
        const std::vector<std::string> lines = linesFor(settings.task, count);
        const std::vector<ItemId> all = itemsBetween(0, count);
        Random random(settings.seed, 0);
        const std::vector<ItemId> pool = holdsOut ? interactiveSplit(all, random).pool : all;

        Settings played = settings;
        played.seed = random.next();
        Drivers one(csvOf(lines, pool), played);
        const Table whole = Scratch().read(csvOf(lines, all), one.reading).table;
        const Run run = Simulation(one.map.apply(whole), traitsOf(settings.task).given(whole),
                                   Protocol::Interactive, settings.task)
                            .run(settings, 0);
        QCOMPARE(run.seed, played.seed);

        OpenProject hurried(csvOf(lines, pool), {.settings = played, .keepLabels = false}, one.reading);
        const std::size_t headStart = settings.goal == "find" ? 2 : 0;
        std::optional<std::size_t> stop;
        for (std::size_t turn = 0; turn < run.answered.size(); ++turn) {
            const auto item = ItemId(std::ranges::lower_bound(pool, run.answered[turn]) - pool.begin());
            if (turn >= headStart) {
                QCOMPARE(one.project->current()->item, item);
                QCOMPARE(one.learner.ask(1), std::vector{item});
            }
            one.project->label(item, one.truth[item]);
            one.learner.tell(item, one.truth[item]);
            if (turn + 1 >= headStart)
                one.trainer.catchUp(*one.project);
            if (!stop && adviceOf(one.project->snapshot()).advisesStop())
                stop = turn + 1;
            if (holdsOut)
                hurried->label(item, one.truth[item]);
        }
        QCOMPARE(shownOf(one.learner.status()), shownOf(one.project->status()));
        QVERIFY(std::ranges::equal(one.learner.history(), one.project->history()));
        QCOMPARE(stop, std::optional(run.stops.at(holdsOut ? "auto" : "goal").point.labels));
        QVERIFY(one.project->history().size() > 10);
        if (!holdsOut)
            return;

        QCOMPARE(run.all.labels, pool.size());
        QCOMPARE(one.project->status().counts.checks, pool.size() / 10);
        const std::vector<RulePoint> stability = one.project->status().stability.points;
        for (std::size_t at = 0; at < stability.size(); ++at) {
            QCOMPARE(run.curve.at(at).labels, stability[at].labeled);
            QCOMPARE(run.curve.at(at).stability, stability[at].value);
        }
        // The same answers, all given before any round has run.
        Learner().catchUp(*hurried);
        QCOMPARE(shownOf(hurried->status()), shownOf(one.project->status()));
    }

    void untidyAnswersAreTreatedAlike_data() { addTasksAndGoals(); }
    void untidyAnswersAreTreatedAlike()
    {
        const Settings settings = fetchSettings();
        Drivers one(csvOf(linesFor(settings.task, 400), itemsBetween(0, 400)), settings);
        Random random(5);
        for (int step = 0; step < 150; ++step) {
            const ItemId asked = one.project->current()->item;
            QCOMPARE(one.learner.ask(1), std::vector{asked});
            const std::uint64_t habit = random.below(20);
            const auto any = ItemId(random.below(400));
            const Label& label = one.truth[habit == 4 ? 0 : habit == 3 ? any : asked];
            if (habit == 0) {
                one.project->skip(asked);
                one.learner.skip(asked);
            } else if (habit == 1) {
                one.project->exclude(asked);
                one.learner.exclude(asked);
            } else if (habit == 2) {
                QCOMPARE(one.learner.undo(), one.project->undo());
            } else {
                // Habit 3 labels a search hit, and habit 4 changes an earlier answer.
                const std::vector<Mark> recent = one.project->log().recentLabels(5);
                const ItemId item = habit == 3                      ? any
                                    : habit == 4 && !recent.empty() ? recent.back().item
                                                                    : asked;
                one.project->label(item, label);
                one.learner.tell(item, label);
            }
            one.trainer.catchUp(*one.project);
        }
        QCOMPARE(shownOf(one.learner.status()), shownOf(one.project->status()));
        QVERIFY(std::ranges::equal(one.learner.history(), one.project->history()));
    }

    /// An annotator who outruns the rounds is asked on from an older ranking, and never waits.
    void theRoundsFollowFromTheLogAlone_data() { addTasksAndGoals(); }
    void theRoundsFollowFromTheLogAlone()
    {
        const Settings settings = fetchSettings();
        Drivers one(csvOf(linesFor(settings.task, 800), itemsBetween(0, 800)), settings);
        Random random(9);
        for (int step = 0; step < 700; ++step) {
            const ItemId item = one.project->current()->item;
            one.project->label(item, one.truth[item]);
            if (random.below(40) == 0)
                one.project->undo();
            if (random.below(60) == 0)
                one.trainer.catchUp(*one.project);
        }
        one.trainer.catchUp(*one.project);

        const LabelLog& log = one.project->log();
        const FeatureSpace space(one.trainer.features(one.project->snapshot(), {}), settings, {});
        LoopState patient{log.prefix(one.learner.state().log.revision()), settings};
        RoundRunner runner;
        runner.catchUp(patient, space, Purpose::Project, {});
        while (patient.log.revision() < log.revision()) {
            patient.log.replay(log.events()[patient.log.revision()]);
            runner.catchUp(patient, space, Purpose::Project, {});
        }
        QVERIFY(patient.history.back().labels > 500);
        QCOMPARE(shownOf(statusOf(patient)), shownOf(one.project->status()));
        QVERIFY(patient.history == one.project->history());
    }
};

const Suite<ParityTest> parityTest;

} // namespace plateau::test

#include "ParityTest.moc"
