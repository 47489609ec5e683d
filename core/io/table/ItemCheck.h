#pragma once

#include "core/io/Source.h"

// Nearly any text can be cut into lines and cells. These checks ask whether that gives a list of items.
namespace plateau {

/// Refuses a file that would be read by lines, but is a web page, a program or the like. @throws Error.
void refuseOtherText(const Source& source, const ReadOptions& options);

/// The last check on what any reader has made. Refuses texts that are raw records or have labels in them,
/// unless the user chose the format, the separator or their role, and warns where that is only likely.
/// Ignores the columns that hold other people's or a model's answers. @throws Error.
void checkItems(Source& source, const ReadOptions& options);

} // namespace plateau
