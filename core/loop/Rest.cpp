#include "core/loop/Rest.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <unordered_set>

namespace plateau {
namespace {

/// The items, and the rows of a test file, that were more doubtful in some round than any that is still open.
std::unordered_set<ItemId> passedItems(const Labels& labels, std::span<const RoundSummary> history)
{
    const auto isOpen = [&](ItemId item) {
        return item >= 0 && std::size_t(item) < labels.items().count() && labels.inPool(item) &&
               labels.markOf(item).state == Mark::State::Open;
    };
    std::unordered_set<ItemId> passed;
    for (const RoundSummary& round : history)
        passed.insert(round.doubtful.begin(), std::ranges::find_if(round.doubtful, isOpen));
    return passed;
}

/// Turns a score into a mean loss, which adds up over items, and back: the share of errors, or their square.
Interval lossOf(const Interval& score, const Measure& measure)
{
    if (measure.isShare)
        return {1 - score.value, 1 - score.high, 1 - score.low};
    return {score.value * score.value, score.low * score.low, score.high * score.high};
}

Interval scoreOf(const Interval& loss, const Measure& measure)
{
    if (measure.isShare)
        return lossOf(loss, measure);
    return {std::sqrt(loss.value), std::sqrt(loss.low), std::sqrt(loss.high)};
}

/// Unlabeled items, and the check items that are a random sample of their like.
struct Stratum
{
    double items = 0;
    std::vector<CheckedPrediction> checks;
};

/// The summed loss of the strata's items. The strata are independent, so their margins add as squares.
Interval totalLoss(std::span<const Stratum> strata, const TaskTraits& task, const Interval& unknown)
{
    double total = 0;
    double below = 0;
    double above = 0;
    for (const auto& [items, checks] : strata) {
        Interval loss = checks.empty() ? unknown : lossOf(task.score(checks), task.measure);
        // After one or two errors, Wilson's lower limit is too high by about this part of an error.
        constexpr double wilsonExcess = 0.15;
        if (task.measure.isShare && !checks.empty())
            loss.low = std::max(0.0, loss.low - wilsonExcess / double(checks.size()));
        // The items vary around their mean just as the sample does.
        const double scale = items * (items + double(checks.size()));
        total += items * loss.value;
        below += scale * std::pow(loss.value - loss.low, 2);
        above += scale * std::pow(loss.high - loss.value, 2);
    }
    return {total, total - std::sqrt(below), total + std::sqrt(above)};
}

/// Whether the item left the unlabeled ones in a way that the check items have not followed.
bool leftOtherwise(const Mark& mark)
{
    if (mark.state == Mark::State::Excluded)
        return mark.asked == Reason::Chosen;
    // Exploring and drawing pick typical items, and imported labels were never among the unlabeled ones.
    return !mark.waits() && !mark.checks() && mark.asked != Reason::Explore && mark.asked != Reason::Drawn &&
           mark.asked != Reason::Given;
}

} // namespace

std::optional<RestScore> scoreOfRest(const Labels& labels, std::span<const RoundSummary> history,
                                     const Status& status)
{
    return scoreOfRest(labels, status,
                       {.checked = status.checked,
                        .doubtful = passedItems(labels, history),
                        .heldOut = status.counts.checks});
}

std::optional<RestScore> scoreOfRest(const Labels& labels, const Status& status, const RestSample& given)
{
    const TaskTraits& task = traitsOf(status.task);
    const std::unordered_set<ItemId>& passed = given.doubtful;
    std::array<Stratum, 2> strata;
    auto& [easy, doubtful] = strata;
    doubtful.items = given.doubtfulItems;
    for (const CheckedPrediction& check : given.checked) {
        if (check.item < 0 || labels.markOf(check.item).asked != Reason::Given)
            strata.at(passed.contains(check.item) ? 1 : 0).checks.push_back(check);
    }
    const Counts& counts = status.counts;
    const auto items = double(counts.left + counts.elsewhere);
    const auto sample = double(easy.checks.size() + doubtful.checks.size());
    if (items == 0 || sample == 0)
        return std::nullopt;

    const auto checksPutOff = double(std::ranges::count_if(labels.marks(), [&](const Mark& mark) {
        return mark.state == Mark::State::Later &&
               (mark.asked == Reason::Drawn || labels.isReserved(mark.item));
    }));
    for (const ItemId item : labels.items().reserve) {
        if (labels.markOf(item).state == Mark::State::Open && labels.isAssigned(item) &&
            passed.contains(item))
            doubtful.items += double(labels.copies(item));
    }
    // No sampler has been through the items of other shares.
    doubtful.items += double(counts.elsewhere) * double(doubtful.checks.size()) / sample;
    // A check item that was put off stands for others that are as hard to label.
    const double open = items - double(counts.later);
    const double answerable = sample / (sample + checksPutOff);
    easy.items = (open - doubtful.items) * answerable;
    doubtful.items *= answerable;
    const double unknown = items - easy.items - doubtful.items;

    double taken = 0;
    for (const Mark& mark : labels.marks()) {
        if (leftOtherwise(mark) && !passed.contains(labels.items().originals[mark.item]))
            taken += double(labels.copies(mark.item));
    }

    // Errors in numbers have no limit, so a group is taken to be at most twice as far off as the check items.
    const Interval overall = lossOf(task.score(given.checked), task.measure);
    const double worst = task.measure.isShare ? 1 : 4 * overall.high;
    Interval loss = totalLoss(strata, task, {overall.value, 0, worst});
    // The sample's losses may all lie with the items that are left, or as many as possible with those taken.
    const double withTaken = 1 + taken / std::max(1.0, items - unknown);
    loss.high = loss.high * withTaken + unknown * worst;
    loss.low = std::max(0.0, loss.low * withTaken - taken * worst);
    loss.value += unknown * overall.value;
    // The model that predicts also learns from the check items, and errors fall at most as 1 / √labels.
    loss.low *=
        std::sqrt(double(counts.labeled - given.heldOut) / double(std::max<std::size_t>(1, counts.labeled)));

    const Interval mean{loss.value / items, loss.low / items, std::min(loss.high / items, worst)};
    return RestScore{scoreOf(mean, task.measure), std::size_t(sample)};
}

std::optional<Narrowing> narrowingOf(const Labels& labels, std::span<const RoundSummary> history,
                                     const Settings& settings, const Status& status)
{
    // Doubling the sample takes three tenths off the width. More than this many answers are no longer a few.
    constexpr std::size_t fewestAnswers = 30;
    constexpr std::size_t mostAnswers = 60;
    constexpr double narrowShare = 0.12;
    constexpr double narrowError = 0.3; // Of the error itself.
    constexpr double leastNarrowing = 0.15;

    const auto open = std::size_t(std::ranges::count_if(labels.items().reserve, [&](ItemId item) {
        return labels.markOf(item).state == Mark::State::Open && labels.isAssigned(item);
    }));
    if (status.testFile || open == 0)
        return std::nullopt;
    if (settings.checksNow > status.counts.checks)
        return Narrowing{.answers = std::min(open, settings.checksNow - status.counts.checks),
                         .isUnderWay = true};
    const std::size_t sample = status.checked.size();
    const std::size_t answers =
        std::min(open, std::clamp((sample + 9) / 10 * 10, fewestAnswers, mostAnswers));
    if (!status.rest || status.rest->sample < fewestChecksToShow)
        return sample + answers < fewestChecksToShow ? std::nullopt : std::optional(Narrowing{answers});

    const Interval& now = status.rest->value;
    if (now.high - now.low <= (traitsOf(status.task).measure.isShare ? narrowShare : narrowError * now.value))
        return std::nullopt;
    Status later{.task = status.task, .counts = status.counts, .checked = status.checked};
    for (std::size_t at = 0; at < answers; ++at)
        later.checked.push_back(status.checked[at * sample / answers]);
    later.counts.labeled += answers;
    later.counts.checks += answers;
    const Interval then = scoreOfRest(labels, history, later)->value;
    if (then.high - then.low > (1 - leastNarrowing) * (now.high - now.low))
        return std::nullopt;
    return Narrowing{answers, then};
}

} // namespace plateau
