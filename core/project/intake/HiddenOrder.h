#pragma once

#include "core/io/Source.h"

#include <optional>

namespace plateau {

/// A folder is read class by class, so its items' numbers would tell labels that are to be hidden. This is
/// the source in an order that tells nothing, and that is the same each time; nothing if it needs no other.
[[nodiscard]] std::optional<Source> inHiddenOrder(const Source& source);

} // namespace plateau
