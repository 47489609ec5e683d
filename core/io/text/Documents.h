#pragma once

#include "core/base/Progress.h"

#include <QString>

#include <string>

namespace plateau {

/// Whether the name ends as that of a Word, OpenDocument or PDF document.
[[nodiscard]] bool isFormattedDocument(const QString& path);

/// The text of such a document, without comments and deleted passages. Empty for a scan.
/// @throws Error, Cancelled.
[[nodiscard]] std::string formattedDocumentText(const QString& path, const Progress& progress);

} // namespace plateau
