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

/// A ClassId in a classification project; the number itself in a regression project. Where an item may have
/// several classes, see Labels::targetOf().
using Target = double;

enum class Task { Classify, Regress, MultiLabel };

} // namespace plateau
