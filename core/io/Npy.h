#pragma once

#include "core/io/Source.h"

namespace plateau {

/// Reads a NumPy array of float16, 32 or 64 with a row for each item of `source`, in either byte order and
/// either layout. Pickled data is never run.
/// @throws Error, Cancelled.
[[nodiscard]] Embeddings readEmbeddings(const QString& path, const Source& source,
                                        const Progress& progress = {});

/// As float32, a row an item. @throws Error.
void writeNpy(const QString& path, const Embeddings& embeddings);

} // namespace plateau
