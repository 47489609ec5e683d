#include "core/data/GivenLabels.h"
#include "core/project/ClassNames.h"
#include "core/project/Project.h"

#include <algorithm>

namespace plateau {

ClassId Project::addClass(const std::string& name)
{
    task().checkRoomForClasses(labels().classes().size() + 1, "Use one of those that it has.");
    if (const auto same = findSpelling(labels().classes(), name, &LabelClass::name);
        same != labels().classes().end())
        throw Error("There is already a class called \"{}\". Choose another name.", same->name);
    const ClassId id = log().nextClassId();
    record({.kind = EventKind::AddClass, .target = Target(id), .text = freeClassName(name)});
    return id;
}

void Project::renameClass(ClassId id, const std::string& name)
{
    checkClass(id);
    if (labels().findClass(id)->name != trimmed(name))
        record({.kind = EventKind::RenameClass, .target = Target(id), .text = freeClassName(name)});
}

void Project::mergeClasses(ClassId from, ClassId into)
{
    checkClass(from);
    checkClass(into);
    if (from == into)
        throw Error("A class cannot be merged into itself. Choose another.");
    asOneAction([&] {
        const LabelClass gone = *labels().findClass(from);
        record({.kind = EventKind::MergeClass, .target = Target(from), .text = std::to_string(into)});
        setClassDefinition(into, withLines(labels().findClass(into)->definition, gone.definition));
        setClassExamples(into, withLines(labels().findClass(into)->examples, gone.examples));
        recordAll(log().settlements());
    });
}

void Project::removeClass(ClassId id)
{
    checkClass(id);
    const auto isLabeled = [](const Mark& each) { return each.state == Mark::State::Labeled; };
    if (labels().classes().size() == 1 && std::ranges::any_of(labels().marks(), isLabeled))
        throw Error("The only class cannot be removed while it is in use. Rename it, or add another first.");
    std::vector<ItemId> items;
    for (const Mark& each : labels().marks()) {
        if (each.state == Mark::State::Labeled && !task().outlives(labels(), each.label, id))
            items.push_back(each.item);
    }
    asOneAction([&] {
        for (const ItemId item : items)
            mark(EventKind::Clear, item);
        record({.kind = EventKind::RemoveClass, .target = Target(id)});
        recordAll(log().settlements());
    });
}

void Project::setClassColour(ClassId id, const std::string& colour)
{
    const std::string small = QByteArray::fromStdString(colour).toLower().toStdString();
    if (!small.empty() && (small.size() != 7 || small.front() != '#' ||
                           small.find_first_not_of("0123456789abcdef", 1) != std::string::npos))
        throw Error("\"{}\" is not a colour. Write one such as #0072b2.", colour);
    setClassProperty(EventKind::ClassColour, id, small);
}

void Project::setClassKeywords(ClassId id, const std::string& keywords)
{
    setClassProperty(EventKind::ClassWords, id, keywords);
}

void Project::setClassDefinition(ClassId id, const std::string& definition)
{
    setClassProperty(EventKind::ClassDefinition, id, std::string(trimmed(cleanRemark(definition))));
}

void Project::setClassExamples(ClassId id, const std::string& examples)
{
    setClassProperty(EventKind::ClassExamples, id, withLines({}, cleanRemark(examples)));
}

void Project::setClassProperty(EventKind kind, ClassId id, const std::string& text)
{
    checkClass(id);
    if (labels().findClass(id)->*classProperty(kind) != text)
        record({.kind = kind, .target = Target(id), .text = text});
}

void Project::setClassKey(ClassId id, const std::string& key)
{
    checkClass(id);
    const std::string small = QByteArray::fromStdString(key).toLower().toStdString();
    if (small.size() > 1 ||
        small.find_first_not_of("0123456789abcdefghijklmnopqrstuvwxyz") != std::string::npos)
        throw Error("\"{}\" cannot be a class's key. Choose a digit, or a letter from a to z.", key);
    if (labels().findClass(id)->key == small)
        return;
    const auto holder = std::ranges::find(labels().classes(), small, &LabelClass::key);
    if (!small.empty() && holder != labels().classes().end())
        throw Error("The class \"{}\" has the key {}. Choose another, or change that class's key first.",
                    holder->name, small);
    record({.kind = EventKind::ClassKey, .target = Target(id), .text = small});
}

void Project::checkClass(ClassId id) const
{
    if (!labels().findClass(id))
        throw Error("There is no such class. Add it to the project first.");
}

std::string Project::freeClassName(const std::string& name) const
{
    std::string clean = cleanClassName(name);
    if (labels().findClass(clean) != nullptr)
        throw Error("There is already a class called \"{}\". Choose another name.", clean);
    return clean;
}

} // namespace plateau
