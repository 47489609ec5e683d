#pragma once

#include "core/io/Formats.h"

namespace plateau {

inline constexpr std::string_view imageFolderFormat = "imagefolder";

[[nodiscard]] Match sniffImageFolder(const Probe& probe);

/// An item for each picture in a folder and below it. The column "file_name" holds its path. The other
/// columns come from Hugging Face metadata files; without those, "label" holds the subfolder, if
/// `options.folderLabels`.
void readImageFolder(Source& source, const ReadOptions& options, const Progress& progress);

/// Copies the pictures to `path`/train, beside a metadata.jsonl with the other cells. The folder appears
/// whole or not at all, and replaces only an empty folder or an earlier export to which nothing was added.
std::vector<std::string> writeImageFolder(const QString& path, const Output& output,
                                          const WriteOptions& options, const Progress& progress);

} // namespace plateau
