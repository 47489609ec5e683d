#pragma once

#include "core/base/Error.h"
#include "core/data/Cells.h"

#include <QString>

#include <string>

namespace plateau {

/// A name that a user typed, without the white space around it.
/// @throws Error if it is empty or is not UTF-8.
[[nodiscard]] inline std::string cleanClassName(std::string_view typed)
{
    std::string name(trimmed(typed));
    if (name.empty())
        throw Error("A class name cannot be empty. Give each class a name.");
    if (QString::fromStdString(name).toStdString() != name)
        throw Error("A class name is not valid UTF-8 text. Type it again.");
    return name;
}

} // namespace plateau
