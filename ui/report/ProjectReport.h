#pragma once

#include <QString>

namespace plateau {

struct Snapshot;
struct Status;
class StreamProject;

/// A page that needs no other file: the result, a methods paragraph, the curves, the classes and the
/// settings. It holds no item's content. Call it on the GUI thread.
[[nodiscard]] QString reportHtml(const Snapshot& project, const Status& status);

[[nodiscard]] QString reportHtml(const StreamProject& project);
/// The same for a project file of either kind, which may be open elsewhere. @throws Error.
[[nodiscard]] QString reportOfFile(const QString& path);

/// Writes that page as HTML or PDF, by the extension of `path`, which is replaced atomically.
/// @throws Error.
void writeReport(const QString& html, const QString& path);

} // namespace plateau
