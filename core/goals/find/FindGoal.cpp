#include "core/base/RandomSample.h"
#include "core/goals/Goal.h"
#include "core/goals/find/RecallBound.h"

#include "core/goals/find/SearchRound.h"
#include "core/loop/LoopState.h"
#include <algorithm>
#include <array>
#include <cmath>

namespace plateau {

namespace {

SearchState searchState(const Labels& labels, const Settings& settings)
{
    const LabelClass* wanted = wantedClass(labels, settings);
    SearchState state{
        .className = wanted ? wanted->name : "", .target = targetOf(settings), .unread = labels.poolSize()};
    for (const ItemId item : labels.items().reserve)
        state.unread += labels.markOf(item).waits() && labels.isAssigned(item) ? 1 : 0;
    std::size_t putOff = 0;
    for (const Mark& mark : labels.marks()) {
        if (labels.sharedMark(mark.item).item != mark.item || !labels.isAssigned(mark.item))
            continue;
        putOff += mark.state == Mark::State::Later ? 1 : 0;
        state.undecided += mark.state == Mark::State::Conflict ? 1 : 0;
    }
    std::vector<bool> reading;
    for (const Mark& mark : readMarks(labels)) {
        const bool isFind = wanted != nullptr && mark.label.has(wanted->id);
        ++state.read;
        if (isFind)
            state.finds.push_back(state.read);
        if (mark.asked == Reason::Likely && !mark.merged && mark.turn >= labels.orderSince())
            reading.push_back(isFind);
    }
    // What was put off had its turn, so the test says nothing of it: each may be a find.
    state.undecided += putOff;
    state.atMostLeft = atMostLeft(reading, state.unread - putOff, levelFor(reading)) + state.undecided;
    return state;
}

Round findRound(const RoundRequest& request, const Labels& labels, const Progress& progress)
{
    Round round = runSearchRound(request, labels, progress);
    const SearchState state = searchState(labels, request.settings);
    round.summary.bound = double(state.atMostLeft);
    round.summary.found = state.finds.size();
    return round;
}

/// The most that may be left beside `found`, for that recall.
double allowedLeft(std::size_t found, double target)
{
    return std::floor(double(found) * (1 - target) / target + 1e-9);
}

/// What was put off comes first once nothing else stands in the way of the stop.
std::vector<Question> findAgenda(const LoopState& loop)
{
    const Labels& labels = loop.log.labels();
    std::vector<Question> questions;
    for (const Mark& mark : labels.marks()) {
        if (mark.state == Mark::State::Later)
            questions.push_back({mark.item, Reason::Later});
    }
    if (!questions.empty()) {
        const SearchState state = searchState(labels, loop.settings);
        if (state.finds.empty() ||
            double(state.atMostLeft - state.undecided) > allowedLeft(state.finds.size(), state.target))
            questions.clear();
    }
    questions.insert(questions.end(), loop.ranking.begin(), loop.ranking.end());
    return questions;
}

void assessFind(const Labels& labels, std::span<const RoundSummary> history, const Settings& settings,
                Status& status)
{
    const SearchState& state = status.search.emplace(searchState(labels, settings));
    status.goalCurve = {.name = "goal"};
    for (const RoundSummary& round : history) {
        if (round.bound && round.found && round.revision >= labels.orderSince())
            status.goalCurve.points.push_back(
                {round.labeled, *round.bound, allowedLeft(*round.found, state.target)});
    }
    concludeGoal(
        status,
        {status.counts.labeled, double(state.atMostLeft), allowedLeft(state.finds.size(), state.target)},
        state.recall() / state.target);
    if (state.finds.empty() && !status.advice.advisesStop())
        status.advice.kind = Advice::Kind::Starting;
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
    .trial = &findTrial};

} // namespace plateau
