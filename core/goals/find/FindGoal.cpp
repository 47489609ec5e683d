#include "core/base/RandomSample.h"
#include "core/goals/Goal.h"
#include "core/goals/find/Reading.h"
#include "core/goals/find/RecallBound.h"
#include "core/goals/find/SearchRound.h"
#include "core/loop/LoopState.h"
#include "core/loop/Queue.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <ranges>

namespace plateau {

namespace {

/// The most that may be left beside `found`, for that recall.
double allowedLeft(std::size_t found, double target)
{
    return std::floor(double(found) * (1 - target) / target + 1e-9);
}

/// A search as it stands, with the evidence behind it.
struct Standing
{
    SearchState state;
    Reading reading;
    std::size_t untouched = 0; ///< The unread items that the test speaks of.

    [[nodiscard]] std::size_t found() const { return state.finds.size() + state.disputedFinds; }

    /// The most finds that are left, if the undecided items turn out to be finds, or if none does; after so
    /// many more misses. The test holds at every look, so what it said before a merge still counts.
    [[nodiscard]] std::size_t bound(bool undecidedAreFinds, std::size_t moreMisses = 0) const
    {
        std::size_t best = boundAt(reading.outcomes.size(), undecidedAreFinds, moreMisses);
        for (const std::size_t end : reading.handovers)
            best = std::min(best, boundAt(end, undecidedAreFinds, 0));
        return best;
    }

    /// The same from the first `end` outcomes alone. SIZE_MAX if the later ones have proved it wrong.
    [[nodiscard]] std::size_t boundAt(std::size_t end, bool undecidedAreFinds, std::size_t moreMisses) const
    {
        using enum Reading::Outcome;
        std::vector<bool> finds(end + moreMisses);
        std::vector<std::size_t> aside(finds.size());
        std::size_t laterFinds = 0;
        std::size_t laterUndecided = 0;
        for (std::size_t at = 0; at < reading.outcomes.size(); ++at) {
            const Reading::Outcome outcome = reading.outcomes[at];
            if (at < end) {
                finds[at] = outcome == Find || (undecidedAreFinds && outcome == Undecided);
                aside[at] = reading.aside[at];
            } else {
                aside[end - 1] += reading.aside[at] + (outcome == Undecided ? 0 : 1);
                laterFinds += outcome == Find ? 1 : 0;
                laterUndecided += outcome == Undecided ? 1 : 0;
            }
        }
        const std::size_t most = atMostLeft(finds, untouched + laterUndecided - moreMisses, aside);
        return laterFinds > most ? SIZE_MAX
                                 : most + (undecidedAreFinds ? state.undecided - laterUndecided : 0);
    }

    /// Whether the test is passed then, if no undecided item is a find.
    [[nodiscard]] bool passesAfter(std::size_t moreMisses) const
    {
        return double(bound(false, moreMisses)) <= allowedLeft(found(), state.target);
    }
};

Standing standingOf(const Labels& labels, std::span<const RoundSummary> history, const Settings& settings)
{
    const LabelClass* wanted = wantedClass(labels, settings);
    Standing standing{{.className = wanted ? wanted->name : "",
                       .target = targetOf(settings),
                       .unread = distinctLeft(labels)},
                      readingOf(labels, wanted ? wanted->id : -1, history)};
    SearchState& state = standing.state;
    std::vector<Mark> read = readMarks(labels);
    const auto labeled = std::ssize(read);
    std::ranges::copy_if(labels.marks(), std::back_inserter(read), [&](const Mark& mark) {
        return mark.state == Mark::State::Conflict && labels.sharedMark(mark.item).item == mark.item;
    });
    if (std::ssize(read) > labeled)
        std::ranges::sort(read, {}, &Mark::turn);
    for (const Mark& mark : read) {
        // A share speaks of its own part. With the whole project's finds, each would leave too many behind.
        if (!labels.isAssigned(mark.item))
            continue;
        ++state.read;
        const bool isFind = wanted != nullptr && standsAsFind(labels, mark, wanted->id);
        if (mark.state == Mark::State::Conflict) {
            ++state.disputed;
            state.disputedFinds += isFind ? 1 : 0;
        } else if (isFind) {
            state.finds.push_back(state.read);
        }
    }
    state.undecided = standing.reading.undecided.size();
    standing.untouched = state.unread - state.undecided;
    state.atMostLeft = standing.bound(true);
    return standing;
}

Round findRound(const RoundRequest& request, const Labels& labels, const Progress& progress)
{
    Round round = runSearchRound(request, labels, progress);
    if (const LabelClass* wanted = wantedClass(labels, request.settings))
        round.summary.wanted = wanted->id;
    round.summary.nextItems.resize(round.ranking.size());
    std::ranges::transform(round.ranking, round.summary.nextItems.begin(), &Question::item);
    const Standing standing = standingOf(labels, request.history, request.settings);
    round.summary.bound = double(standing.state.atMostLeft);
    round.summary.found = standing.found();
    return round;
}

/// What was put off or cleared comes first once nothing else stands in the way of the stop.
std::vector<Question> findAgenda(const LoopState& loop)
{
    const Labels& labels = loop.log.labels();
    std::vector<Question> questions;
    if (std::ranges::any_of(labels.marks(), &Mark::waits) || !labels.readings().empty()) {
        const Standing standing = standingOf(labels, loop.history, loop.settings);
        const bool isDue = !standing.state.finds.empty() && standing.passesAfter(0);
        for (const Mark& mark : standing.reading.undecided) {
            if (isDue)
                questions.push_back({mark.item, Reason::Later});
        }
    }
    questions.insert(questions.end(), loop.ranking.begin(), loop.ranking.end());
    return questions;
}

/// Whether the test would be passed if each corrected find were a miss still, and each corrected miss had
/// counted as a find.
bool passesWithoutCorrections(Standing standing)
{
    for (const std::size_t at : standing.reading.corrected) {
        if (std::exchange(standing.reading.outcomes[at], Reading::Outcome::Miss) == Reading::Outcome::Miss)
            standing.state.finds.push_back(0);
    }
    return !standing.reading.corrected.empty() && standing.passesAfter(0);
}

/// @param curve the bound at each round since the reading began.
Setback searchSetback(const Standing& standing, const Labels& labels, const RuleCurve& curve)
{
    const SearchState& state = standing.state;
    if (!state.finds.empty() && state.undecided > 0 &&
        double(standing.bound(false)) <= allowedLeft(standing.found() + state.undecided, state.target))
        return Setback::Undecided;
    if (passesWithoutCorrections(standing))
        return Setback::Corrections;
    if (std::ranges::any_of(curve.points,
                            [](const RulePoint& point) { return point.value <= point.threshold; }))
        return Setback::LaterFind;
    const Labels::FreshStart& start = standing.reading.start;
    const auto wasRead = [&](const Mark& mark) {
        return mark.asked == Reason::Likely && mark.turn < start.position;
    };
    return std::ranges::any_of(labels.marks(), wasRead) ? start.cause : Setback::None;
}

void assessFind(const Labels& labels, std::span<const RoundSummary> history, const Settings& settings,
                Status& status)
{
    const Standing standing = standingOf(labels, history, settings);
    const SearchState& state = status.search.emplace(standing.state);
    const Labels::FreshStart& start = standing.reading.start;
    status.goalCurve = {.name = "goal"};
    for (const RoundSummary& round : history) {
        if (round.bound && round.found && round.revision >= start.position)
            status.goalCurve.points.push_back(
                {round.labeled, *round.bound, allowedLeft(*round.found, state.target)});
    }
    status.setback = searchSetback(standing, labels, status.goalCurve);
    concludeGoal(
        status,
        {status.counts.labeled, double(state.atMostLeft), allowedLeft(standing.found(), state.target)},
        state.recall() / state.target);
    if (state.finds.empty() && !status.advice.advisesStop())
        status.advice.kind = Advice::Kind::Starting;
}

/// The undecided items, and the shortest run of misses that would pass the test.
std::size_t answersToRecall(const LoopState& loop, const Status& /*status*/)
{
    const Standing standing = standingOf(loop.log.labels(), loop.history, loop.settings);
    const auto fails = [&](std::size_t misses) { return !standing.passesAfter(misses); };
    return standing.state.undecided +
           *std::ranges::partition_point(std::views::iota(std::size_t(0), standing.untouched + 1), fails);
}

/// Unless a class is named, the rarest is to be found. Without a description, the annotator begins as
/// reviewers do, with one item of that class and one other.
std::vector<ItemId> prepareSearch(Settings& settings, std::span<const std::string> classes,
                                  std::span<const Label> truth)
{
    std::vector<std::size_t> counts(classes.size());
    for (const Label& label : truth)
        ++counts[label.classId()];
    if (settings.findClass.empty())
        settings.findClass = classes[std::size_t(std::ranges::min_element(counts) - counts.begin())];
    const auto wanted = std::ranges::find(classes, settings.findClass) - classes.begin();
    if (!settings.description.empty() || wanted == std::ssize(classes))
        return {};
    const std::vector<ItemId> shuffled =
        Random(settings.seed).sample(itemsBetween(0, std::ssize(truth)), truth.size());
    const auto isWanted = [&](ItemId item) { return truth[item] == wanted; };
    return {*std::ranges::find_if(shuffled, isWanted), *std::ranges::find_if_not(shuffled, isWanted)};
}

double shareFound(const LoopState& state, std::span<const Label> truth,
                  std::span<const float> /*predictions*/)
{
    const Labels& labels = state.log.labels();
    const ClassId wanted = wantedClass(labels, state.settings)->id;
    double found = 0;
    double all = 0;
    for (ItemId item = 0; item < ItemId(truth.size()); ++item) {
        if (truth[item].has(wanted)) {
            found += labels.markOf(item).waits() ? 0 : 1;
            ++all;
        }
    }
    return found / all;
}

constexpr GoalTrial findTrial{recallMeasure, prepareSearch, shareFound};
constexpr auto findSettings = std::to_array<std::string_view>({"target", "find-class", "describe"});
constexpr std::array findClasses{"relevant", "irrelevant"};

} // namespace

constinit const Goal findGoal{
    .method = {"find", "Find all of a class",
               "Asks the likeliest items first, and stops when a test says that few can be left.",
               Suits::OneClass},
    .settings = findSettings,
    .classes = findClasses,
    .defaultTarget = 0.95,
    .growthBetweenRounds = 0.025, // Each find leads to others like it, so a fresh ranking pays for longer.
    .likesTopics = true,
    .round = findRound,
    .agenda = findAgenda,
    .assess = assessFind,
    .impact = &Impacts::recall,
    .answersToRegain = answersToRecall,
    .trial = &findTrial};

} // namespace plateau
