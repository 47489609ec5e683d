#include "core/data/References.h"
#include "core/project/Project.h"
#include "core/project/review/Duplicates.h"

#include <algorithm>
#include <set>

namespace plateau {

namespace {

ItemId fullestItem(const Project& project, std::vector<ItemId> items)
{
    std::ranges::sort(items);
    if (!holdsReferences(project.columns()))
        return items.front();
    Table records;
    records.columns = project.columns();
    std::vector<ItemId> rows;
    for (const ItemId item : items) {
        rows.push_back(ItemId(records.rowCount()));
        records.append(project.cells(item));
    }
    return items[fullestRecord(records, rows)];
}

} // namespace

void Project::joinDuplicates(std::span<const ItemId> items)
{
    std::set<ItemId> originals;
    for (const ItemId item : items) {
        checkItem(item);
        originals.insert(labels().items().originals[item]);
    }
    if (originals.size() < 2)
        return;
    // A group has one answer, so one of these would be hidden behind the other.
    const std::vector<Label> given = labelsOfGroups(labels(), items);
    if (given.size() > 1)
        throw Error("These items have different labels, {} and {}. Give them the same one, then join them.",
                    task().print(labels(), given[0], 7), task().print(labels(), given[1], 7));
    for (const ItemId original : originals) {
        if (labels().sharedMark(original).state == Mark::State::Conflict)
            throw Error("Annotators disagree on item {}. Settle that, then join the items.", original + 1);
    }
    const ItemId fullest = fullestItem(*this, {originals.begin(), originals.end()});
    asOneAction([&] {
        for (const ItemId original : originals) {
            if (original != fullest)
                record({.kind = EventKind::Join, .item = original, .target = Target(fullest)});
        }
    });
}

void Project::splitDuplicates(std::span<const ItemId> items)
{
    for (const ItemId item : items)
        checkItem(item);
    if (items.size() == 2 && labels().items().originals[items[0]] != labels().items().originals[items[1]]) {
        record({.kind = EventKind::Split, .item = items[0], .target = Target(items[1])});
        return;
    }
    forEach(items, [&](ItemId item) {
        std::vector<ItemId> others = labels().groupOf(item);
        std::erase(others, item);
        if (others.empty())
            return;
        const bool wasDecided = !labels().sharedMark(item).waits();
        const ItemId original = labels().items().originals[item];
        const ItemId heir = original == item ? fullestItem(*this, others) : original;
        record({.kind = EventKind::Split, .item = item, .target = Target(heir)});
        // No ranking could bring it up while it passed for decided. A search counts it as undecided.
        for (const ItemId each : {item, heir}) {
            if (wasDecided && labels().markOf(each).state == Mark::State::Open)
                record({.kind = EventKind::Clear, .item = each});
        }
    });
}

} // namespace plateau
