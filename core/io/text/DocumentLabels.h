#pragma once

#include "core/io/Source.h"

#include <QStringList>

namespace plateau {

/// A label for each of a folder's documents, or an empty one. They come from a table among `others` that
/// names the documents and has a label column, which is then taken off that list. Without one, they come from
/// the subfolders. All paths are relative to the folder.
[[nodiscard]] std::vector<std::string> documentLabels(Source& folder, const QStringList& documents,
                                                      QStringList& others, const Progress& progress);

} // namespace plateau
