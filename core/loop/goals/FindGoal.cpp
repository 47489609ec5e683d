#include "core/analysis/Survey.h"
#include "core/base/RandomSample.h"
#include "core/loop/Registry.h"
#include "core/loop/RoundSteps.h"
#include "core/loop/ThresholdTuning.h"
#include "core/loop/goals/Goal.h"
#include "core/loop/goals/RecallBound.h"
#include "core/models/Model.h"

#include <algorithm>
#include <cmath>

namespace plateau {

namespace {

/// One label for each set of duplicates, check labels too, in the order in which they were first given.
std::vector<Mark> readMarks(const Labels& labels)
{
    std::vector<Mark> marks;
    std::ranges::copy_if(labels.marks(), std::back_inserter(marks), [&](const Mark& mark) {
        return mark.state == Mark::State::Labeled && labels.sharedMark(mark.item).item == mark.item &&
               labels.isPresent(mark.item);
    });
    if (!std::ranges::is_sorted(marks, {}, &Mark::turn))
        std::ranges::sort(marks, {}, &Mark::turn);
    return marks;
}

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
        const bool isFind = wanted != nullptr && mark.target == wanted->id;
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

std::vector<ItemId> unreadItems(const Labels& labels, std::span<const ItemId> pool)
{
    std::vector<ItemId> items(pool.begin(), pool.end());
    std::ranges::copy_if(labels.items().reserve, std::back_inserter(items),
                         [&](ItemId item) { return labels.markOf(item).waits() && labels.isAssigned(item); });
    const auto reserve = items.begin() + std::ptrdiff_t(pool.size());
    std::sort(reserve, items.end());
    std::inplace_merge(items.begin(), reserve, items.end());
    return items;
}

/// The wanted class against all others. The finds together weigh as much as ten times the rest.
Examples findExamples(const Labels& labels, const LabelClass* wanted)
{
    constexpr double emphasis = 10;
    Examples examples{.classCount = 2};
    for (const Mark& mark : readMarks(labels))
        examples.add(mark.item, wanted != nullptr && mark.target == wanted->id ? 1 : 0);
    const std::vector<std::size_t> counts = examples.perClass();
    const double otherWeight =
        std::min(1.0, double(counts[1]) / (emphasis * double(std::max<std::size_t>(1, counts[0]))));
    for (const double target : examples.targets)
        examples.weights.push_back(target == 1 ? 1 : otherWeight);
    return examples;
}

/// With no model: likeness to the finds, else the order of the leads, else chance.
std::vector<float> startingScores(const RoundRequest& request, const Examples& examples,
                                  std::span<const ItemId> leads)
{
    std::vector<float> scores(std::size_t(request.data.rows()));
    if (examples.perClass()[1] > 0) {
        const DenseRows distances = request.data.squaredDistances(
            request.data.subset(examples.sample(20, request.settings.seed).items));
        Eigen::Map<Eigen::VectorXf>(scores.data(), distances.rows()) = -distances.rowwise().mean();
        return scores;
    }
    for (std::size_t item = 0; item < scores.size(); ++item)
        scores[item] = float(Random(request.settings.seed, item).next() >> 40) / float(1 << 24);
    for (std::size_t at = 0; at < leads.size(); ++at)
        scores[leads[at]] = float(1 + leads.size() - at);
    return scores;
}

Round findRound(const RoundRequest& request, const Labels& labels, const Progress& progress)
{
    const Settings& settings = request.settings;
    const LabelClass* wanted = wantedClass(labels, settings);
    const Examples examples = findExamples(labels, wanted);
    const std::vector<std::size_t> counts = examples.perClass();
    std::vector<ItemId> unread = unreadItems(labels, request.pool);
    Round round{.summary = startSummary(request)};
    std::vector<float> scores;
    if (counts[0] == 0 || counts[1] == 0) {
        const bool hasLeads = wanted != nullptr && !request.leads.empty();
        scores = startingScores(request, examples,
                                hasLeads ? std::span(request.leads[*labels.classIndex(wanted->id)])
                                         : std::span<const ItemId>());
    } else {
        const double c =
            cOf(settings, request.data, 2) * (settings.c ? 1 : double(examples.size()) / double(counts[1]));
        round.model = fitterOf(settings)({.data = request.data,
                                          .examples = examples,
                                          .c = c,
                                          .warmStart = request.warmStart,
                                          .seed = Random(settings.seed, examples.size()).next(),
                                          .progress = progress});
        round.warmStart = round.model->warmStart();
        Survey survey = surveyPool(*round.model, request.data, unread, {.keepsScores = true});
        describePool(survey, round.summary);
        scores = std::move(survey.scores->lead);
        for (std::size_t item = 0; item < scores.size(); ++item)
            scores[item] *= 2 * survey.scores->prediction[item] - 1;
        round.summary.fitted = true;
        round.summary.eta = settings.eta.value_or(defaultThresholds(request.data).eta);
    }
    const auto last = unread.begin() + std::ptrdiff_t(std::min(request.rankCount, unread.size()));
    std::ranges::partial_sort(unread, last, {}, [&](ItemId item) { return std::pair(-scores[item], item); });
    for (const ItemId item : std::span(unread.begin(), last))
        round.ranking.push_back({item, Reason::Likely});
    if (request.onRanked)
        request.onRanked(round.ranking);
    const SearchState state = searchState(labels, settings);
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
std::vector<Question> findAgenda(const Labels& labels, const RoundSummary*, std::span<const Question> ranking,
                                 const Settings& settings)
{
    std::vector<Question> questions;
    for (const Mark& mark : labels.marks()) {
        if (mark.state == Mark::State::Later)
            questions.push_back({mark.item, Reason::Later});
    }
    if (!questions.empty()) {
        const SearchState state = searchState(labels, settings);
        if (state.finds.empty() ||
            double(state.atMostLeft - state.undecided) > allowedLeft(state.finds.size(), state.target))
            questions.clear();
    }
    questions.insert(questions.end(), ranking.begin(), ranking.end());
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

} // namespace

constinit const Goal findGoal{
    {"find", "Find all of a class",
     "Asks the likeliest items first, and stops when a test says that few can be left.", Suits::OneClass},
    false,
    0.95,
    findRound,
    findAgenda,
    assessFind};

} // namespace plateau
