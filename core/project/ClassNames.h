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

/// A note, guidelines or an entry of the codebook. Blank text counts as none.
/// @throws Error if it is not UTF-8.
[[nodiscard]] inline std::string cleanRemark(const std::string& text)
{
    if (QString::fromStdString(text).toStdString() != text)
        throw Error("The text is not valid UTF-8. Type it again, or save its file as UTF-8.");
    return trimmed(text).empty() ? std::string() : text;
}

/// `text`, followed by the lines of `more` that it lacks and that are not blank.
[[nodiscard]] inline std::string withLines(std::string text, std::string_view more)
{
    while (!more.empty()) {
        const std::string line(trimmed(takeUntil(more, '\n')));
        if (!line.empty() && ('\n' + text + '\n').find('\n' + line + '\n') == std::string::npos)
            text += (text.empty() ? "" : "\n") + line;
    }
    return text;
}

} // namespace plateau
