#include "core/labels/Labels.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

namespace plateau {
namespace {

/// The target of an answer whose classes are in its text.
constexpr Target listedSet = -1;

/// The ids in a text such as "3 7 ?5": those with a question mark, or those without.
ClassSet idsIn(std::string_view text, bool questioned)
{
    ClassSet ids;
    while (!text.empty()) {
        const std::string_view word = text.substr(0, text.find(' '));
        text.remove_prefix(std::min(text.size(), word.size() + 1));
        ClassId id = 0;
        if (word.starts_with('?') == questioned &&
            std::from_chars(word.data() + (questioned ? 1 : 0), word.data() + word.size(), id).ec ==
                std::errc() &&
            id >= 0)
            ids.push_back(id);
    }
    return ids;
}

} // namespace

std::string unknownClassesText(const ClassSet& unknown)
{
    std::string text;
    for (const ClassId id : unknown)
        text += fmt::format("{}?{}", text.empty() ? "" : " ", id);
    return text;
}

ClassSet Labels::classesOf(Target target) const
{
    return m_classes.empty() ? ClassSet() : m_items->sets->classesOf(target);
}

Target Labels::targetOf(ClassSet classes) const
{
    return m_items->sets->targetOf(std::move(classes));
}

bool Labels::has(Target target, ClassId id) const
{
    return target >= 0 ? target == id : std::ranges::binary_search(classesOf(target), id);
}

std::optional<Target> Labels::today(Target target) const
{
    if (target >= 0)
        return successorOf(ClassId(target));
    ClassSet classes;
    for (const ClassId id : classesOf(target)) {
        if (const std::optional<ClassId> now = successorOf(id))
            classes.push_back(*now);
    }
    return targetOf(std::move(classes));
}

Target Labels::answerOf(const Event& event) const
{
    return event.target == listedSet && !m_classes.empty() ? targetOf(idsIn(event.text, false))
                                                           : event.target;
}

std::optional<Target> Labels::leftOpenBy(const Event& event) const
{
    return event.text.empty() ? std::nullopt : std::optional(targetOf(idsIn(event.text, true)));
}

void Labels::spellOut(Event& event) const
{
    if ((event.kind != EventKind::Label && event.kind != EventKind::Vote) || event.target >= listedSet ||
        m_classes.empty())
        return;
    std::string text;
    for (const ClassId id : classesOf(event.target))
        text += fmt::format("{} ", id);
    text += unknownClassesText(idsIn(event.text, true));
    event.text = text.substr(0, text.find_last_not_of(' ') + 1);
    event.target = listedSet;
}

ClassSet Labels::unknownOf(const Mark& mark) const
{
    ClassSet unknown;
    for (const LabelClass& each : m_classes) {
        if ((m_addedAt[each.id] > mark.event || (mark.leftOpen && has(*mark.leftOpen, each.id))) &&
            !has(mark.target, each.id))
            unknown.push_back(each.id);
    }
    return unknown;
}

} // namespace plateau
