#pragma once

#include "core/io/files/ZipPackage.h"

namespace plateau {

/// The content of an OpenDocument package. @throws Error, also if it has a password.
[[nodiscard]] XmlWalk openDocumentContent(ZipPackage& package);

/// The paragraphs in the current element, one on each line, without comments, notes and deleted text.
[[nodiscard]] QString openDocumentText(XmlWalk& xml, SizeBudget& budget);

} // namespace plateau
