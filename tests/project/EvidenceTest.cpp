#include "core/base/Parallel.h"
#include "core/goals/find/Reading.h"
#include "core/wording/GoalText.h"
#include "tests/project/UntidyTeam.h"
#include "tests/support/Suite.h"

#include <atomic>
#include <cmath>
#include <map>
#include <ranges>

namespace plateau::test {

/// A claim is weakened or withdrawn when what it rests on no longer holds.
class EvidenceTest : public QObject
{
    Q_OBJECT

    /// Every tenth title is on moss (class 1), and those just after them on ferns (class 2).
    static ClassId topicOf(ItemId item) { return item % 10 == 7 ? 1 : item % 10 == 8 ? 2 : 0; }

    static OpenProject search()
    {
        constexpr std::array topics{"steel bridges rust", "green moss grows", "tall ferns unfurl"};
        std::string csv = "title\n";
        for (ItemId row = 0; row < 600; ++row)
            csv += fmt::format("{} in place{} of year{}\n", topics.at(topicOf(row)), row % 31, row % 37);
        return OpenProject(csv, {.settings = {.goal = "find", .description = "moss"},
                                 .classes = {"other", "included", "maybe"}});
    }

    static void answerUntilStop(Project& project, const std::function<ClassId(ItemId)>& truth,
                                std::size_t most = SIZE_MAX)
    {
        Learner learner;
        for (learner.catchUp(project); !project.status().advice.advisesStop() && most-- > 0;
             learner.catchUp(project))
            project.label(project.current().value().item, truth(project.current().value().item));
    }

    static SearchState searchOf(Project& project)
    {
        Learner().catchUp(project);
        return project.status().search.value();
    }

    static ItemIds itemsWhere(const Project& project, const std::function<bool(const Mark&)>& has)
    {
        ItemIds items = itemsBetween(0, Eigen::Index(project.labels().items().count()));
        std::erase_if(items, [&](ItemId item) { return !has(project.labels().markOf(item)); });
        return items;
    }

    static QString sentenceOf(const Project& project)
    {
        return readoutOf(project.status(), project.settings()).advice.sentence;
    }

    /// A goal's claim, for the untidy people to put to the test. A new claim is a row in claims().
    struct Claim
    {
        const char* name;
        Settings settings;
        /// Whether what is claimed in the scene is true; nothing if nothing is claimed.
        std::optional<bool> (*holds)(const Scene&);
        /// An interval is no stopping claim, and holds at any one look, not at all of them together.
        bool isInterval = false;
        double level = 0.05; ///< The share of claims that may be false.
        void (UntidyTeam::*play)() = &UntidyTeam::play;
    };

    /// The items of this file's part that nobody has decided on.
    static ItemIds undecided(const Scene& scene)
    {
        return itemsWhere(scene.project, [&](const Mark& mark) {
            return (mark.waits() || mark.state == Mark::State::Conflict) &&
                   scene.project.labels().isAssigned(mark.item);
        });
    }

    static std::optional<bool> recallHolds(const Scene& scene)
    {
        if (scene.status.advice.kind != Advice::Kind::Stop)
            return std::nullopt;
        const SearchState& search = scene.status.search.value();
        const ClassId wanted = scene.project.labels().findClass(search.className)->id;
        // An item in conflict has been read, and the claim says that it is still to be settled.
        const auto isLeft = [&](ItemId item) {
            return scene.project.labels().markOf(item).waits() && scene.truth(item) == wanted;
        };
        return std::size_t(std::ranges::count_if(undecided(scene), isLeft)) <= search.atMostLeft;
    }

    /// It goes by the labels that an export would give.
    static std::optional<bool> certificateHolds(const Scene& scene)
    {
        const WholeSetState& whole = scene.status.wholeSet.value();
        if (scene.status.advice.kind != Advice::Kind::Stop || !whole.audit)
            return std::nullopt;
        const auto given =
            goalText("complete").columns(scene.project.snapshot(), scene.learner, {}).modelLabels;
        const auto errors = std::ranges::count_if(undecided(scene), [&](ItemId item) {
            return !given[item] || !given[item]->label.has(scene.truth(item));
        });
        return double(errors) <= (1 - whole.certified.value()) * double(whole.items) + 1e-9;
    }

    /// The interval of `rest`, against the predictions that an export would give the items with no label.
    static std::optional<bool> restHolds(const Scene& scene)
    {
        const Snapshot snapshot = scene.project.snapshot();
        std::vector<std::optional<Prediction>> given;
        if (const auto columns = goalText(scene.status.goal).columns)
            given = columns(snapshot, scene.learner, {}).modelLabels;
        else
            std::ranges::copy(scene.learner.predict(snapshot), std::back_inserter(given));
        const ItemIds left = itemsWhere(scene.project, [&](const Mark& mark) {
            return mark.waits() && scene.project.labels().isPresent(mark.item) && given[mark.item];
        });
        const auto right = std::ranges::count_if(
            left, [&](ItemId item) { return given[item]->label.has(scene.truth(item)); });
        const double share = double(right) / double(left.size());
        const Interval& rest = scene.status.rest.value().value;
        return rest.low <= share + 1e-9 && share <= rest.high + 1e-9;
    }

    /// Each interval is a claim of its own, so it judges one: that of the class which a model cannot always
    /// see.
    static std::optional<bool> proportionHolds(const Scene& scene)
    {
        const Labels& labels = scene.project.labels();
        if (scene.status.advice.kind != Advice::Kind::Stop)
            return std::nullopt;
        const ClassId wanted = labels.classOnceNamed("wanted")->id;
        const ItemIds kept = itemsWhere(scene.project, [&](const Mark& mark) {
            return mark.state != Mark::State::Excluded && labels.isAssigned(mark.item);
        });
        // A slip stands as it was given, since the claim is about the annotator's labels.
        const auto count = std::ranges::count_if(kept, [&](ItemId item) {
            const Mark mark = labels.markOf(item);
            return mark.state == Mark::State::Labeled ? mark.label.has(wanted) : scene.truth(item) == wanted;
        });
        const double share = double(count) / double(kept.size());
        const Estimate estimate = scene.status.proportions.estimates.at(labels.classIndex(wanted).value());
        return estimate.low <= share + 1e-9 && share <= estimate.high + 1e-9;
    }

    static std::vector<Claim> claims()
    {
        const Settings complete{.model = "lr", .batch = 10, .goal = "complete", .target = 0.95};
        const Settings find{.model = "lr", .batch = 10, .goal = "find", .findClass = "wanted"};
        return {{"find", find, recallHolds},
                {.name = "two-screeners",
                 .settings = find,
                 .holds = recallHolds,
                 .play = &UntidyTeam::playAsScreeners},
                {"complete", complete, certificateHolds},
                {"complete-rest", complete, restHolds, true},
                {"measure", {.model = "lr", .batch = 10, .goal = "measure", .target = 0.05}, proportionHolds},
                {"train", {.model = "lr", .batch = 10}, restHolds, true}};
    }

    /// What `edit` would be warned of. It must then have changed nothing.
    static QString warningOf(Project& project, const std::function<void()>& edit)
    {
        const Revision before = project.log().revision();
        const std::shared_ptr<const ClaimLoss> loss = project.editUnlessClaimIsLost(edit);
        if (loss && (project.log().revision() != before || !project.status().advice.advisesStop()))
            return "The edit was made all the same.";
        return loss ? lossText(*loss) : QString();
    }

    /// Compares the answers that the status expects with those that the stop then takes.
    static void checkCostOfRegaining(Project& project, const std::function<ClassId(ItemId)>& truth)
    {
        Learner().catchUp(project);
        const Status lost = project.status();
        QVERIFY(sentenceOf(project).contains("The stop was set back by"));
        answerUntilStop(project, truth);
        const std::size_t taken = project.status().counts.labeled - lost.counts.labeled;
        QCOMPARE_LE(taken, 2 * lost.answersToRegain);
        QCOMPARE_LE(lost.answersToRegain, 2 * taken);
        QVERIFY(!sentenceOf(project).contains("set back"));
    }

private slots:
    void searchHitsProveNothingOfWhatIsLeft()
    {
        const OpenProject project = search();
        answerUntilStop(*project, topicOf, 20);
        project->labelMany(
            itemsWhere(*project, [](const Mark& mark) { return mark.waits() && topicOf(mark.item) != 1; }),
            0);
        const SearchState state = searchOf(*project);
        QCOMPARE(state.finds.size() + state.atMostLeft, 60U);
    }

    void aBatchCountsInWhateverOrderItIsAnswered()
    {
        const OpenProject project = search();
        for (Learner learner; !project->status().advice.advisesStop(); learner.catchUp(*project)) {
            const std::vector<Question> batch = project->upcoming(30);
            for (const Question& question : std::views::reverse(batch))
                project->label(question.item, topicOf(question.item));
        }
        QCOMPARE(searchOf(*project).finds.size(), 60U);
        QCOMPARE_LT(project->status().counts.labeled, 520U);
    }

    void findsThatAreClearedMayBeLeftAndAreAskedAgain()
    {
        const OpenProject project = search();
        answerUntilStop(*project, topicOf);
        ItemIds finds = itemsWhere(*project, [](const Mark& mark) { return mark.label.has(1); });
        finds.resize(20);
        project->clear(finds);
        QCOMPARE_GE(searchOf(*project).atMostLeft, 20U);
        answerUntilStop(*project, topicOf, 25);
        QVERIFY(project->status().advice.advisesStop());
    }

    void onlyAMergeIntoTheClassToFindVoidsTheBound()
    {
        OpenProject project = search();
        answerUntilStop(*project, topicOf);
        project->renameClass(1, "keep");
        QCOMPARE(searchOf(*project).className, "keep");
        project->mergeClasses(2, 0);
        QCOMPARE_LE(searchOf(*project).atMostLeft, 3U);
        project->undo();
        project->mergeClasses(2, 1);
        project.reopen();
        const SearchState state = searchOf(*project);
        QCOMPARE(state.atMostLeft, state.unread);
        QVERIFY(sentenceOf(*project).contains("merging of another class"));
    }

    void removingTheClassToFindVoidsTheBound()
    {
        const OpenProject project = search();
        answerUntilStop(*project, topicOf);
        project->removeClass(1);
        const SearchState state = searchOf(*project);
        QCOMPARE(state.atMostLeft, state.unread);
    }

    void aCertificateEndsWhenItIsContradictedAndNeverFallsShortOfItsTarget()
    {
        const OpenProject project(cloudsCsv(1000),
                                  {.settings = {.goal = "complete", .target = 0.95}, .keepLabels = false});
        answerUntilStop(*project, [](ItemId item) { return item % 2; });
        const auto certified = [&] { return project->status().wholeSet.value().certified; };
        ItemIds open =
            itemsWhere(*project, [](const Mark& mark) { return mark.waits() && mark.item % 2 == 0; });

        project->labelMany(std::span(open).first(10), 1);
        QCOMPARE(certified(), 0.95);
        project->labelMany(std::span(open).first(100), 1);
        QVERIFY(!certified() && !project->status().advice.advisesStop());
        QVERIFY(sentenceOf(*project).contains("overruled"));
        project->undo();
        project->undo();
        QCOMPARE(certified(), 0.95);

        project->excludeMany(open);
        QVERIFY(!certified() && !project->status().advice.advisesStop());
        answerUntilStop(*project, [](ItemId item) { return item % 2; });
        const WholeSetState whole = project->status().wholeSet.value();
        QCOMPARE(whole.certified, 0.95);
        QCOMPARE_LE(20 * whole.errorBound, whole.items);
    }

    void aStopEndsWhenManyOfItsLabelsChange()
    {
        const OpenProject project(cloudsCsv(1000), {.keepLabels = false});
        answerUntilStop(*project, [](ItemId item) { return item % 2; });
        const ItemIds ham = itemsWhere(*project, [](const Mark& mark) { return mark.label.has(0); });
        project->labelMany(std::span(ham).first(2), 1);
        Learner().catchUp(*project);
        QVERIFY(project->status().advice.advisesStop());
        project->labelMany(std::span(ham).first(ham.size() / 2), 1);
        Learner().catchUp(*project);
        QVERIFY(!project->status().advice.advisesStop() && !project->status().rules.front().stopAt);
        QVERIFY(sentenceOf(*project).contains("set back by the changed labels"));
    }

    void aSearchIsWarnedOnlyOfWhatCostsItsClaim()
    {
        const OpenProject project = search();
        QCOMPARE(warningOf(*project, [&] { project->mergeClasses(2, 1); }), "");
        project->undo();
        answerUntilStop(*project, topicOf);
        const ItemIds finds = itemsWhere(*project, [](const Mark& mark) { return mark.label.has(1); });
        Settings other = project->settings();
        other.findClass = "maybe";
        const Addition more =
            prepareAddition(project->snapshot(), project.read("title\nnew moss\nnew steel\n"));
        const QString added = warningOf(*project, [&] { project->addData(more); });
        QVERIFY2(added.contains("at least 95% of “included”, because of the added items. About ") &&
                     added.contains("Undo does not"),
                 qPrintable(added));
        QVERIFY(warningOf(*project, [&] { project->setSettings(other); }).contains("new class to find"));
        QVERIFY(warningOf(*project, [&] { project->mergeClasses(2, 1); }).contains("merging of another"));
        QVERIFY(warningOf(*project, [&] { project->removeClass(1); }).contains("This withdraws"));
        QVERIFY(warningOf(*project, [&] {
                    project->labelMany(std::span(finds).first(45), 0);
                }).contains("changed labels"));
        QVERIFY(warningOf(*project, [&] { project->clear(std::span(finds).first(20)); }).contains("cleared"));
        QCOMPARE(warningOf(*project, [&] { project->addClass("new"); }), "");
        QCOMPARE(warningOf(*project, [&] { project->mergeClasses(2, 0); }), "");
        QVERIFY(project->status().advice.advisesStop());
        QVERIFY(
            lossText(claimLossInShare(project->snapshot(), {.parts = 3}).value()).contains("A share must"));

        project->addData(prepareAddition(project->snapshot(), project.read("title\nnew moss\nnew steel\n")));
        checkCostOfRegaining(*project, topicOf);
    }

    void aClaimOfAModelSaysWhatItCostsToRegain_data()
    {
        QTest::addColumn<QString>("goal");
        QTest::newRow("train") << "train";
        QTest::newRow("complete") << "complete";
    }

    void aClaimOfAModelSaysWhatItCostsToRegain()
    {
        QFETCH(QString, goal);
        const OpenProject project(
            cloudsCsv(1000), {.settings = {.model = "lr", .goal = goal.toStdString()}, .keepLabels = false});
        const auto truth = [](ItemId item) { return item % 2; };
        answerUntilStop(*project, truth);
        Settings other = project->settings();
        other.c = 3;
        Settings encoded = project->settings();
        encoded.encoder = "minilm";
        QVERIFY(warningOf(*project, [&] { project->addClass("eggs"); }).contains("the change of classes"));
        QVERIFY(warningOf(*project, [&] { project->setSettings(other); }).contains("the new model"));
        QVERIFY(warningOf(*project, [&] { project->setSettings(encoded); }).contains("the new model"));
        QCOMPARE(warningOf(*project, [&] { project->renameClass(0, "bacon"); }), "");
        project->setSettings(other);
        checkCostOfRegaining(*project, truth);
    }

    void aColleaguesReadingFollowsOursAndTakesNothingFromIt()
    {
        const OpenProject project = search();
        writeShare(project->snapshot(), project.path("copy.plateau"), {.annotator = "colleague"});
        answerUntilStop(*project, topicOf, 30);
        const std::size_t bound = searchOf(*project).atMostLeft;
        const auto outcomes = [&] { return readingOf(project->labels(), 1, project->history()).outcomes; };
        const auto ownReading = outcomes();
        {
            Project copy(project.path("copy.plateau"));
            answerUntilStop(copy, topicOf, 200);
        }
        project->merge(planMerge(project->snapshot(), project.path("copy.plateau")));
        const auto together = outcomes();
        QCOMPARE(together.size(), project->status().search->read);
        QVERIFY(std::ranges::equal(together | std::views::take(ownReading.size()), ownReading));
        project->labelMany(itemsWhere(*project, [](const Mark& mark) { return mark.label.has(2); }), 0);
        QCOMPARE(outcomes(), together);
        QCOMPARE_LE(searchOf(*project).atMostLeft, bound);
    }

    void aShareThatIsMadeDuringAnAuditMakesItsOwn()
    {
        const OpenProject project(cloudsCsv(1000),
                                  {.settings = {.goal = "complete", .target = 0.95}, .keepLabels = false});
        const auto truth = [](ItemId item) { return item % 2; };
        while (!project->status().wholeSet.value().audit)
            answerUntilStop(*project, truth, 1);
        writeShare(project->snapshot(), project.path("part.plateau"), {.parts = 2, .overlap = 0});
        Project part(project.path("part.plateau"));
        answerUntilStop(part, truth, 250);
        QCOMPARE(part.status().wholeSet.value().certified, 0.95);
    }

    void untidyPeopleAreRarelyToldAnythingFalse_data()
    {
        QTest::addColumn<int>("row");
        for (int row = 0; const Claim& claim : claims())
            QTest::newRow(claim.name) << row++;
    }

    /// A claim counts once for each file and each basis, and is false if it is so at any look. An interval is
    /// judged at the last stop, or else at a random look.
    /// PLATEAU_CLAIM_RUNS sets the number of runs.
    void untidyPeopleAreRarelyToldAnythingFalse()
    {
        QFETCH(int, row);
        const Claim claim = claims().at(std::size_t(row));
        const int runs = std::max(16, qEnvironmentVariableIntValue("PLATEAU_CLAIM_RUNS"));
        std::atomic<int> made = 0;
        std::atomic<int> wrong = 0;
        parallelFor(std::size_t(runs), [&](std::size_t seed) {
            std::map<std::pair<QString, Revision>, bool> isFalse;
            std::map<std::pair<QString, Revision>, std::size_t> looks;
            Random random(seed, 1);
            UntidyTeam team(claim.settings, seed, [&](const Scene& scene) {
                const std::pair key(scene.project.path(), scene.project.log().basis());
                if (claim.isInterval && !(scene.status.rest && (random.below(++looks[key]) == 0 ||
                                                                scene.status.advice.advisesStop())))
                    return;
                if (const std::optional<bool> holds = claim.holds(scene))
                    isFalse[key] = !*holds || (isFalse[key] && !claim.isInterval);
            });
            (team.*claim.play)();
            made += int(isFalse.size());
            wrong += int(std::ranges::count(isFalse | std::views::values, true));
        });
        qInfo("%d of %d claims were false, in %d runs", wrong.load(), made.load(), runs);
        QCOMPARE_GE(2 * made.load(), runs);
        // Rounded up, as a few runs cannot show so small a share.
        QCOMPARE_LE(wrong.load(), int(std::ceil(claim.level * made)));
    }
};

const Suite<EvidenceTest> evidenceTest;

} // namespace plateau::test

#include "EvidenceTest.moc"
