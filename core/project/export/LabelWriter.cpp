#include "core/project/export/LabelWriter.h"

#include "core/project/export/ExportParts.h"

#include <QDateTime>

namespace plateau {

LabelWriter::LabelWriter(Output& output, const ExportOptions& options, const std::string& confidenceName)
    : m_output(output)
    , m_options(options.write)
{
    std::vector<Column>& columns = output.table.columns;
    const std::vector<std::size_t> given = columnsWith(columns, Role::Label);
    m_labelAt = given.empty() ? addExportColumn(columns, "label", Role::Label) : given.front();
    if (options.predictions)
        addPredictionColumns(output);
    if (options.predictions && !confidenceName.empty()) {
        columns.pop_back();
        output.confidenceColumn = addExportColumn(columns, confidenceName, Role::Ignored);
    }
    if (options.annotator)
        output.annotatorColumn = addExportColumn(columns, "annotator", Role::Ignored);
    if (options.time)
        output.timeColumn = addExportColumn(columns, "labeled_at", Role::Ignored);
}

void LabelWriter::add(ItemId item, std::span<std::string_view> cells, const Answer& answer)
{
    // The imported cell is always replaced: the project may have been made without its labels.
    cells[m_labelAt] = answer.label ? std::string_view(*answer.label) : "";
    if (m_output.answeredColumn)
        cells[*m_output.answeredColumn] = answer.label ? "yes" : "";
    m_summary.labeled += answer.label && !answer.isModels ? 1 : 0;
    m_summary.predicted += answer.isModels && !m_output.predictionColumn ? 1 : 0;
    if (answer.prediction && m_output.predictionColumn) {
        cells[*m_output.predictionColumn] = *answer.prediction;
        cells[*m_output.confidenceColumn] = answer.confidence;
        ++m_summary.predicted;
    }
    if (answer.event && m_output.annotatorColumn)
        cells[*m_output.annotatorColumn] = answer.event->annotator;
    std::string time;
    if (answer.event && m_output.timeColumn)
        cells[*m_output.timeColumn] = time =
            QDateTime::fromMSecsSinceEpoch(answer.event->time).toUTC().toString(Qt::ISODate).toStdString();
    m_output.table.append(std::span<const std::string_view>(cells));
    m_output.items.push_back(item);
}

ExportSummary LabelWriter::write(const QString& path, const Progress& progress,
                                 const std::vector<std::string>& warnings)
{
    m_summary.rows = m_output.table.rowCount();
    m_summary.warnings = writeOutput(path, m_output, m_options, progress);
    m_summary.warnings.insert(m_summary.warnings.end(), warnings.begin(), warnings.end());
    if (m_summary.rows == 0)
        m_summary.warnings.emplace_back("No item has a label yet, so the export has no rows.");
    return m_summary;
}

} // namespace plateau
