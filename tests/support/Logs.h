#pragma once

#include "core/labels/LabelLog.h"

#include <numeric>

namespace plateau::test {

inline Event labelEvent(ItemId item, Target target, Reason reason = Reason::Informative)
{
    return {.kind = EventKind::Label, .item = item, .target = target, .reason = reason};
}

inline Event itemEvent(EventKind kind, ItemId item, Reason reason = Reason::Informative)
{
    return {.kind = kind, .item = item, .reason = reason};
}

/// A log over these items that has imported the classes "a" (0) and "b" (1): its revision is 2.
inline LabelLog logOver(Items items)
{
    LabelLog log(std::make_shared<const Items>(std::move(items)));
    log.append({{.kind = EventKind::AddClass, .target = 0, .text = "a", .reason = Reason::Given},
                {.kind = EventKind::AddClass, .target = 1, .text = "b", .reason = Reason::Given}});
    return log;
}

/// The same over `count` items with no duplicates.
inline LabelLog logOver(std::size_t count, std::vector<ItemId> reserve)
{
    std::vector<ItemId> originals(count);
    std::iota(originals.begin(), originals.end(), 0);
    return logOver({std::move(originals), std::move(reserve)});
}

} // namespace plateau::test
