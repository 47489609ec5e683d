#pragma once

#include "core/labels/Label.h"

#include <span>

namespace plateau {

// Rounds and test files store a column of labels as plain numbers. A number and a single class stand for
// themselves. Any other set of classes is appended to a list, and stored as a negative offset into it.

[[nodiscard]] double packLabel(const Label& label, std::vector<ClassId>& list);

/// The inverse, for classes. A value that points outside the list gives a class that no project has.
[[nodiscard]] Label unpackClasses(double packed, std::span<const ClassId> list);

} // namespace plateau
