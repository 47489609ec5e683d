#include "core/project/review/Duplicates.h"

#include "core/data/References.h"
#include "core/project/file/Store.h"

#include <algorithm>
#include <set>

namespace plateau {

std::vector<std::vector<ItemId>> joinedGroups(const Labels& labels)
{
    std::vector<std::vector<ItemId>> groups;
    for (const ItemId original : distinctItems(labels.items().originals)) {
        if (labels.copies(original) > 1)
            groups.push_back(labels.groupOf(original));
    }
    return groups;
}

std::vector<DoubtfulPair> alikePairs(const Snapshot& snapshot, const Progress& progress)
{
    if (!holdsReferences(snapshot.columns))
        return {};
    const Labels& labels = snapshot.log.labels();
    std::vector<ItemId> originals = labels.items().originals;
    for (ItemId item = 0; item < std::ssize(originals); ++item) {
        if (!labels.isPresent(item))
            originals[item] = -1;
    }
    const Table items = readItems(openReader(snapshot), snapshot, progress);
    progress.step("Comparing", 0, 1);
    return doubtfulPairs(items, originals);
}

std::vector<DoubtfulPair> undecidedPairs(const Labels& labels, std::span<const DoubtfulPair> pairs)
{
    const std::vector<ItemId>& originals = labels.items().originals;
    std::set<DoubtfulPair> passed;
    for (const auto& [one, other] : labels.splits())
        passed.emplace(std::minmax(originals[one], originals[other]));
    std::vector<DoubtfulPair> undecided;
    for (const auto& [one, other] : pairs) {
        if (originals[one] != originals[other] &&
            passed.emplace(std::minmax(originals[one], originals[other])).second)
            undecided.emplace_back(one, other);
    }
    return undecided;
}

std::vector<ItemId> decidedMembers(const Labels& labels, ItemId item)
{
    std::vector<ItemId> members = labels.groupOf(item);
    std::erase_if(members, [&](ItemId each) {
        return labels.markOf(each).item != each || labels.markOf(each).waits();
    });
    return members;
}

std::vector<ItemId> answeredItems(const Labels& labels, std::span<const Column> columns, ItemId item)
{
    if (labels.copies(item) == 1 || !holdsReferences(columns))
        return {item};
    const std::vector<ItemId> decided = decidedMembers(labels, item);
    return decided.empty() ? std::vector{labels.items().originals[item]} : decided;
}

std::vector<Label> labelsOfGroups(const Labels& labels, std::span<const ItemId> items)
{
    std::vector<Label> given;
    for (const ItemId item : items) {
        for (const ItemId member : labels.groupOf(item)) {
            const Mark mark = labels.markOf(member);
            if (mark.state == Mark::State::Labeled && std::ranges::count(given, mark.label) == 0)
                given.push_back(mark.label);
        }
    }
    return given;
}

} // namespace plateau
