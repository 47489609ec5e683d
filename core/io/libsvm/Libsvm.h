#pragma once

#include "core/io/Formats.h"

namespace plateau {

/// A file with more features than this keeps them in one Vector column, unless few of them are zero.
inline constexpr std::size_t mostSparseColumns = 2000;

/// Cells and column names keep a file's own indices, so two files match whatever base is guessed for each.
inline constexpr std::string_view featureColumnStem = "feature ";

/// The name of a Vector column records where its indices start.
[[nodiscard]] constexpr std::string_view vectorColumnName(int indexBase)
{
    return indexBase == 0 ? "features from 0" : "features";
}

[[nodiscard]] Match sniffLibsvm(const Probe& probe);

/// Also reads the side file of an export, if it is there.
void readLibsvm(Source& source, const ReadOptions& options, const Progress& progress);

/// Counts from 1 and writes no comments, as LIBLINEAR requires. Names go to a side file.
std::vector<std::string> writeLibsvm(const QString& path, const Output& output, const WriteOptions& options,
                                     const Progress& progress);

/// Whether a LIBSVM file of this table must hold the model's features, as some cell is no number.
[[nodiscard]] bool libsvmNeedsFeatures(const Table& table);

/// The rows of a LIBSVM source as `columns`, those of another LIBSVM file, which may have more features or
/// fewer, or keep them in the other form. Nothing if either is not such a file.
[[nodiscard]] std::optional<Table> matchLibsvm(const Source& source, std::span<const Column> columns);

} // namespace plateau
