#pragma once

#include "core/base/Progress.h"
#include "core/data/Table.h"
#include "core/loop/Catalog.h"
#include "core/loop/Round.h"
#include "core/loop/Status.h"

namespace plateau {

struct RoundRequest;

/// Why someone labels, which decides what is asked and when to stop. A goal is one file, a row in Goal.cpp,
/// and its words in core/wording/GoalText.cpp.
struct Goal
{
    Method method;
    /// Whether items are held back from the sampler to be asked as check items.
    bool asksChecks;
    double defaultTarget; ///< 0 if it has no target.
    /// The request's examples and pool are those of the labels.
    Round (*round)(const RoundRequest&, const Labels&, const Progress&);
    /// What to ask, given frozenRound() and the last round's ranking.
    std::vector<Question> (*agenda)(const Labels&, const RoundSummary* frozen,
                                    std::span<const Question> ranking, const Settings&);
    /// Fills in the advice, and what else the goal has to show. The counts and curves are there already.
    void (*assess)(const Labels&, std::span<const RoundSummary> history, const Settings&, Status&);
};

extern const Goal trainGoal;
extern const Goal findGoal;
extern const Goal completeGoal;

[[nodiscard]] std::vector<Method> goalCatalog();
/// @throws Error listing the known names.
[[nodiscard]] const Goal& goalNamed(std::string_view name);

[[nodiscard]] double targetOf(const Settings& settings);

/// Whether the rounds learn from features of Scaling::Topics, which are made afresh for each session.
[[nodiscard]] bool ranksByTopic(const Settings& settings, std::span<const Column> columns, std::size_t items);

/// Whether it is "relevant", "include", "yes", "1" or the like.
[[nodiscard]] bool soundsWanted(std::string_view className);

/// The class to find: the one named, under any name that it has had; else one called "relevant" or the like;
/// else the first. Null if there is no class.
[[nodiscard]] const LabelClass* wantedClass(const Labels& labels, const Settings& settings);
/// @throws Error if the settings name a class to find that there is not.
void checkWantedClass(const Labels& labels, const Settings& settings);

/// The latest round of that basis with an audit's plan; null if there is none.
[[nodiscard]] const RoundSummary* frozenRound(std::span<const RoundSummary> history, Revision basis);

/// Ends Status::goalCurve with `now`, and advises the stop while that is within its threshold.
void concludeGoal(Status& status, RulePoint now, double progress);

} // namespace plateau
