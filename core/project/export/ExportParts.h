#pragma once

#include "core/io/Output.h"
#include "core/models/Model.h"
#include "core/project/Snapshot.h"

// What the exports of labels, of predictions and of the model have in common.
namespace plateau {

/// @throws Error if `path` is the project, a file that it was made from, or `input`.
void checkExportTarget(const Snapshot& snapshot, const QString& path, const QString& input = {});
void checkExportTarget(const QString& project, const QString& source, const QString& path);

/// An Output with these columns and no rows yet.
[[nodiscard]] Output outputFor(const Snapshot& snapshot, std::vector<Column> columns);

/// Adds a column called `stem`, or stem_2 and so on if that is taken in any case of letters.
/// @return its position.
std::size_t addExportColumn(std::vector<Column>& columns, const std::string& stem, Role role);

void addPredictionColumns(Output& output);

/// Adds a column of numbers for each class. @return the position of the first.
std::size_t addClassColumns(Output& output, std::string_view prefix);

/// The columns probability_CLASS, where they are asked for.
class ProbabilityColumns
{
public:
    /// @throws Error if the labels are numbers.
    ProbabilityColumns(Output& output, const Model& model, const Dataset& rows);

    /// The cells are valid until the next call.
    void fill(std::size_t row, std::span<std::string_view> cells);

private:
    std::size_t m_first;
    DenseRows m_values;
    std::vector<std::string> m_texts;
};

[[nodiscard]] std::string labelCell(const Labels& labels, const Label& label, const Column& labelColumn);

/// The cells of the two columns that addPredictionColumns() adds. Numbers keep the digits of a float.
[[nodiscard]] std::string predictedText(const Labels& labels, const Label& label, const Column& labelColumn);
[[nodiscard]] std::string confidenceText(const Labels& labels, double confidence);

} // namespace plateau
