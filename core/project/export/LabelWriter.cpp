#include "core/project/export/LabelWriter.h"

#include "core/data/Cells.h"
#include "core/data/GivenLabels.h"
#include "core/data/LabelLists.h"
#include "core/data/NumberLabels.h"
#include "core/io/Formats.h"
#include "core/io/exported/ReadBack.h"
#include "core/io/images/ImageFolder.h"
#include "core/io/table/ColumnNames.h"
#include "core/io/table/LabelCheck.h"
#include "core/io/table/Layouts.h"
#include "core/project/export/ExportParts.h"

#include <QDateTime>
#include <QDir>
#include <functional>

#include <algorithm>
#include <map>
#include <set>

namespace plateau {

LabelWriter::LabelWriter(Output& output, const QString& path, const ExportOptions& options,
                         const std::string& confidenceName)
    : m_output(output)
    , m_path(path)
    , m_options(options.write)
    , m_format(outputFormat(path, options.write.format).name)
    , m_isNarrowed(!options.onlyClass.empty() || options.onlyItems)
{
    std::vector<Column>& columns = output.table.columns;
    const std::vector<std::size_t> given = columnsWith(columns, Role::Label);
    m_labelAt = given.empty() ? addExportColumn(columns, "label", Role::Label) : given.front();
    if (const auto earlier = exportedColumn(columns, unknownColumnName);
        earlier && output.answeredColumn && columns[*earlier].role == Role::Ignored)
        output.unknownColumn = earlier;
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
    // Every line of a LIBSVM file starts with a label, and nothing can say that no person gave it.
    if (m_format == "libsvm" && (!answer.label || answer.by != byPerson)) {
        ++m_leftOut;
        return;
    }
    const std::string_view label = answer.label ? std::string_view(*answer.label) : "";
    const std::string_view original = std::exchange(cells[m_labelAt], label);
    m_losesData = m_losesData || (!answer.replacesLabel && !trimmed(original).empty() && original != label);
    m_rows.push_back({answer.label ? answer.by : "", std::string(original), answer.unknown});
    if (m_output.answeredColumn) {
        cells[*m_output.answeredColumn] = answer.label ? "yes" : "";
        m_joinsClasses = m_joinsClasses || splitLabels(label, ';').size() > 1;
    }
    if (m_output.unknownColumn)
        cells[*m_output.unknownColumn] = answer.unknown;
    m_summary.labeled += answer.label && answer.by != byModel ? 1 : 0;
    m_summary.predicted += answer.by == byModel && !m_output.predictionColumn ? 1 : 0;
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

std::string LabelWriter::hiddenLabelName() const
{
    std::vector<Column> columns = m_output.table.columns;
    if (m_format == "jsonl" || m_format == imageFolderFormat || m_format == classFoldersFormat) {
        // These call the label column "label", and rename any other of that name.
        for (Column& column : columns)
            column.name = column.role == Role::Label ? "label" : column.name == "label" ? "" : column.name;
        std::ranges::stable_partition(columns,
                                      [](const Column& column) { return column.role != Role::Label; });
    } else if (m_format != "csv" && m_format != "tsv" && m_format != "xlsx" && m_format != "parquet") {
        return {}; // The format has a place of its own for labels.
    }
    const std::size_t at = columnsWith(columns, Role::Label).front();
    // A column y may be taken for a coordinate.
    return likeliestLabelColumn(columns) != at || plainName(columns[at].name) == "y" ? columns[at].name : "";
}

std::string_view LabelWriter::labelKind() const
{
    Source read{.format = std::string(m_format)};
    read.table.columns = {{"label", Role::Label, labelColumn().decimalComma}};
    for (std::size_t row = 0; row < m_rows.size(); ++row) {
        if (m_rows[row].by == byPerson)
            read.table.appendPacked(m_output.table.cell(row, m_labelAt));
    }
    // The data may be an earlier export, which has the column already.
    const std::string_view stated = statedLabelKind(m_output.table);
    if (const std::string_view kind = m_output.classes.empty() ? kindNumber : kindClass; !stated.empty())
        return stated == kind ? "" : kind;
    if (m_output.classes.empty())
        return read.table.rowCount() > 0 && !looksContinuous(read.table) ? kindNumber : "";
    std::set<std::string> keys;
    const auto isTwin = [&](const std::string& name) { return !keys.insert(classKey(name)).second; };
    const bool misleads = std::ranges::any_of(m_output.classes, isTwin) || looksContinuous(read.table) ||
                          !findPlaceholders(read, {}).empty();
    return misleads ? kindClass : "";
}

std::string LabelWriter::wayToPictures() const
{
    if (columnsWith(m_output.table.columns, Role::Image).empty() || m_format == imageFolderFormat ||
        m_format == classFoldersFormat)
        return {};
    // Label Studio's paths start with the name of the pictures' folder.
    const QString start = QDir::cleanPath(m_output.imageFolder + (m_format == "labelstudio" ? "/.." : ""));
    const QString way = QDir(QFileInfo(m_path).dir().canonicalPath()).relativeFilePath(start);
    return way == "." ? std::string() : way.toStdString();
}

void LabelWriter::addExplainingColumns(bool namesEverySource)
{
    std::vector<Column>& columns = m_output.table.columns;
    const bool hasCopies = std::ranges::count(m_rows, byDuplicate, &Row::by) > 0;
    const bool hasUnknown = !std::ranges::all_of(m_rows, &std::string::empty, &Row::unknown);
    const std::map<std::string_view, std::string> facts{{labelPointerName, hiddenLabelName()},
                                                        {labelKindColumnName, std::string(labelKind())},
                                                        {imageFolderColumnName, wayToPictures()}};
    std::vector<std::function<std::string_view(const Row&)>> added;
    const auto add = [&](std::string_view stem, const auto& cellOf) {
        added.emplace_back(cellOf);
        return addExportColumn(columns, std::string(stem), Role::Ignored);
    };
    // Unless some label joins classes, only this column shows a reader that a label could.
    if (m_output.answeredColumn && !m_output.unknownColumn && (hasUnknown || !m_joinsClasses))
        m_output.unknownColumn = add(unknownColumnName, &Row::unknown);
    if (m_losesData)
        add(originalColumnName, &Row::original);
    for (const auto& fact : facts) {
        if (!fact.second.empty())
            add(fact.first, [&fact](const Row&) { return std::string_view(fact.second); });
    }
    // A reader would take the data's own column of that name for ours.
    if (namesEverySource || hasCopies || exportedColumn(columns, labeledByColumnName))
        m_output.labeledByColumn = add(labeledByColumnName, &Row::by);
    if (added.empty())
        return;
    rewriteRows(m_output.table, [&](std::size_t row, std::vector<std::string>& cells) {
        for (std::size_t at = 0; at < added.size(); ++at)
            cells[cells.size() - added.size() + at] = added[at](m_rows[row]);
        return true;
    });
}

ExportSummary LabelWriter::write(const Progress& progress, const std::vector<std::string>& warnings,
                                 bool namesEverySource)
{
    if (m_format != "libsvm")
        addExplainingColumns(namesEverySource);
    m_summary.rows = m_output.table.rowCount();
    m_summary.warnings = writeOutput(m_path, m_output, m_options, progress);
    m_summary.warnings.insert(m_summary.warnings.end(), warnings.begin(), warnings.end());
    if (m_leftOut > 0)
        m_summary.warnings.push_back(
            fmt::format("LIBSVM cannot say that a label is missing, copied from a duplicate or predicted, so "
                        "such items are left out: {}. To keep them, export as CSV or ARFF.",
                        m_leftOut));
    if (m_summary.rows == 0)
        m_summary.warnings.emplace_back(
            m_isNarrowed ? "No item is of the kind that was chosen, so the export has no rows."
                         : "No item has a label yet, so the export has no rows.");
    return m_summary;
}

} // namespace plateau
