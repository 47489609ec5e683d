#pragma once

#include "core/io/Source.h"
#include "core/project/export/Export.h"

namespace plateau {

// Uses of the model of all the training labels. They may run on any thread, and throw Error or Cancelled.

/// Writes `source` to `path`, with the columns predicted_label and confidence added. Its columns are matched
/// to the project's by name; labels in it are passed on and play no part.
ExportSummary predictFile(const Snapshot& snapshot, const Source& source, const QString& path,
                          const WriteOptions& options = {}, const Progress& progress = {});

/// Whether the project learns from embeddings, so that new data needs them too.
[[nodiscard]] bool needsEmbeddings(const Snapshot& snapshot);

/// Says that a model cannot be exported without rows of the data. The caller adds how to allow them.
class ModelNeedsRows : public Error
{
public:
    using Error::Error;
};

enum class ModelRows { Without, With };

/// Writes the model as the JSON of docs/file-formats.md. It has no word or category that fewer than two of
/// the items have, not counting discarded ones. @throws ModelNeedsRows, unless they are allowed.
void exportModel(const Snapshot& project, const QString& path, const Progress& progress = {},
                 ModelRows rows = ModelRows::Without);

} // namespace plateau
