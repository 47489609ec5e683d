#pragma once

#include "core/data/Ids.h"

#include <cstdint>
#include <string>
#include <string_view>

namespace plateau {

enum class EventKind {
    Label,       ///< `item` has `target`.
    Skip,        ///< `item` is put off until the end.
    Exclude,     ///< `item` leaves the pool.
    Clear,       ///< `item` is unlabeled again.
    AddClass,    ///< Class `target` exists, and is called `text`.
    RenameClass, ///< Class `target` is called `text`.
    Retract,     ///< Undo: the latest action that still stands no longer does.
    Restore,     ///< Redo: the latest retracted action stands again.
    Restart      ///< The model or the data changed: earlier rounds say nothing about stopping.
};

/// Why an item was put before the annotator.
enum class Reason {
    Given,       ///< The label came with the data.
    Chosen,      ///< The annotator picked the item.
    Explore,     ///< It stands for a part of the data that has no labels yet.
    Informative, ///< The sampler ranked it first.
    Check,       ///< It is from the random reserve: it measures the model and never trains it.
    Later        ///< It was put off, and nothing else is left.
};

/// One entry of the label log.
struct Event
{
    EventKind kind = EventKind::Label;
    ItemId item = -1;
    Target target = 0;
    std::string text;
    Reason reason = Reason::Chosen;
    std::string annotator;
    std::int64_t time = 0;  ///< Milliseconds since 1970, UTC.
    bool continues = false; ///< It belongs to the same action as the event before, and is undone with it.

    bool operator==(const Event&) const = default;
};

/// The names in project files and JSON. The inverse functions throw Error for an unknown name.
[[nodiscard]] std::string_view eventKindName(EventKind kind);
[[nodiscard]] EventKind eventKindNamed(std::string_view name);
[[nodiscard]] std::string_view reasonName(Reason reason);
[[nodiscard]] Reason reasonNamed(std::string_view name);

} // namespace plateau
