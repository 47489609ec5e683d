#include "core/labels/Event.h"

#include "core/base/Error.h"
#include "core/labels/AcceptedGuess.h"
#include "core/labels/PackedSets.h"

#include <algorithm>
#include <array>
#include <charconv>

namespace plateau {
namespace {

constexpr std::array<std::string_view, 32> eventKindNames{"label",
                                                          "skip",
                                                          "exclude",
                                                          "clear",
                                                          "add-class",
                                                          "rename-class",
                                                          "retract",
                                                          "restore",
                                                          "restart",
                                                          "confirm",
                                                          "note",
                                                          "flag",
                                                          "guidelines",
                                                          "merge-class",
                                                          "remove-class",
                                                          "class-colour",
                                                          "class-key",
                                                          "add-items",
                                                          "merge",
                                                          "vote",
                                                          "same-class",
                                                          "class-words",
                                                          "class-definition",
                                                          "class-examples",
                                                          "exclusion-reason",
                                                          "reason-list",
                                                          "full-text",
                                                          "link",
                                                          "pdf",
                                                          "join",
                                                          "split",
                                                          "reading"};
constexpr std::array<std::string_view, 9> reasonNames{"given", "chosen", "explore", "informative", "check",
                                                      "later", "likely", "audit",   "drawn"};

/// The target of an answer whose classes are in its text.
constexpr Target listedSet = -1;

/// The ids in a text such as "3 7 ?5" that follow `prefix`, which is "?" or empty.
ClassSet idsIn(std::string_view text, std::string_view prefix)
{
    ClassSet ids;
    while (!text.empty()) {
        const std::string_view word = text.substr(0, text.find(' '));
        text.remove_prefix(std::min(text.size(), word.size() + 1));
        ClassId id = -1;
        if (word.starts_with(prefix))
            std::from_chars(word.data() + prefix.size(), word.data() + word.size(), id);
        if (id >= 0)
            ids.push_back(id);
    }
    return ids;
}

} // namespace

Event withAnswer(Event event, const Label& label, const ClassSet& unknown)
{
    event.target = label.isNumber() ? label.number() : label.isOneClass() ? label.classId() : listedSet;
    const bool wasAccepted = acceptsGuess(event);
    event.text.clear();
    for (const ClassId id : label.isOneClass() ? ClassSet() : label.classes())
        event.text += fmt::format("{}{}", event.text.empty() ? "" : " ", id);
    for (const ClassId id : unknown)
        event.text += fmt::format("{}?{}", event.text.empty() ? "" : " ", id);
    return wasAccepted ? asAcceptedGuess(std::move(event)) : std::move(event);
}

Label classesIn(const Event& answer)
{
    return answer.target == listedSet ? Label::ofClasses(idsIn(answer.text, ""))
                                      : unpackClasses(answer.target, {});
}

ClassSet unknownIn(const Event& answer)
{
    return idsIn(answer.text, "?");
}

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
