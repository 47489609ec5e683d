#include "tests/project/Clouds.h"
#include "tests/support/Suite.h"

using namespace plateau;
using namespace plateau::test;

class ProjectTest : public QObject
{
    Q_OBJECT

private slots:
    void reopensToTheSameItemCurvesAndVerdict()
    {
        const Clouds clouds;
        auto project = std::make_unique<Project>(clouds.project());
        QVERIFY(!project->roundDue());
        project->setAnnotator("first");
        Learner learner;
        for (int step = 0; step < 60; ++step) {
            answerClouds(*project, 1);
            const std::optional<Question> shown = project->current();
            learner.catchUp(*project);
            QCOMPARE(project->current(), shown);
        }
        const Snapshot before = project->snapshot();
        const std::vector<Question> questions = project->upcoming(20);
        const Status status = project->status();
        QCOMPARE(status.counts.checks, 12U);
        QCOMPARE(status.accuracy.back().accuracy.value, 1.0);

        project.reset();
        const Project again(clouds.project());
        QVERIFY(!again.roundDue());
        QCOMPARE(again.upcoming(20), questions);
        QCOMPARE(again.history(), before.history);
        QCOMPARE(again.snapshot().warmStart, before.warmStart);
        QCOMPARE(again.log().events(), before.log.events());
        QCOMPARE(again.log().events().back().annotator, "first");
        QCOMPARE(again.status().advice.kind, status.advice.kind);
        QCOMPARE(again.status().advice.stopAt, status.advice.stopAt);
        QCOMPARE(
            Database(again.path(), Database::Mode::Read).integer("SELECT count(DISTINCT uid) FROM events"),
            62);
    }

    void curvesDoNotDependOnWhenTrainingRuns()
    {
        const Clouds first;
        const Clouds second;
        Project eager(first.project());
        Project lazy(second.project());
        Learner learner;
        for (ItemId item = 0; item < 40; ++item) {
            for (Project* project : {&eager, &lazy}) {
                project->label(item, item % 2);
                if (item % 17 == 16)
                    project->undo();
            }
            learner.catchUp(eager);
        }
        Learner().catchUp(lazy);
        QVERIFY(eager.history().size() > 5);
        QCOMPARE(lazy.history(), eager.history());
    }

    void aRoundMayArriveLateOrTwice()
    {
        const Clouds clouds;
        Project project(clouds.project());
        answerClouds(project, 12);
        std::vector<std::shared_ptr<const Round>> rounds;
        std::vector<Question> offered;
        Learner().catchUp(
            project.snapshot(), [&](const auto& round) { rounds.push_back(round); }, {},
            [&](const auto& ranking) { offered = ranking; });
        QCOMPARE(offered, rounds.back()->ranking);
        answerClouds(project, 7);
        for (const auto& round : rounds)
            project.storeRound(*round);
        project.storeRound(*rounds.front());
        QCOMPARE(project.history().back(), rounds.back()->summary);
        QVERIFY(project.roundDue());

        const Question last{project.upcoming(150).back().item, Reason::Informative};
        project.offerRanking({last});
        const std::vector<Question> next = project.upcoming(3);
        QVERIFY(next[1] == last || next[2] == last);
    }

    void undoAndRedoRetraceTheQuestions()
    {
        const Clouds clouds;
        Project project(clouds.project());
        QVERIFY(!project.undo());
        const std::vector<Question> questions = project.upcoming(7);
        answerClouds(project, 6);
        for (int step = 5; step >= 0; --step) {
            QVERIFY(project.undo());
            QCOMPARE(*project.current(), questions[step]);
        }
        for (int step = 1; step <= 6; ++step) {
            QVERIFY(project.redo());
            QCOMPARE(*project.current(), questions[step]);
        }
        QVERIFY(!project.redo());
    }

    void aCorrectionKeepsAnItemOnItsSide()
    {
        const Clouds clouds({.settings = {.checks = 2}, .keepLabels = false});
        Project project(clouds.project());
        const std::vector<ItemId> reserve = project.labels().items().reserve;
        const std::optional<Question> shown = project.current();
        project.label(reserve[1], 0);
        project.label(reserve[9], 0);
        QCOMPARE(project.current(), shown);
        project.setSettings({.checks = 20, .checksNow = 5});
        QCOMPARE(*project.current(), (Question{reserve[0], Reason::Check}));
        project.label(reserve[1], 1);
        project.label(reserve[9], 1);
        project.skip(reserve[9]);
        QVERIFY(project.labels().markOf(reserve[1]).checks());
        QVERIFY(project.labels().markOf(reserve[9]).trains());
    }

    void changingTheModelRestarts()
    {
        const Clouds clouds;
        Project project(clouds.project());
        project.setSettings({.batch = 3});
        QVERIFY(!project.roundDue());
        project.setSettings({.eta = 0.25, .batch = 3});
        Learner().catchUp(project);
        QCOMPARE(project.history().back().basis, 3U);
    }

    void badCallsChangeNothing()
    {
        const Clouds clouds;
        Project project(clouds.project());
        PLATEAU_FAILS_WITH(project.label(200, 0), "no item 201");
        PLATEAU_FAILS_WITH(project.cells(-1), "from 1 to 200");
        PLATEAU_FAILS_WITH(project.label(0, 0.5), "no such class");
        PLATEAU_FAILS_WITH(project.addClass(" "), "empty");
        PLATEAU_FAILS_WITH(project.addClass("\xff"), "UTF-8");
        PLATEAU_FAILS_WITH(project.renameClass(0, "spam "), "already a class");
        QVERIFY(!errorOf([&] { project.setSettings({.batch = 0}); }).isEmpty());
        QCOMPARE(project.log().revision(), 2U);
    }

    void anOutdatedCacheIsRebuiltToTheSameFeatures()
    {
        const Clouds kept;
        const Clouds outdated;
        outdated.execute(
            "UPDATE feature_sets SET version = 0; UPDATE feature_chunks SET data = zeroblob(length(data))");
        std::vector<std::vector<RoundSummary>> histories;
        for (const Clouds* clouds : {&kept, &outdated}) {
            Project project(clouds->project());
            answerClouds(project, 15);
            Learner().catchUp(project);
            histories.push_back(project.history());
        }
        QVERIFY(histories[0].back().fitted);
        QCOMPARE(histories[1], histories[0]);
        QVERIFY(
            Database(outdated.project(), Database::Mode::Read).integer("SELECT version FROM feature_sets") >
            0);
    }

    void randomWalkAgreesWithASimpleModel()
    {
        struct State
        {
            std::map<ItemId, std::string> marks;
            std::map<ClassId, std::string> classes;

            bool operator==(const State&) const = default;
        };
        const auto stateOf = [](const Labels& labels) {
            State state;
            for (const LabelClass& labelClass : labels.classes())
                state.classes[labelClass.id] = labelClass.name;
            for (const Mark& mark : labels.marks())
                state.marks[mark.item] = mark.state == Mark::State::Labeled
                                             ? std::to_string(mark.label.classId())
                                         : mark.waits() ? "later"
                                                        : "out";
            return state;
        };

        const Clouds clouds;
        auto project = std::make_unique<Project>(clouds.project());
        Learner learner;
        std::vector<State> states{{.classes = {{0, "ham"}, {1, "spam"}}}};
        std::size_t now = 0;
        Random random(5);
        for (int step = 0; step < 300; ++step) {
            State next = states[now];
            const std::size_t draw = random.below(20);
            const ItemId item = draw % 2 == 0 ? project->current().value().item : ItemId(random.below(30));
            const ClassId id =
                std::next(next.classes.begin(), long(random.below(next.classes.size())))->first;
            const std::string name = "class " + std::to_string(step);
            if (draw < 7) {
                project->label(item, id);
                next.marks[item] = std::to_string(id);
            } else if (draw < 9 && !next.marks.contains(item)) {
                project->skip(item);
                next.marks[item] = "later";
            } else if (draw < 11) {
                project->exclude(item);
                next.marks[item] = "out";
            } else if (draw == 11) {
                next.classes[project->addClass(name)] = name;
            } else if (draw == 12) {
                project->renameClass(id, name);
                next.classes[id] = name;
            } else if (draw < 16) {
                QCOMPARE(project->undo(), now > 0);
                now -= now > 0 ? 1 : 0;
            } else if (draw < 18) {
                QCOMPARE(project->redo(), now + 1 < states.size());
                now = std::min(now + 1, states.size() - 1);
            } else if (draw == 18) {
                learner.catchUp(*project);
            } else {
                const std::vector<Question> questions = project->upcoming(10);
                const std::vector<RoundSummary> history = project->history();
                project.reset();
                project = std::make_unique<Project>(clouds.project());
                QCOMPARE(project->upcoming(10), questions);
                QCOMPARE(project->history(), history);
            }
            if (draw < 13) {
                states.resize(++now);
                states.push_back(next);
            }
            QVERIFY2(stateOf(project->labels()) == states[now], name.c_str());
        }
    }
};

const Suite<ProjectTest> projectTest;

#include "ProjectTest.moc"
