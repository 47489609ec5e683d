#include "core/loop/LikelyMistakes.h"

#include "core/data/Dataset.h"
#include "core/models/Examples.h"
#include "core/task/TaskTraits.h"

#include <algorithm>

namespace plateau {

std::vector<Mistake> likelyMistakes(const Labels& labels, const Settings& settings, const Dataset& items,
                                    const Progress& progress, Confirmed confirmed)
{
    const TaskTraits& task = traitsOf(settings.task);
    // Duplicates with one label are one example, or each would vouch for the other from another fold.
    std::map<std::pair<ItemId, Label>, std::vector<Mark>> groups;
    for (const Mark& mark : labels.marks()) {
        if (mark.state == Mark::State::Labeled)
            groups[{labels.items().originals[mark.item], mark.label}].push_back(mark);
    }
    Examples examples{.classCount = labels.classes().size()};
    std::vector<ItemId> rows;
    for (const auto& [key, marks] : groups) {
        task.addExample(examples, ItemId(rows.size()), marks.front(), labels);
        rows.push_back(key.first);
    }
    if (examples.size() < 10 || std::ranges::all_of(groups, [&](const auto& group) {
            return group.first.second == groups.begin()->first.second;
        }))
        throw Error(
            "There are too few labels to tell which are wrong. Label at least 10 items, and not all alike.");

    progress.step("Checking labels", 0, 3);
    const std::vector<SecondOpinion> opinions =
        task.secondOpinions(items.subset(rows), examples, settings, labels, progress);
    std::vector<std::pair<double, Mistake>> found;
    auto opinion = opinions.begin();
    for (const auto& [key, marks] : groups) {
        for (const Mark& mark : marks) {
            if (opinion->against > 0 && (!mark.confirmed || confirmed == Confirmed::Included))
                found.push_back(
                    {opinion->against, {mark.item, mark.label, opinion->suggested, opinion->doubt}});
        }
        ++opinion;
    }
    std::ranges::stable_sort(found, std::greater(), &std::pair<double, Mistake>::first);
    std::vector<Mistake> mistakes(found.size());
    std::ranges::transform(found, mistakes.begin(), &std::pair<double, Mistake>::second);
    return mistakes;
}

} // namespace plateau
