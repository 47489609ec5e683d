#include "core/goals/find/Stages.h"

#include "core/base/Error.h"
#include "core/data/Cells.h"
#include "core/goals/Goal.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

namespace plateau {
namespace {

/// The same whichever copy was merged into the other.
std::string foremostReason(const LabelLog& log, std::vector<Event> entries)
{
    std::erase_if(entries, [](const Event& entry) { return entry.text.empty(); });
    if (entries.size() < 2)
        return entries.empty() ? std::string() : entries.front().text;
    const std::vector<std::string> list = reasonList(log);
    const auto rankOf = [&](const Event& entry) {
        return std::pair(std::ranges::find(list, entry.text) - list.begin(), entry.text);
    };
    return std::ranges::min_element(entries, {}, rankOf)->text;
}

Fate fateOfFullText(const LabelLog& log, ItemId item)
{
    const std::vector<Event> decisions = entriesOf(log, EventKind::FullText, item);
    if (decisions.empty())
        return {Stage::Sought};
    if (std::ranges::count(decisions, decisions.front().target, &Event::target) < std::ssize(decisions))
        return {Stage::FullTextConflict};
    const auto decision = FullText(int(decisions.front().target));
    if (decision == FullText::Excluded)
        return {Stage::FullTextExcluded, foremostReason(log, decisions)};
    return {decision == FullText::Included ? Stage::Included : Stage::NotRetrieved};
}

} // namespace

std::string_view stageName(Stage stage)
{
    constexpr std::array<std::string_view, stageCount> names{
        "duplicate",     "ruled_out",          "discarded",          "unread",
        "later",         "conflict",           "excluded",           "sought",
        "not_retrieved", "full_text_conflict", "full_text_excluded", "included"};
    return names.at(std::size_t(stage));
}

bool screensRecords(const Settings& settings)
{
    return goalNamed(settings.goal).takes("find-class");
}

void checkScreensRecords(const Settings& settings)
{
    if (!screensRecords(settings))
        throw Error("Reasons and full texts belong to the goal \"find\". Choose that goal first.");
}

void addMissingDecision(std::vector<std::string>& classes)
{
    for (const auto& [in, out] : {std::pair("Included", "Excluded"),
                                  {"included", "excluded"},
                                  {"Include", "Exclude"},
                                  {"include", "exclude"},
                                  {"Relevant", "Irrelevant"},
                                  {"relevant", "irrelevant"},
                                  {"yes", "no"},
                                  {"1", "0"}}) {
        if (classes.size() == 1 && (classes.front() == in || classes.front() == out))
            classes.emplace_back(classes.front() == in ? out : in);
    }
}

Fate fateOf(const LabelLog& log, const Settings& settings, ItemId item)
{
    const Mark mark = log.labels().sharedMark(item);
    switch (mark.state) {
    case Mark::State::Open:
        return {Stage::Unread};
    case Mark::State::Later:
        return {Stage::Later};
    case Mark::State::Excluded:
        return {Stage::Discarded};
    case Mark::State::Conflict:
        return {Stage::Conflict};
    case Mark::State::Labeled:
        break;
    }
    if (const LabelClass* wanted = wantedClass(log.labels(), settings); wanted && mark.label.has(wanted->id))
        return fateOfFullText(log, item);
    return {Stage::Excluded, foremostReason(log, entriesOf(log, EventKind::ExclusionReason, item))};
}

std::vector<ItemId> soughtItems(const LabelLog& log, const Settings& settings)
{
    const Labels& labels = log.labels();
    std::vector<ItemId> items;
    for (const Mark& mark : labels.marks()) {
        if (labels.sharedMark(mark.item).item == mark.item &&
            fateOf(log, settings, mark.item).stage >= Stage::Sought)
            items.push_back(labels.items().originals[mark.item]);
    }
    std::ranges::sort(items);
    return items;
}

std::vector<ItemId> includedItems(const LabelLog& log, const Settings& settings)
{
    std::vector<ItemId> items = soughtItems(log, settings);
    const auto stageOf = [&](ItemId item) { return fateOf(log, settings, item).stage; };
    if (std::ranges::count(items, Stage::Sought, stageOf) < std::ssize(items))
        std::erase_if(items, [&](ItemId item) { return stageOf(item) != Stage::Included; });
    return items;
}

bool isBlankEntry(const Event& event)
{
    return event.text.empty() && event.target == 0;
}

std::vector<Event> entriesOf(const LabelLog& log, EventKind kind, ItemId item)
{
    const Labels::Entry entry = log.labels().entryOf(kind, item);
    const auto first = log.events().begin() + std::ptrdiff_t(entry.first);
    std::vector<Event> entries(first, first + std::ptrdiff_t(entry.count));
    std::erase_if(entries, isBlankEntry);
    return entries;
}

std::vector<std::string> reasonList(const LabelLog& log)
{
    std::vector<std::string> reasons;
    for (const Event& list : entriesOf(log, EventKind::ReasonList, -1)) {
        for (std::string_view lines = list.text; !lines.empty();) {
            const std::string_view line = trimmed(takeUntil(lines, '\n'));
            if (!line.empty() && std::ranges::count(reasons, line) == 0)
                reasons.emplace_back(line);
        }
    }
    if (!reasons.empty())
        return reasons;
    return {"Wrong population", "Wrong intervention", "Wrong comparator",
            "Wrong outcome",    "Wrong study design", "Wrong publication type"};
}

std::string decisionText(const Event& decision)
{
    if (decision.target == Target(FullText::Excluded))
        return decision.text.empty() ? "excluded" : "excluded (" + decision.text + ")";
    return decision.target == Target(FullText::Included) ? "included" : "not retrieved";
}

std::string decisionsText(const LabelLog& log, ItemId item)
{
    std::string text;
    for (const Event& decision : entriesOf(log, EventKind::FullText, item))
        text += fmt::format("{}{}: {}", text.empty() ? "" : "; ", decision.annotator, decisionText(decision));
    return text;
}

} // namespace plateau
