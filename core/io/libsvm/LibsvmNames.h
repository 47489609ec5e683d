#pragma once

#include "core/io/Source.h"

#include <QByteArray>

namespace plateau {

/// What a LIBSVM file cannot hold. It is kept beside FILE, as FILE.names.json.
struct LibsvmNames
{
    std::map<std::string, std::string> classes; ///< By the label in the file. An empty name is "unlabeled".
    std::vector<std::size_t> items;             ///< For each line, its item's number from 1.
    std::vector<std::string> features;          ///< The columns behind the first features.
    std::size_t featureCount = 0;
    QByteArray sha256; ///< Of the LIBSVM file, in hex.
};

[[nodiscard]] QString libsvmNamesPath(const QString& dataPath);

/// Nothing if there is no side file; nor, with a warning, if it is damaged or not that of `text`.
[[nodiscard]] std::optional<LibsvmNames> readLibsvmNames(Source& source, std::string_view text);

/// @throws Error if it cannot be written, or a file of another kind has its name.
void writeLibsvmNames(const QString& dataPath, const LibsvmNames& names);

} // namespace plateau
