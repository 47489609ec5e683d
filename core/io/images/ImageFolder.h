#pragma once

#include "core/io/Formats.h"

namespace plateau {

inline constexpr std::string_view imageFolderFormat = "imagefolder";
inline constexpr std::string_view classFoldersFormat = "class-folders";

[[nodiscard]] Match sniffImageFolder(const Probe& probe);

/// Whether the file, by its name, describes the pictures beside it.
[[nodiscard]] bool isPictureMetadata(const QString& path);

/// For each path, the first folder that tells it from others; the folders of a split are no classes.
[[nodiscard]] QStringList subfolderClasses(const QStringList& paths);

/// An item for each picture in a folder and below it. The column "file_name" holds its path. The other
/// columns come from Hugging Face metadata files; without those, "label" holds the subfolder, if
/// `options.folderLabels`.
void readImageFolder(Source& source, const ReadOptions& options, const Progress& progress);

/// Copies the pictures to `path`/train, beside a metadata.jsonl with the other cells. The folder appears
/// whole or not at all, and replaces only an empty folder or an earlier export to which nothing was added.
std::vector<std::string> writeImageFolder(const QString& path, const Output& output,
                                          const WriteOptions& options, const Progress& progress);

/// The same, with a folder for each class and one called "unlabeled". A picture that the model sorted has
/// "predicted-" before its name. There is a metadata.jsonl only if the folders cannot say all.
std::vector<std::string> writeClassFolders(const QString& path, const Output& output,
                                           const WriteOptions& options, const Progress& progress);

} // namespace plateau
