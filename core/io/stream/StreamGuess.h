#pragma once

#include "core/io/stream/StreamBuffer.h"
#include "core/io/stream/StreamReader.h"

namespace plateau {

/// Guesses a stream's layout from the rows that have arrived, and leaves `buffer` before the first item.
/// On a pipe it waits for one item, and takes more only while they keep coming.
/// @throws Error if there is no whole item, or this is no UTF-8 CSV, TSV or JSON Lines.
[[nodiscard]] StreamLayout guessStreamLayout(StreamBuffer& buffer, const QString& path, ReadOptions options,
                                             bool isGrowing);

} // namespace plateau
