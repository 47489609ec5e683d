#pragma once

#include "core/base/Ids.h"
#include "core/base/Progress.h"
#include "core/data/Table.h"

#include <QStringList>

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace plateau {

class Dataset;

/// What an export writes: original columns, one column with Role::Label, and any added columns.
struct Output
{
    Table table;
    std::vector<std::string> classes; ///< Empty if the labels are numbers to be estimated.

    /// Positions of the added columns, which come last, have Role::Ignored and are never features.
    std::optional<std::size_t> predictionColumn; ///< The model's class; empty in labeled rows.
    std::optional<std::size_t> confidenceColumn; ///< From 0 to 1; empty in labeled rows.
    std::optional<std::size_t> annotatorColumn;  ///< Empty where the label came with the data.
    std::optional<std::size_t> timeColumn;       ///< As 2024-01-02T10:00:00Z; empty there too.

    std::vector<ItemId> items; ///< For each row, its item. Empty if the rows are the items in order.
    /// The model's features, a row for each item of the project. Set only if the format cannot hold the
    /// cells.
    std::shared_ptr<const Dataset> features;

    QString imageFolder; ///< What the cells of a column with Role::Image are relative to.

    /// Files that a writer must not replace with one of its side files: the project and its sources.
    QStringList keptFiles;
    std::string
        relevantClass; ///< For tools that know only relevant and irrelevant; empty if no class is that.
    /// Only where an item may have several classes: "yes" if it has a label. The cells of labels and of
    /// predictions are then as joinLabels() writes them, and so are empty for "none of these".
    std::optional<std::size_t> answeredColumn;
    std::vector<std::size_t> numberColumns;     ///< Added columns of probabilities, or of 0 and 1.
    std::optional<std::size_t> unknownColumn;   ///< Beside `answeredColumn`; see ExportColumns.h.
    std::optional<std::size_t> labeledByColumn; ///< If there is none, a person gave every label.
    std::optional<std::size_t> rankColumn;
    /// If not 0, a CSV file gets this separator and a byte order mark, as the Excel that wrote the data
    /// needs.
    char excelDelimiter = 0;

    /// Whether the row's label, if it has one, is neither the model's nor copied from a duplicate.
    [[nodiscard]] bool isPersons(std::span<const std::string_view> cells) const;

    [[nodiscard]] bool isAdded(std::size_t column) const
    {
        return column == predictionColumn || column == confidenceColumn || column == annotatorColumn ||
               column == timeColumn || column == labeledByColumn || column == rankColumn;
    }

    /// Call before writing any file other than the one that the user named.
    /// @throws Error if `path` is one of `keptFiles`.
    void checkSideFile(const QString& path) const;
};

struct WriteOptions
{
    std::string format; ///< A name in the format table; empty to go by the file's extension.
    bool spreadsheetSafe =
        true;                   ///< In CSV and TSV, an apostrophe keeps a spreadsheet from running a formula.
    bool probabilities = false; ///< With predictions: a column for each class, called probability_CLASS.
    bool classColumns = false;  ///< For several classes an item: a 0/1 column for each, called label_CLASS.
};

/// Replaces `path` atomically: after any failure, an earlier file of that name is as it was.
/// @return warnings for the user.
/// @throws Error, Cancelled.
std::vector<std::string> writeOutput(const QString& path, const Output& output,
                                     const WriteOptions& options = {}, const Progress& progress = {});

} // namespace plateau
