#include "core/project/export/GoalColumns.h"

#include "core/goals/Goal.h"

#include <algorithm>

namespace plateau {

namespace {

std::vector<ItemId> unreadByRank(const Labels& labels, const std::vector<Question>& ranking)
{
    const std::vector<ItemId>& originals = labels.items().originals;
    std::vector<std::size_t> ranks(originals.size(), SIZE_MAX);
    for (std::size_t rank = 0; rank < ranking.size(); ++rank)
        ranks[ranking[rank].item] = rank;
    std::vector<ItemId> unread;
    for (ItemId item = 0; item < ItemId(originals.size()); ++item) {
        if (ranks[originals[item]] != SIZE_MAX && labels.markOf(item).waits())
            unread.push_back(item);
    }
    std::ranges::stable_sort(unread, {}, [&](ItemId item) { return ranks[originals[item]]; });
    return unread;
}

} // namespace

GoalColumns goalColumns(const Snapshot& snapshot, Learner& learner, const Progress& progress)
{
    const Labels& labels = snapshot.log.labels();
    const Goal& goal = goalNamed(snapshot.settings.goal);
    if (&goal == &findGoal)
        return {.unread = unreadByRank(labels, learner.ranking(snapshot, progress)), .ranks = true};
    if (&goal != &completeGoal)
        return {};

    GoalColumns columns{.modelLabels = std::vector<std::optional<Prediction>>(labels.items().count()),
                        .labelsAll = true};
    const RoundSummary* frozen = frozenRound(snapshot.history, snapshot.log.basis());
    const Status status =
        assess(labels, frozen ? snapshot.history : std::span<const RoundSummary>(), snapshot.settings, {});
    const auto isLearned = [&](const LabelClass& each) { return labels.examplesOf(each.id) > 0; };
    if (frozen) {
        const AuditPlan& plan = *frozen->audit;
        for (const ItemId item : plan.order)
            columns.modelLabels[item] = {ClassId(plan.predictions[item]), plan.confidence[item]};
    } else if (status.counts.left > 0 && std::ranges::count_if(labels.classes(), isLearned) >= 2) {
        std::ranges::copy(learner.predict(snapshot, progress), columns.modelLabels.begin());
    }
    if (!status.wholeSet->certified)
        columns.warnings.emplace_back(
            "The accuracy of the model's labels is not proven yet. Label on until the stop.");
    return columns;
}

} // namespace plateau
