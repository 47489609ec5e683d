#pragma once

#include "core/io/Formats.h"

namespace plateau {

inline constexpr std::string_view archiveFormat = "archive";

/// ZIP, tar and 7z, and a single file that bzip2, xz or Zstandard compressed.
[[nodiscard]] Match sniffArchive(const Probe& probe);

/// Unpacks it, and reads it as its only data file or else as a folder. The source gets the format of that.
void readArchive(Source& source, const ReadOptions& options, const Progress& progress);

[[nodiscard]] Match sniffTableFolder(const Probe& probe);

/// Data files with the same columns are one table, as the parts of a data set are. Of unlike ones, the user
/// chooses one as a sheet. The source gets the format of the first.
void readTableFolder(Source& source, const ReadOptions& options, const Progress& progress);

/// Whether a file, by its name, only goes with the data, as a README does.
[[nodiscard]] bool isAboutData(const QString& name);

[[nodiscard]] bool namesPictures(const Table& table);

/// Those of a folder's files that are tables by their names, and do not just explain the data.
[[nodiscard]] QStringList tableFilesAmong(QStringList names);

} // namespace plateau
