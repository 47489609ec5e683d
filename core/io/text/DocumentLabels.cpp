#include "core/io/text/DocumentLabels.h"

#include "core/io/Warnings.h"
#include "core/io/table/ColumnNames.h"

#include <QDir>
#include <QHash>

#include <algorithm>

namespace plateau {
namespace {

/// The innermost folder that is not the name of a split.
std::string subfolderLabel(const QString& relative)
{
    static const QStringList unlabeled{"unlabeled", "unlabelled", "unsup"};
    QStringList folders = relative.split('/');
    folders.removeLast();
    while (!folders.isEmpty() && isSplitName(folders.back().toStdString()))
        folders.removeLast();
    return folders.isEmpty() || unlabeled.contains(folders.back(), Qt::CaseInsensitive)
               ? std::string()
               : folders.back().toStdString();
}

/// A table may name a document by its path, by its file's name, or by that without the extension.
QMultiHash<QString, qsizetype> documentsByName(const QStringList& documents)
{
    QMultiHash<QString, qsizetype> named;
    for (qsizetype at = 0; at < documents.size(); ++at) {
        const QFileInfo file(documents[at]);
        for (const QString& name : QSet<QString>{documents[at], file.fileName(), file.completeBaseName()})
            named.insert(name, at);
    }
    return named;
}

/// Empty unless the table has labels, and a column in which most cells name a document.
std::vector<std::string> listedLabels(const Table& table, const QStringList& documents)
{
    const std::vector<std::size_t> labelColumns = columnsWith(table.columns, Role::Label);
    if (labelColumns.empty())
        return {};
    const QMultiHash<QString, qsizetype> named = documentsByName(documents);
    std::vector<std::string> best;
    std::size_t bestFit = 0;
    for (std::size_t column = 0; column < table.columns.size(); ++column) {
        std::vector<std::string> labels(std::size_t(documents.size()));
        QHash<QString, int> rowsNaming;
        std::size_t fit = 0;
        for (std::size_t row = 0; row < table.rowCount(); ++row) {
            const QString name = QString::fromUtf8(table.cell(row, column)).replace('\\', '/');
            const qsizetype meant = named.count(name);
            const bool isFirst = meant > 0 && ++rowsNaming[name] == 1;
            // The rows' own numbers may happen to be the names of files, but never have an extension.
            fit += !isFirst ? 0 : name.contains('.') ? 2 : 1;
            if (meant == 1)
                labels[std::size_t(named.value(name))] = isFirst ? table.cell(row, labelColumns.front()) : "";
        }
        // Of two columns that fit alike the later is meant, as the rows' numbers come first.
        if (2 * std::size_t(rowsNaming.size()) > table.rowCount() && fit >= bestFit) {
            best = std::move(labels);
            bestFit = fit;
        }
    }
    return best;
}

} // namespace

std::vector<std::string> documentLabels(Source& folder, const QStringList& documents, QStringList& others,
                                        const Progress& progress)
{
    static const QStringList tables{"csv", "tsv", "xlsx", "jsonl"};
    std::vector<std::string> labels;
    for (const QString& name : QStringList(others)) {
        if (name.contains('/') || !tables.contains(QFileInfo(name).suffix(), Qt::CaseInsensitive))
            continue;
        try {
            labels = listedLabels(readSource(QDir(folder.path).filePath(name), {}, {progress.stop}).table,
                                  documents);
        } catch (const Error& error) {
            warn(folder, "{} gives no labels. {}", name.toStdString(), error.what());
        }
        if (!labels.empty()) {
            warn(folder,
                 "The labels are those of {}. A document has none unless just one row names it, by a name "
                 "that no other document has.",
                 name.toStdString());
            others.removeOne(name);
            return labels;
        }
    }
    std::ranges::transform(documents, std::back_inserter(labels), subfolderLabel);
    return labels;
}

} // namespace plateau
