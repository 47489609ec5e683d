#pragma once

#include "core/base/Ids.h"

#include <QUrl>

// Where a record's full text is. These addresses are handed to the system's viewer, and a project may come
// from anyone, so they are only ever http(s) links and PDF files.
namespace plateau {

class Project;

/// The link that `text` is, or that its DOI leads to; empty if it is neither.
[[nodiscard]] QUrl webLinkIn(const QString& text);

/// Whether the file, or the one that it links to, is named as a PDF and begins as one.
[[nodiscard]] bool isPdfFile(const QString& path);

/// The PDF that was attached, if it is still there or lies beside the project; else the link that was
/// attached; else one from the DOI or the URL of the record or a duplicate. Empty if there is none.
/// @throws Error if the project cannot be read.
[[nodiscard]] QUrl fullTextPlace(const Project& project, ItemId item);

} // namespace plateau
