#include "core/goals/find/Reading.h"

#include <algorithm>
#include <charconv>
#include <map>
#include <ranges>
#include <tuple>
#include <unordered_map>
#include <utility>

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

/// By original: the turn that a Reading event gave each item, and whether the item was read in turn.
std::map<ItemId, std::pair<ReadingTurn, bool>> handedOver(const Labels& labels, ClassId wanted,
                                                          std::size_t since)
{
    std::map<ItemId, std::pair<ReadingTurn, bool>> turns;
    for (const auto& [position, event] : labels.readings()) {
        std::string_view text = event.text;
        for (std::size_t rank = 0; position >= since && event.target == wanted && !text.empty(); ++rank) {
            const std::string_view word = text.substr(0, text.find(' '));
            text.remove_prefix(std::min(text.size(), word.size() + 1));
            const bool isInTurn = !word.starts_with('~');
            ItemId item = -1;
            std::from_chars(word.data() + (isInTurn ? 0 : 1), word.data() + word.size(), item);
            if (item >= 0 && std::size_t(item) < labels.items().count())
                turns.try_emplace(labels.items().originals[item], ReadingTurn(position, rank), isInTurn);
        }
    }
    return turns;
}

/// An item leaves the unread. If that was out of turn, it has no outcome.
struct ReadingStep
{
    ReadingTurn turn;
    std::optional<Reading::Outcome> outcome;
    ItemId item = -1;
    bool isCorrected = false;
    bool isHandedOver = false;
};

} // namespace

bool standsAsFind(const Labels& labels, const Mark& mark, ClassId wanted)
{
    return mark.state == Mark::State::Conflict ? labels.successorOf(mark.firstAnswer) == wanted
                                               : mark.label.has(wanted);
}

Reading readingOf(const Labels& labels, ClassId wanted, std::span<const RoundSummary> history)
{
    Reading reading{.start = startOfReading(labels, wanted, history)};
    const std::size_t since = reading.start.position;
    const std::unordered_map<ItemId, ReadingTurn> early = earlyAnswers(labels, history, since);
    auto handed = handedOver(labels, wanted, since);
    std::vector<ReadingStep> steps;
    std::vector<Mark> cleared;
    const auto take = [&](const Mark& mark) {
        const ItemId original = labels.items().originals[mark.item];
        const auto answered = early.find(original);
        ReadingTurn turn = answered != early.end() ? answered->second : ReadingTurn(mark.turn, 0);
        bool isInTurn = !mark.askedElsewhere && mark.turn >= since &&
                        (mark.asked == Reason::Likely || answered != early.end());
        const auto theirs = handed.extract(original);
        const bool isHandedOver = theirs && !(isInTurn && turn < theirs.mapped().first);
        if (isHandedOver)
            std::tie(turn, isInTurn) = theirs.mapped();
        else if (!isInTurn)
            turn = {mark.turn >= since ? mark.turn : mark.event, 0};
        if (mark.state == Mark::State::Open && !isInTurn && !isHandedOver)
            return cleared.push_back(mark);
        if (mark.waits())
            reading.undecided.push_back(mark);
        using enum Reading::Outcome;
        const Reading::Outcome outcome = mark.waits()                         ? Undecided
                                         : standsAsFind(labels, mark, wanted) ? Find
                                                                              : Miss;
        steps.push_back(
            {turn, isInTurn ? std::optional(outcome) : std::nullopt, original, mark.corrected, isHandedOver});
    };
    for (const Mark& mark : labels.marks()) {
        if (labels.sharedMark(mark.item).item == mark.item && labels.isAssigned(mark.item))
            take(mark);
    }
    // What another screener put off has no mark here.
    std::erase_if(handed, [&](const auto& entry) { return !labels.isAssigned(entry.first); });
    while (!handed.empty())
        take({.item = handed.begin()->first});

    std::ranges::sort(steps, {}, [](const ReadingStep& step) { return std::tie(step.turn, step.outcome); });
    std::size_t firstTurn = SIZE_MAX;
    std::size_t lastHandover = SIZE_MAX;
    for (const ReadingStep& step : steps) {
        reading.steps.emplace_back(step.item, step.outcome.has_value());
        if (step.outcome) {
            firstTurn = std::min(firstTurn, step.turn.first);
            if (step.isHandedOver && std::exchange(lastHandover, step.turn.first) != step.turn.first &&
                !reading.outcomes.empty())
                reading.handovers.push_back(reading.outcomes.size());
            if (step.isCorrected)
                reading.corrected.push_back(reading.outcomes.size());
            reading.outcomes.push_back(*step.outcome);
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

std::vector<Event> handOver(const Reading& theirs, const Labels& ours, ClassId wanted)
{
    const Event empty{.kind = EventKind::Reading, .target = Target(wanted)};
    std::vector<Event> events{empty};
    std::vector<bool> isListed(ours.items().count());
    const auto list = [&](ItemId item, bool isInTurn) {
        if (ours.sharedMark(item).state != Mark::State::Open || !ours.isAssigned(item) || isListed[item])
            return;
        isListed[item] = true;
        std::string& text = events.back().text;
        text += (text.empty() ? "" : " ") + std::string(isInTurn ? "" : "~") + std::to_string(item);
    };
    for (std::size_t outcomes = 0; const auto& [item, isInTurn] : theirs.steps) {
        if (isInTurn && std::ranges::binary_search(theirs.handovers, outcomes++))
            events.push_back(empty);
        list(item, isInTurn);
    }
    for (const Mark& mark : theirs.undecided)
        list(mark.item, false);
    std::erase(events, empty);
    return events;
}

} // namespace plateau
