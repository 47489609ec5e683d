#pragma once

#include <QStringList>

namespace plateau {

struct Results;
struct ResultsChoice;
struct Snapshot;
struct Status;
class StreamProject;

/// A page that needs no other file: the result, a methods paragraph, the curves, the classes and the
/// settings. It holds no item's content. Call it on the GUI thread.
[[nodiscard]] QString reportHtml(const Snapshot& project, const Status& status);

[[nodiscard]] QString reportHtml(const StreamProject& project);
/// The same for a project file of either kind, which may be open elsewhere. @throws Error.
[[nodiscard]] QString reportOfFile(const QString& path);

/// A table alone, for pasting into a document. Its first row is the heading.
[[nodiscard]] QString tableHtml(const QList<QStringList>& rows);
/// By the extension of `path`: the table, the chart, or a page of both with the methods. The picture or
/// PDF of a search that is not split by a column is its flow diagram. @throws Error.
void writeResults(const Snapshot& project, const Results& results, const QString& path);
void writeResultsOfFile(const QString& project, const ResultsChoice& choice, const QString& path);

/// Writes that page as HTML or PDF, by the extension of `path`, which is replaced atomically.
/// @throws Error.
void writeReport(const QString& html, const QString& path);

} // namespace plateau
