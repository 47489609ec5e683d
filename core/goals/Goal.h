#pragma once

#include "core/base/Progress.h"
#include "core/data/Table.h"
#include "core/loop/Catalog.h"
#include "core/loop/Round.h"
#include "core/loop/Status.h"

#include <algorithm>

namespace plateau {

struct LoopState;
struct RoundRequest;

/// How a simulation plays a goal that has a target. Its pool is the whole set, whose labels are `truth`.
struct GoalTrial
{
    Measure measure;

    /// Completes the settings, and gives the items that the annotator labels before the first question.
    /// It may be null.
    std::vector<ItemId> (*prepare)(Settings&, std::span<const std::string> classes,
                                   std::span<const Label> truth);

    /// How much of the target is truly met. `predictions` are the last round's, and may be empty.
    double (*reached)(const LoopState&, std::span<const Label> truth, std::span<const float> predictions);
};

/// Why someone labels, which decides what is asked and when to stop. A goal is a folder here, and a row in
/// Goal.cpp.
struct Goal
{
    Method method;

    /// The names of the settings that it takes, of those that only some goals take (Setting::needsGoal).
    std::span<const std::string_view> settings;

    /// The classes of a project that is made without any, the wanted one first.
    std::span<const char* const> classes = {};

    /// Whether items are held back from the sampler to be asked as check items.
    bool asksChecks = false;

    /// Whether it asks items in the order of Frame::ofLots(). Its target is then a margin, which is to be
    /// small.
    bool drawsLots = false;

    double defaultTarget = 0; ///< 0 if it has no target.
    double leastTarget = 0.5;
    double mostTarget = 1;

    /// See labelsBetweenRounds(). Two such steps reach the next checkpoint.
    double growthBetweenRounds = 0.05;

    /// Whether it ranks by features of Scaling::Topics where it can; see ranksByTopic().
    bool likesTopics = false;

    /// The request's examples and pool are those of the labels.
    Round (*round)(const RoundRequest&, const Labels&, const Progress&);

    /// What to ask; null for the last round's ranking.
    std::vector<Question> (*agenda)(const LoopState&) = nullptr;

    /// Fills in the advice, and what else the goal has to show. The counts and curves are there already.
    void (*assess)(const Labels&, std::span<const RoundSummary> history, const Settings&, Status&);

    /// The column of the table in Evidence.cpp that says what each event does to its claim.
    Impact Impacts::* impact = &Impacts::model;

    /// About how many more answers its stop will take after a setback.
    std::size_t (*answersToRegain)(const LoopState&, const Status&);

    /// Null if a simulation judges it on items that are held out.
    const GoalTrial* trial = nullptr;

    /// Whether its claim is about a model, and so falls with a change of the classes, settings or data.
    [[nodiscard]] bool judgesModel() const { return impact == &Impacts::model; }

    [[nodiscard]] bool takes(std::string_view setting) const
    {
        return std::ranges::count(settings, setting) > 0;
    }
};

extern const Goal trainGoal;
extern const Goal findGoal;
extern const Goal completeGoal;
extern const Goal measureGoal;

[[nodiscard]] std::vector<Method> goalCatalog();

/// @throws Error listing the known names.
[[nodiscard]] const Goal& goalNamed(std::string_view name);

[[nodiscard]] double targetOf(const Settings& settings);

/// Whether the rounds learn from features of Scaling::Topics, which are made afresh for each session.
[[nodiscard]] bool ranksByTopic(const Settings& settings, std::span<const Column> columns, std::size_t items);

/// Whether it is "relevant", "include", "yes", "1" or the like.
[[nodiscard]] bool soundsWanted(std::string_view className);

/// The class to find: the one named, under any name that it has had; else the first that was ever called
/// "relevant" or the like; else the first. Null if there is no class.
[[nodiscard]] const LabelClass* wantedClass(const Labels& labels, const Settings& settings);
/// @throws Error if the settings name a class to find that there is not.
void checkWantedClass(const Labels& labels, const Settings& settings);

/// The latest round of that basis with an audit's plan; null if there is none.
[[nodiscard]] const RoundSummary* frozenRound(std::span<const RoundSummary> history, Revision basis);

/// Ends Status::goalCurve with `now`, and advises the stop while that is within its threshold.
void concludeGoal(Status& status, RulePoint now, double progress);

} // namespace plateau
