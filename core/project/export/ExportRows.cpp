#include "core/project/export/ExportRows.h"

#include "core/base/Error.h"
#include "core/data/Dataset.h"

#include <algorithm>
#include <functional>

namespace plateau {

const LabelClass* exportedClass(const Labels& labels, const ExportOptions& options)
{
    const LabelClass* named = labels.findClass(options.onlyClass);
    if (named != nullptr || options.onlyClass.empty())
        return named;
    if (labels.classes().empty())
        throw Error("This project has no classes, so an export cannot be limited to \"{}\". Leave that out.",
                    options.onlyClass);
    std::string names;
    for (const LabelClass& each : labels.classes())
        names += fmt::format("{}\"{}\"", names.empty() ? "" : ", ", each.name);
    throw Error("There is no class \"{}\" to export. The classes are {}.", options.onlyClass, names);
}

std::size_t copiesAmong(const Labels& labels, std::span<const ItemId> items)
{
    const std::vector<ItemId>& originals = labels.items().originals;
    std::vector<bool> isSeen(originals.size());
    std::size_t copies = 0;
    for (const ItemId item : items) {
        copies += isSeen[originals[item]] ? 1 : 0;
        isSeen[originals[item]] = true;
    }
    return copies;
}

std::vector<ItemId> exportedItems(const Labels& labels, const ExportOptions& options, bool listsAll)
{
    const LabelClass* only = exportedClass(labels, options);
    const std::vector<ItemId>& originals = labels.items().originals;
    const auto isWritten = [&](ItemId item) {
        if (std::size_t(item) >= originals.size() || !labels.isPresent(item))
            return false;
        const Mark mark = labels.markOf(item);
        if (mark.state == Mark::State::Labeled)
            return only == nullptr || mark.label.has(only->id);
        if (mark.waits() && (options.predictions || listsAll))
            return true;
        const bool isRemarked = labels.flags().contains(item) || !labels.noteOf(item).empty();
        return only == nullptr && (options.all || options.onlyItems || (options.notes && isRemarked) ||
                                   (options.byAnnotator && mark.state == Mark::State::Conflict));
    };
    std::vector<ItemId> items =
        options.onlyItems ? *options.onlyItems : itemsBetween(0, std::ssize(originals));
    std::erase_if(items, std::not_fn(isWritten));
    if (options.onlyItems)
        std::ranges::sort(items);
    if (!options.unique)
        return items;

    // A group's original stands for it, as that is the one that was asked.
    std::vector<ItemId> chosen(originals.size(), -1);
    for (const ItemId item : items) {
        if (ItemId& first = chosen[originals[item]]; first < 0 || item == originals[item])
            first = item;
    }
    std::erase_if(items, [&](ItemId item) { return chosen[originals[item]] != item; });
    return items;
}

} // namespace plateau
