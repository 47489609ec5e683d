#pragma once

#include <cstddef>
#include <cstdint>

namespace plateau {

/// An item's position in import order, from 0. People see it counted from 1.
using ItemId = std::int32_t;

/// A class's identity, which outlives renaming and is never reused.
using ClassId = std::int32_t;

/// The number of events in a label log.
using Revision = std::size_t;

/// A class's id or a number, as an event stores it and as a program may give it. See Label.
using Target = double;

/// The kind of label: one class, a number, or a set of classes.
enum class Task { Classify, Regress, MultiLabel };

/// The tasks that a method or a setting is for: a bit for each, in their order.
enum class Suits {
    OneClass = 1,
    Numbers = 2,
    Sets = 4,
    AnyClasses = OneClass | Sets,
    AnyTask = AnyClasses | Numbers
};

[[nodiscard]] constexpr bool includes(Suits suits, Task task)
{
    return (unsigned(suits) >> unsigned(task) & 1U) != 0;
}

} // namespace plateau
