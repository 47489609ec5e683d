#include "core/base/Parallel.h"
#include "core/learner/ActiveLearner.h"
#include "core/wording/Readout.h"
#include "tests/project/Clouds.h"
#include "tests/support/Suite.h"

#include <atomic>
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

    /// Screens 500 items with 70 finds that stand out and 30 that look like the rest, on which the ranking is
    /// at chance. @return the recall at the stop.
    static double untidySearch(std::uint64_t seed)
    {
        constexpr ItemId count = 500;
        constexpr ItemId finds = 100;
        Random random(seed);
        DenseRows rows = DenseRows::NullaryExpr(count, 3, [&] { return float(random.normal()); });
        rows.col(0).head(70).array() += 5;
        ActiveLearner learner(Dataset(rows), 2,
                              {.model = "lr", .seed = seed, .goal = "find", .findClass = "1"});
        const Labels& labels = learner.state().log.labels();
        while (!learner.advice().advisesStop()) {
            const ItemId item = learner.ask(1).front();
            const bool isFind = item < finds;
            const std::uint64_t habit = random.below(100);
            if (isFind && habit < 30 && labels.markOf(item).state == Mark::State::Open) {
                learner.skip(item);
            } else if (habit == 30) {
                std::vector<std::pair<ItemId, Label>> plainlyIrrelevant;
                for (const ItemId hit : random.sample(itemsBetween(finds, count), 40)) {
                    if (labels.markOf(hit).waits())
                        plainlyIrrelevant.emplace_back(hit, 0);
                }
                learner.tellMany(plainlyIrrelevant);
            } else if (habit == 31) {
                learner.undo();
            } else if (habit == 32) {
                learner.tell(item, isFind ? 0 : 1);
                learner.tell(item, isFind ? 1 : 0);
            } else {
                learner.tell(item, isFind ? 1 : 0);
            }
        }
        return double(learner.status().search.value().finds.size()) / finds;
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
        QVERIFY(sentenceOf(*project).contains("another class was merged"));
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
        QVERIFY(sentenceOf(*project).contains("many labels were changed"));
    }

    /// PLATEAU_CLAIM_RUNS sets the number of runs.
    void untidyScreenersAreRarelyToldAFalseRecall()
    {
        const int runs = std::max(60, qEnvironmentVariableIntValue("PLATEAU_CLAIM_RUNS"));
        std::atomic<int> misses = 0;
        parallelFor(std::size_t(runs),
                    [&](std::size_t seed) { misses += untidySearch(seed) < 0.95 ? 1 : 0; });
        qInfo("%d of %d runs fell short", misses.load(), runs);
        QCOMPARE_LE(20 * misses.load(), runs);
    }
};

const Suite<EvidenceTest> evidenceTest;

} // namespace plateau::test

#include "EvidenceTest.moc"
