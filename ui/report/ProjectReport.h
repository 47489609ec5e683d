#pragma once

#include <QString>

namespace plateau {

struct Snapshot;
struct Status;

/// A page that needs no other file: the result, a methods paragraph, the curves, the classes and the
/// settings. It holds no item's content. Call it on the GUI thread.
[[nodiscard]] QString reportHtml(const Snapshot& project, const Status& status);

/// Writes that page as HTML or PDF, by the extension of `path`, which is replaced atomically.
/// @throws Error.
void writeReport(const QString& html, const QString& path);

} // namespace plateau
