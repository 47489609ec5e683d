#include "core/project/ClassNames.h"
#include "core/project/Project.h"
#include "core/project/review/Duplicates.h"

namespace plateau {

void Project::forEach(std::span<const ItemId> items, const std::function<void(ItemId)>& edit)
{
    for (const ItemId item : items)
        checkItem(item);
    asOneAction([&] {
        for (const ItemId item : items)
            edit(item);
    });
}

void Project::labelMany(std::span<const ItemId> items, const Label& label)
{
    forEach(items, [&](ItemId item) {
        for (const ItemId each : answeredItems(labels(), columns(), item)) {
            const Mark now = labels().markOf(each);
            if (now.state != Mark::State::Labeled || now.label != label ||
                !task().unknown(labels(), now).empty())
                record(labelEvent(m_now, each, label));
        }
    });
}

void Project::setClass(std::span<const ItemId> items, ClassId id, bool has)
{
    if (!task().hasSets)
        throw Error(
            "An item of this project has one label. Give it that, or first let items have several classes.");
    checkClass(id);
    forEach(items, [&](ItemId item) {
        const Mark now = labels().markOf(item);
        const bool isLabeled = now.state == Mark::State::Labeled;
        ClassSet unknown;
        for (const LabelClass& each : labels().classes())
            unknown.push_back(each.id);
        if (isLabeled)
            unknown = labels().unknownOf(now);
        const bool wasUnknown = std::erase(unknown, id) > 0;
        if (isLabeled ? !wasUnknown && now.label.has(id) == has : !has)
            return;
        ClassSet classes = isLabeled ? now.label.classes() : ClassSet();
        std::erase(classes, id);
        classes.insert(classes.end(), has ? 1 : 0, id);
        record(labelEvent(m_now, item, Label::ofClasses(classes), unknown));
    });
}

void Project::skipMany(std::span<const ItemId> items)
{
    forEach(items, [&](ItemId item) {
        const Mark now = labels().markOf(item);
        if (now.state == Mark::State::Open || (now.state == Mark::State::Excluded && now.item == item))
            mark(EventKind::Skip, item);
    });
}

void Project::excludeMany(std::span<const ItemId> items)
{
    forEach(items, [&](ItemId item) {
        for (const ItemId each : answeredItems(labels(), columns(), item)) {
            if (labels().markOf(each).state != Mark::State::Excluded)
                mark(EventKind::Exclude, each);
        }
    });
}

void Project::clear(std::span<const ItemId> items)
{
    forEach(items, [&](ItemId item) {
        while (labels().markOf(item).state != Mark::State::Open)
            mark(EventKind::Clear, labels().markOf(item).item);
    });
}

void Project::setFlag(std::span<const ItemId> items, bool flagged)
{
    forEach(items, [&](ItemId item) {
        if (labels().flags().contains(item) != flagged)
            record({.kind = EventKind::Flag, .item = item, .target = flagged ? 1.0 : 0.0});
    });
}

void Project::confirm(ItemId item, const std::optional<Label>& correction)
{
    forEach({&item, 1}, [&](ItemId) {
        if (correction)
            labelMany({&item, 1}, *correction);
        const Mark now = labels().markOf(item);
        if (now.state != Mark::State::Labeled)
            throw Error("Item {} has no label to confirm. Give it one.", item + 1);
        const std::vector<LabelClass>& classes = labels().classes();
        if (!now.confirmed || (!classes.empty() && labels().predates(now, classes.back().id)))
            record({.kind = EventKind::Confirm, .item = now.item});
    });
}

void Project::setNote(ItemId item, const std::string& text)
{
    checkItem(item);
    if (std::string clean = cleanRemark(text); clean != labels().noteOf(item))
        record({.kind = EventKind::Note, .item = item, .text = std::move(clean)});
}

void Project::setGuidelines(const std::string& text)
{
    if (std::string clean = cleanRemark(text); clean != labels().guidelines())
        record({.kind = EventKind::Guidelines, .text = std::move(clean)});
}

} // namespace plateau
