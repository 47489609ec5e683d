#include "core/labels/Event.h"

#include "core/base/Error.h"

#include <algorithm>
#include <array>
#include <charconv>

namespace plateau {
namespace {

constexpr std::array<std::string_view, 22> eventKindNames{
    "label",      "skip",        "exclude",      "clear",        "add-class", "rename-class",
    "retract",    "restore",     "restart",      "confirm",      "note",      "flag",
    "guidelines", "merge-class", "remove-class", "class-colour", "class-key", "add-items",
    "merge",      "vote",        "same-class",   "class-words"};
constexpr std::array<std::string_view, 8> reasonNames{"given", "chosen", "explore", "informative",
                                                      "check", "later",  "likely",  "audit"};

} // namespace

Event newFeatures(std::string encoder)
{
    return {.kind = EventKind::Restart, .target = 1, .text = std::move(encoder)};
}

Event newSearch()
{
    return {.kind = EventKind::Restart, .target = 2};
}

bool bringsNewFeatures(const Event& event)
{
    return event.kind == EventKind::Restart && event.target == 1;
}

ClassId mergedInto(const Event& event)
{
    ClassId id = -1;
    std::from_chars(event.text.data(), event.text.data() + event.text.size(), id);
    return id;
}

std::string_view eventKindName(EventKind kind)
{
    return eventKindNames.at(std::size_t(kind));
}

EventKind eventKindNamed(std::string_view name)
{
    const auto position = std::size_t(std::ranges::find(eventKindNames, name) - eventKindNames.begin());
    if (position == eventKindNames.size())
        throw Error("\"{}\" is not a kind of event.", name);
    return EventKind(position);
}

std::string_view reasonName(Reason reason)
{
    return reasonNames.at(std::size_t(reason));
}

Reason reasonNamed(std::string_view name)
{
    const auto position = std::size_t(std::ranges::find(reasonNames, name) - reasonNames.begin());
    if (position == reasonNames.size())
        throw Error("\"{}\" is not a reason for asking.", name);
    return Reason(position);
}

} // namespace plateau
