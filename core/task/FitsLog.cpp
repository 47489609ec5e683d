#include "core/task/FitsLog.h"

#include "core/task/TaskTraits.h"

namespace plateau {

bool fitsLog(const Event& event, const LabelLog& log, Task task)
{
    const bool hasItem = event.item >= 0 && std::size_t(event.item) < log.labels().items().count() &&
                         log.labels().isPresent(event.item);
    const bool isClass = event.target >= 0 && event.target < log.nextClassId() &&
                         log.labels().findClass(ClassId(event.target)) != nullptr;
    switch (event.kind) {
    case EventKind::Label:
    case EventKind::Vote:
        return hasItem && traitsOf(task).accepts(log.labels(), log.labels().answerOf(event));
    case EventKind::Skip:
    case EventKind::Exclude:
    case EventKind::Clear:
    case EventKind::Confirm:
    case EventKind::Note:
    case EventKind::Flag:
    case EventKind::ExclusionReason:
    case EventKind::Link:
    case EventKind::Pdf:
        return hasItem;
    case EventKind::FullText:
        return hasItem && event.target >= 0 && event.target <= Target(FullText::NotRetrieved);
    case EventKind::Join:
    case EventKind::Split:
        return hasItem && event.target >= 0 && event.target < double(log.labels().items().count()) &&
               log.labels().isPresent(ItemId(event.target));
    case EventKind::AddClass:
        return traitsOf(task).hasClasses && event.item == -1 && event.target == log.nextClassId();
    case EventKind::RenameClass:
    case EventKind::ClassColour:
    case EventKind::ClassKey:
    case EventKind::ClassWords:
    case EventKind::ClassDefinition:
    case EventKind::ClassExamples:
    case EventKind::SameClass:
    case EventKind::Reading:
        return event.item == -1 && isClass;
    case EventKind::MergeClass:
        return event.item == -1 && isClass && mergedInto(event) != event.target &&
               log.labels().findClass(mergedInto(event)) != nullptr;
    case EventKind::RemoveClass:
        return event.item == -1 && isClass &&
               std::ranges::none_of(log.labels().marks(), [&](const Mark& mark) {
                   return mark.state == Mark::State::Labeled &&
                          !traitsOf(task).outlives(log.labels(), mark.label, ClassId(event.target));
               });
    case EventKind::AddItems:
        return event.item == -1 && event.target >= 0 &&
               event.target < double(log.labels().items().additions.size());
    case EventKind::Guidelines:
    case EventKind::ReasonList:
    case EventKind::Merge:
    case EventKind::Retract:
    case EventKind::Restore:
    case EventKind::Restart:
        break;
    }
    return event.item == -1;
}

} // namespace plateau
