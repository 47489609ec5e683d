#include "core/project/Backlog.h"

#include "core/loop/RoundSteps.h"
#include "core/loop/Schedule.h"

#include <algorithm>

namespace plateau {

namespace {

/// Up to here every round is run, so that the curves are the same to the last digit.
constexpr std::size_t cheapLabels = 500;

std::size_t trainingLabels(const Labels& labels)
{
    if (labels.classes().empty())
        return std::size_t(std::ranges::count_if(labels.marks(), &Mark::trains));
    std::size_t count = 0;
    for (const LabelClass& each : labels.classes())
        count += labels.examplesOf(each.id);
    return count;
}

} // namespace

std::vector<DueRound> dueRounds(const Snapshot& snapshot)
{
    const LabelLog& log = snapshot.log;
    std::vector<DueRound> rounds;
    std::optional<LabelLog> past;
    std::optional<Revision> due = snapshot.history.empty()
                                      ? log.revision()
                                      : nextRound(log, snapshot.history.back().revision, snapshot.settings);
    for (; due; due = nextRound(log, *due, snapshot.settings)) {
        const std::size_t labels = trainingLabels(logAt(log, *due, past).labels());
        while (!rounds.empty() && rounds.back().labels >= labels && rounds.back().labels > cheapLabels)
            rounds.pop_back();
        rounds.push_back({*due, labels});
    }
    return rounds;
}

bool addsLittle(std::span<const DueRound> backlog, std::size_t position,
                std::span<const RoundSummary> history)
{
    constexpr std::size_t shortBacklog = 4;
    constexpr double leastGrowth = 1.05;
    const std::size_t labels = backlog[position].labels;
    if (backlog.size() <= shortBacklog || position == 0 || position + 1 == backlog.size() ||
        labels <= cheapLabels)
        return false;
    const auto checkpoint = std::find_if(history.rbegin(), history.rend(),
                                         [](const RoundSummary& round) { return round.checkpoint; });
    const bool mayBeCheckpoint = checkpoint != history.rend() &&
                                 history.back().outOfTurn == checkpoint->outOfTurn &&
                                 labels >= nextCheckpoint(*checkpoint);
    return !mayBeCheckpoint && double(labels) < leastGrowth * double(history.back().labels);
}

const LabelLog& logAt(const LabelLog& log, Revision revision, std::optional<LabelLog>& past)
{
    if (revision == log.revision())
        return log; // NOLINT(bugprone-return-const-ref-from-parameter): it is the snapshot's.
    if (!past)
        past = log.prefix(revision);
    while (past->revision() < revision)
        past->replay(log.events()[past->revision()]);
    return *past;
}

} // namespace plateau
