#include "core/labels/Evidence.h"

namespace plateau {

Impacts impactsOf(const Event& event)
{
    using enum Impact;
    // There is no default, so that a new kind of event does not compile until it has a row.
    switch (event.kind) {
    case EventKind::Label:
    case EventKind::Vote:
    case EventKind::Skip:
    case EventKind::Exclude:
    case EventKind::Clear:
    case EventKind::Join:
    case EventKind::Split:
        return {Revises, Revises, Revises};
    case EventKind::Retract:
    case EventKind::Restore:
        return {Revises, Revises, Revises, Setback::Undone};
    case EventKind::RenameClass: // An encoder looks for a class by its name.
        return {Revises, Keeps, Keeps};
    case EventKind::Reading:
        return {Keeps, Revises, Keeps};
    case EventKind::AddClass:
        return {Voids, Keeps, Revises, Setback::Classes};
    case EventKind::MergeClass: // These void the bound only if they touch the class to find.
    case EventKind::RemoveClass:
        return {Voids, Revises, Revises, Setback::Classes};
    case EventKind::AddItems:
        return {Voids, Voids, Revises, Setback::NewItems};
    case EventKind::Restart: // Any ranking that is no worse than chance serves a search.
        return event.target == newSearch().target ? Impacts{Voids, Voids, Keeps, Setback::OtherClass}
                                                  : Impacts{Voids, Keeps, Keeps, Setback::OtherModel};
    case EventKind::Merge: // The events that follow it have their own impact.
    case EventKind::SameClass:
    case EventKind::Confirm:
    case EventKind::Note:
    case EventKind::Flag:
    case EventKind::Guidelines:
    case EventKind::ClassColour:
    case EventKind::ClassKey:
    case EventKind::ClassWords:
    case EventKind::ClassDefinition:
    case EventKind::ClassExamples:
    case EventKind::ExclusionReason:
    case EventKind::ReasonList:
    case EventKind::FullText:
    case EventKind::Link:
    case EventKind::Pdf:
        break;
    }
    return {Keeps, Keeps, Keeps};
}

} // namespace plateau
