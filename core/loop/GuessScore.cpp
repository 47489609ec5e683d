#include "core/goals/Goal.h"
#include "core/labels/AcceptedGuess.h"
#include "core/loop/Frame.h"
#include "core/loop/Guessing.h"

#include <map>

namespace plateau {
namespace {

/// Items that were drawn at random, each with the same chance, and have had their turn.
struct FairSample
{
    std::vector<ItemId> items;
    double frame = 0;                           ///< How many they were drawn from.
    std::function<bool(const Mark&)> isOutside; ///< Whether a labeled item could not have been drawn.
};

FairSample auditedItems(const AuditPlan& plan, const Labels& labels)
{
    FairSample sample{.frame = double(plan.order.size()), .isOutside = [&plan](const Mark& mark) {
                          return std::size_t(mark.item) < plan.predictions.size() &&
                                 plan.predictions[mark.item] < 0;
                      }};
    for (const std::uint32_t position : plan.audited) {
        if (labels.markOf(plan.order[position]).state == Mark::State::Open)
            break;
        sample.items.push_back(plan.order[position]);
    }
    return sample;
}

FairSample drawnItems(const Frame& frame)
{
    FairSample sample{.frame = frame.census().frame,
                      .isOutside = [&frame](const Mark& mark) { return frame.isSettled(mark); }};
    sample.items = frame.order(0);
    sample.items.erase(
        std::ranges::find_if(sample.items, [&](ItemId item) { return frame.endsSample(item); }),
        sample.items.end());
    // The second lot must then pass over the other items too.
    if (std::ranges::any_of(sample.items, [&](ItemId item) { return frame.isSure(item); }))
        std::erase_if(sample.items, [&](ItemId item) { return frame.losesSecondLot(item); });
    return sample;
}

std::vector<GuessScore::Mixup> mixupsOf(std::span<const CheckedPrediction> pairs, const Labels& labels)
{
    std::map<std::pair<ClassId, ClassId>, std::size_t> counts;
    for (const CheckedPrediction& pair : pairs) {
        if (pair.predicted != pair.truth && pair.truth.isOneClass() && pair.predicted->isOneClass())
            ++counts[{pair.predicted->classId(), pair.truth.classId()}];
    }
    std::vector<GuessScore::Mixup> mixups;
    mixups.reserve(counts.size());
    for (const auto& [ids, count] : counts)
        mixups.push_back({*labels.classIndex(ids.first), *labels.classIndex(ids.second), count});
    std::ranges::stable_sort(mixups, std::greater(), &GuessScore::Mixup::count);
    return mixups;
}

double agreeing(std::span<const CheckedPrediction> pairs)
{
    return double(std::ranges::count_if(
        pairs, [](const CheckedPrediction& pair) { return pair.predicted == pair.truth; }));
}

} // namespace

GuessScore scoreOfGuesses(const LoopState& state)
{
    const Labels& labels = state.log.labels();
    const Settings& settings = state.settings;
    const TaskTraits& task = traitsOf(settings.task);
    GuessReader read(labels, settings.task);
    const auto compare = [&](ItemId item, std::vector<CheckedPrediction>& pairs) {
        const Mark mark = labels.markOf(item);
        if (mark.state != Mark::State::Labeled || std::size_t(item) >= state.guesses->items.size())
            return;
        if (const std::optional<Label>& guess = read(state.guesses->items[item].answer))
            pairs.push_back({mark.label, guess, {}, item});
    };
    const Frame frame = goalNamed(settings.goal).drawsLots ? Frame::ofLots(labels, settings, state.history)
                                                           : Frame::ofChecks(labels, settings.task);
    const RoundSummary* frozen = frozenRound(state.history, state.log.basis());
    const FairSample sample = frozen ? auditedItems(*frozen->audit, labels) : drawnItems(frame);

    std::vector<CheckedPrediction> all;
    std::vector<CheckedPrediction> outside;
    for (const Mark& mark : labels.marks()) {
        if (mark.state != Mark::State::Labeled)
            continue;
        compare(mark.item, all);
        if (sample.isOutside(mark))
            compare(mark.item, outside);
    }
    GuessScore score{
        .compared = all.size(), .agreed = std::size_t(agreeing(all)), .mixups = mixupsOf(all, labels)};
    score.accepted = std::size_t(std::ranges::count_if(labels.marks(), [&](const Mark& mark) {
        return mark.state == Mark::State::Labeled && acceptsGuess(state.log.events()[mark.event]);
    }));
    if (const Counts counts = countLabels(labels);
        !all.empty() && counts.left + counts.elsewhere + counts.conflicts == 0) {
        const double exact = task.hasClasses ? agreeing(all) / double(all.size()) : task.score(all).value;
        score.value = Interval{exact, exact, exact};
        score.sample = all.size();
        return score;
    }

    std::vector<CheckedPrediction> fair;
    for (const ItemId item : sample.items)
        compare(item, fair);
    score.sample = fair.size();
    if (fair.size() < fewestChecksToShow)
        return score;
    if (!task.hasClasses) {
        score.value = task.score(fair);
        return score;
    }
    // An item that was put off may be one that the guess has wrong, or right.
    const auto undecided = std::size_t(std::ranges::count_if(sample.items, [&](ItemId item) {
        const Mark::State now = labels.markOf(item).state;
        return now == Mark::State::Later || now == Mark::State::Conflict;
    }));
    const auto right = std::size_t(agreeing(fair));
    const std::size_t drawn = fair.size() + undecided;
    const double guessed = sample.frame * double(drawn) / double(sample.items.size());
    const auto overall = [&](double share) {
        return (agreeing(outside) + share * guessed) / (double(outside.size()) + guessed);
    };
    score.value = Interval{overall(double(right) / double(fair.size())), overall(wilson(right, drawn).low),
                           overall(wilson(right + undecided, drawn).high)};
    return score;
}

} // namespace plateau
