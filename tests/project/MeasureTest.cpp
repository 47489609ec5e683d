#include "core/data/Dataset.h"
#include "core/wording/Readout.h"
#include "core/wording/ResultsText.h"
#include "tests/project/Copies.h"
#include "tests/support/Suite.h"

#include <QJsonArray>

#include "core/loop/Frame.h"
#include <cmath>

namespace plateau::test {

/// The goal of measuring, and the results of every goal.
class MeasureTest : public QObject
{
    Q_OBJECT

    /// Of 1,000 items, 270 are late: 170 in the north and 100 in the south. Only `x` tells, and it errs on 1
    /// in 50.
    static ClassId isLate(ItemId item) { return item / 2 % 50 < (item % 2 == 0 ? 17 : 10) ? 1 : 0; }

    static const std::vector<double>& positions()
    {
        static const std::vector<double> all = [] {
            Random random(4);
            std::vector<double> values(1000);
            for (ItemId row = 0; row < 1000; ++row)
                values[row] = random.normal() + 4 * isLate(row);
            return values;
        }();
        return all;
    }

    static OpenProject survey(Settings settings = {.model = "lr", .goal = "measure"},
                              std::vector<std::string> classes = {"other", "late"})
    {
        std::string csv = "x,region\n";
        for (ItemId row = 0; row < 1000; ++row)
            csv += fmt::format("{:.5f},{}\n", positions()[row],
                               row % 2 == 0   ? "north"
                               : row % 3 == 0 ? "South "
                                              : "south");
        return OpenProject(csv, {.settings = std::move(settings), .classes = std::move(classes)});
    }

    static void answer(Project& project, const std::function<Label(ItemId)>& truth,
                       std::size_t most = SIZE_MAX)
    {
        Learner learner;
        for (learner.catchUp(project); !adviceOf(project.snapshot()).advisesStop() && most-- > 0;
             learner.catchUp(project))
            project.label(project.current().value().item, truth(project.current().value().item));
    }

    static ItemIds itemsWhere(const Project& project, const std::function<bool(const Mark&)>& has)
    {
        ItemIds items = itemsBetween(0, 1000);
        std::erase_if(items, [&](ItemId item) { return !has(project.labels().markOf(item)); });
        return items;
    }

    static bool holds(const Estimate& estimate, double truth)
    {
        return estimate.low <= truth && truth <= estimate.high;
    }
    static Estimate shareOf(const Project& project, std::size_t position)
    {
        return project.status().proportions.estimates.at(position);
    }

private slots:
    void aModelSavesAnswersAndTheStopSurvivesReopening()
    {
        OpenProject project = survey();
        answer(*project, isLate);
        // A plain sample needs 1 / (0.03² / (1.96² × 0.27 × 0.73) + 1 / 1000) = 457.
        QCOMPARE_LT(project->status().counts.labeled, 230U);
        const Estimate late = shareOf(*project, 1);
        QVERIFY(holds(late, 0.27) && late.margin() <= 0.03);
        // One in 44 lies beyond the boundary of the two bells.
        const Interval rest = project->status().rest.value().value;
        QVERIFY(rest.low < 0.977 && 0.977 < rest.high && rest.high - rest.low < 0.1);
        project.reopen();
        QCOMPARE(shareOf(*project, 1).value, late.value);
    }

    void halfOfTheSureItemsArePassedOver()
    {
        const OpenProject project = survey({.model = "lr", .goal = "measure", .target = 0.012});
        answer(*project, isLate);
        const Frame frame =
            Frame::ofLots(project->labels(), project->settings(), project->snapshot().history);
        const ItemIds sure = itemsWhere(*project, [&](const Mark& mark) { return frame.isSure(mark.item); });
        QCOMPARE_GT(sure.size(), 200U);
        // The two bells meet at about 2.2, and 24 of the items are expected this near to it.
        QCOMPARE_LE(std::ranges::count_if(
                        sure, [](ItemId item) { return std::abs(positions().at(item) - 2.2) < 0.3; }),
                    3);
        const auto asked =
            std::ranges::count_if(sure, [&](ItemId item) { return !project->labels().markOf(item).waits(); });
        QCOMPARE(std::size_t(asked), project->status().proportions.sure);
        QVERIFY(asked > 50 && std::ranges::none_of(sure, [&](ItemId item) {
                    return frame.isPassedOver(item) && !frame.isUnseen(item);
                }));
        QVERIFY(holds(shareOf(*project, 1), 0.27));
        QVERIFY(readoutOf(project->status(), project->settings()).goalMethods.contains("two-phase"));
    }

    void everyAnswerOfALargeBatchCounts()
    {
        const OpenProject project = survey({.model = "lr", .goal = "measure", .target = 0.012});
        Learner learner;
        learner.catchUp(*project);
        for (const Question& question : project->upcoming(200))
            project->label(question.item, isLate(question.item));
        learner.catchUp(*project);
        QCOMPARE_GE(project->status().proportions.sample, 185U);
    }

    void aTinyMarginIsReachedByAskingWhatWasPassedOver()
    {
        const OpenProject project = survey({.model = "lr", .goal = "measure", .target = 0.004});
        answer(*project, isLate);
        QVERIFY(holds(shareOf(*project, 1), 0.27) && shareOf(*project, 1).margin() <= 0.004);
    }

    void everyGoalGivesTheExactCountWhenAllIsLabeled()
    {
        for (const char* goal : {"train", "find", "complete", "measure"}) {
            const OpenProject project = survey({.model = "lr", .goal = goal});
            answer(*project, isLate, 60);
            project->labelMany(
                itemsWhere(*project, [](const Mark& mark) { return mark.waits() && isLate(mark.item) == 1; }),
                1);
            QCOMPARE_GE(shareOf(*project, 1).low, 0.27);
            project->labelMany(itemsWhere(*project, &Mark::waits), 0);
            Learner learner;
            const Results results = chosenResults(project->snapshot(), learner, {"region"});
            QCOMPARE(resultsTable(results).at(0),
                     (QStringList{"Class", "All items", "north", "south", "north minus south"}));
            QCOMPARE(resultsTable(results).at(2), (QStringList{"late", "27.0%", "34.0%", "20.0%", "+14.0"}));
        }
    }

    void searchHitsDoNotInflateTheirClass()
    {
        const OpenProject project = survey();
        answer(*project, isLate, 40);
        project->labelMany(itemsWhere(*project,
                                      [](const Mark& mark) {
                                          return mark.waits() && mark.item < 600 && isLate(mark.item) == 1;
                                      }),
                           1);
        answer(*project, isLate);
        QVERIFY(holds(shareOf(*project, 1), 0.27));
    }

    void drawnItemsThatArePutOffMustBeAnswered()
    {
        const OpenProject project = survey();
        Learner learner;
        for (int step = 0; step < 250; ++step, learner.catchUp(*project)) {
            const ItemId item = project->current().value().item;
            isLate(item) == 1 ? project->skip(item) : project->label(item, 0);
        }
        QVERIFY(!project->status().advice.advisesStop() && holds(shareOf(*project, 1), 0.27));
        answer(*project, isLate);
        QVERIFY(holds(shareOf(*project, 1), 0.27));
        QCOMPARE_LT(project->status().counts.labeled, 500U);
    }

    void aClassThatIsSplitLateWithdrawsTheClaimUntilItIsKnown()
    {
        const OpenProject project = survey();
        answer(*project, isLate);
        const ClassId very = project->addClass("very late");
        const auto truth = [&](ItemId item) {
            return isLate(item) == 1 && item % 2 == 1 ? very : isLate(item);
        };
        QVERIFY(!project->status().advice.advisesStop() && holds(shareOf(*project, 2), 0.1));
        answer(*project, truth, 130);
        QCOMPARE(project->status().proportions.outdatedBy, Setback::Classes);
        project->labelMany(
            itemsWhere(*project,
                       [&](const Mark& mark) { return mark.label.has(1) && truth(mark.item) == very; }),
            very);
        QCOMPARE(project->status().proportions.outdatedBy, Setback::None);
        answer(*project, truth);
        QVERIFY(holds(shareOf(*project, 1), 0.17) && holds(shareOf(*project, 2), 0.1));
    }

    void discardingOnlyUnlabeledItemsStartsTheSampleAgain()
    {
        const OpenProject project = survey();
        answer(*project, isLate);
        const ItemIds gone = itemsWhere(*project, [](const Mark& mark) {
            return mark.waits() && mark.item < 500 && isLate(mark.item) == 0;
        });
        project->excludeMany(gone);
        QCOMPARE(project->status().setback, Setback::Discards);
        answer(*project, isLate);
        QVERIFY(holds(shareOf(*project, 1), 270 / double(1000 - gone.size())));
    }

    void groupsAndTheirDifferenceComeWithIntervals()
    {
        const OpenProject project = survey();
        answer(*project, isLate);
        Learner learner;
        const QJsonObject json =
            resultsJson(chosenResults(project->snapshot(), learner, {"region", {"south", "north"}}));
        const auto takesIn = [](const QJsonValue& list, double truth) {
            const QJsonValue late = list.toArray().at(1);
            return late["low"].toDouble() <= truth && truth <= late["high"].toDouble() &&
                   late["high"].toDouble() - late["low"].toDouble() < 0.2;
        };
        QVERIFY(takesIn(json["groups"]["north"], 0.34) && takesIn(json["groups"]["south"], 0.2));
        QVERIFY(takesIn(json["difference"]["proportions"], -0.14));
        QCOMPARE(chosenResults(project->snapshot(), learner, {"x"}).groups.at(3).proportions.items, 250U);
        QVERIFY_THROWS_EXCEPTION(Error, (void)chosenResults(project->snapshot(), learner, {"county"}));
    }

    void sharesAddUpToOneSample()
    {
        const OpenProject project = survey();
        for (std::size_t part = 0; part < 2; ++part) {
            const auto share = copyFor(project, {fmt::format("person{}", part), part, 2, 0});
            answer(*share, isLate, 60);
        }
        for (const char* name : {"person0.plateau", "person1.plateau"})
            project->merge(planMerge(project->snapshot(), project.path(name)));
        QCOMPARE_GE(project->status().proportions.sample, 90U);
    }

    void setsAndNumbersAreMeasuredToo()
    {
        Settings settings = defaultSettings(Task::MultiLabel);
        settings.goal = "measure";
        const OpenProject sets = survey(settings, {"north", "late"});
        answer(*sets, [](ItemId item) {
            ClassSet classes(item % 2 == 0 ? 1 : 0, 0);
            classes.resize(classes.size() + std::size_t(isLate(item)), 1);
            return Label::ofClasses(classes);
        });
        QVERIFY(holds(shareOf(*sets, 0), 0.5) && holds(shareOf(*sets, 1), 0.27));
        QCOMPARE_LT(sets->status().counts.labeled, 400U);

        settings = defaultSettings(Task::Regress);
        settings.goal = "measure";
        const OpenProject numbers = survey(settings, {});
        answer(*numbers, [](ItemId item) { return Label::ofNumber(10 * isLate(item) + item % 5); });
        QVERIFY(holds(shareOf(*numbers, 0), 4.7));
        QCOMPARE_LE(shareOf(*numbers, 0).margin(), 0.03 * 14);
        QVERIFY(resultsJson(resultsOf(numbers->status())).contains("mean"));
    }
};

const Suite<MeasureTest> measureTest;

} // namespace plateau::test

#include "MeasureTest.moc"
