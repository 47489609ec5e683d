#include "core/goals/find/Reading.h"

#include <algorithm>
#include <ranges>
#include <tuple>
#include <unordered_map>

namespace plateau {

namespace {

/// A position in the log, and a rank among the early answers whose turn came there.
using ReadingTurn = std::pair<std::size_t, std::size_t>;

/// The class to find can change with no event of its own, as when it is removed. The rounds show that.
Labels::FreshStart startOfReading(const Labels& labels, ClassId wanted, std::span<const RoundSummary> history)
{
    const Labels::FreshStart start = labels.searchStart(wanted);
    std::size_t next = SIZE_MAX;
    for (const RoundSummary& round : std::views::reverse(history)) {
        if (round.revision > start.position && round.wanted && round.wanted != wanted)
            return {next, Setback::OtherClass};
        next = round.revision;
    }
    return start;
}

/// By original: when the turn came of each item that was answered before it was asked. That is when most of
/// the early answers since a round are the top of its ranking, with no gap. A looser rule would let scattered
/// search hits pass for a dry spell, as each of them lies near the top of some ranking.
std::unordered_map<ItemId, ReadingTurn> earlyAnswers(const Labels& labels,
                                                     std::span<const RoundSummary> history, std::size_t since)
{
    std::vector<std::size_t> early;
    for (const Mark& mark : labels.marks()) {
        if (mark.asked != Reason::Likely && labels.sharedMark(mark.item).item == mark.item)
            early.push_back(mark.turn);
    }
    std::ranges::sort(early);

    std::unordered_map<ItemId, ReadingTurn> turns;
    for (std::size_t at = 0; at < history.size(); ++at) {
        const RoundSummary& round = history[at];
        const auto first = std::ranges::lower_bound(early, round.revision);
        if (!round.wanted || round.revision <= since || first == early.end() ||
            (at + 1 < history.size() && *first >= history[at + 1].revision))
            continue;
        ReadingTurn reached;
        std::vector<std::pair<ItemId, ReadingTurn>> batch;
        for (const ItemId item : round.nextItems) {
            const Mark mark = labels.sharedMark(item);
            if (mark.state == Mark::State::Open && mark.asked != Reason::Likely)
                break;
            if (mark.turn < round.revision)
                continue;
            reached = {std::max(reached.first, mark.turn), reached.second + 1};
            if (mark.asked != Reason::Likely)
                batch.emplace_back(item, reached);
            if (std::ranges::upper_bound(early, reached.first) - first < 2 * std::ssize(batch))
                turns.insert(batch.begin(), batch.end());
        }
    }
    return turns;
}

} // namespace

Reading readingOf(const Labels& labels, ClassId wanted, std::span<const RoundSummary> history)
{
    Reading reading{.start = startOfReading(labels, wanted, history)};
    const std::size_t since = reading.start.position;
    const std::unordered_map<ItemId, ReadingTurn> early = earlyAnswers(labels, history, since);
    // An item that left the unread out of turn has no outcome.
    std::vector<std::tuple<ReadingTurn, std::optional<Reading::Outcome>, bool>> steps;
    std::vector<Mark> cleared;
    for (const Mark& mark : labels.marks()) {
        if (labels.sharedMark(mark.item).item != mark.item || !labels.isAssigned(mark.item))
            continue;
        const auto turn = early.find(labels.items().originals[mark.item]);
        const bool isInTurn = !mark.askedElsewhere && mark.turn >= since &&
                              (mark.asked == Reason::Likely || turn != early.end());
        const bool isDecided = mark.state == Mark::State::Labeled || mark.state == Mark::State::Excluded;
        if (!isDecided)
            (mark.state == Mark::State::Open && !isInTurn ? cleared : reading.undecided).push_back(mark);
        using enum Reading::Outcome;
        if (isInTurn)
            steps.emplace_back(turn != early.end() ? turn->second : ReadingTurn(mark.turn, 0),
                               !isDecided               ? Undecided
                               : mark.label.has(wanted) ? Find
                                                        : Miss,
                               mark.corrected);
        else if (mark.state != Mark::State::Open)
            steps.emplace_back(ReadingTurn(mark.turn >= since ? mark.turn : mark.event, 0), std::nullopt,
                               false);
    }
    std::ranges::sort(steps);
    std::size_t firstTurn = SIZE_MAX;
    for (const auto& [turn, outcome, isCorrected] : steps) {
        if (outcome) {
            firstTurn = std::min(firstTurn, turn.first);
            if (isCorrected)
                reading.corrected.push_back(reading.outcomes.size());
            reading.outcomes.push_back(*outcome);
            reading.aside.push_back(0);
        } else if (!reading.aside.empty()) {
            ++reading.aside.back();
        }
    }
    // What was cleared before the reading began has been among the unread all along.
    std::ranges::copy_if(cleared, std::back_inserter(reading.undecided),
                         [&](const Mark& mark) { return mark.event > firstTurn; });
    return reading;
}

} // namespace plateau
