#include "core/project/export/ExportParts.h"

#include "core/base/Error.h"
#include "core/base/Parallel.h"
#include "core/data/LabelLists.h"
#include "core/goals/Goal.h"
#include "core/io/exported/ExportColumns.h"
#include "core/io/system/System.h"
#include "core/project/file/ProjectFile.h"
#include "core/project/file/Store.h"
#include "core/task/TaskTraits.h"

#include <QFileInfo>

#include <algorithm>

namespace plateau {

namespace {

void refuseTarget(const QString& path, const QString& kept, std::string_view what)
{
    if (isSameFile(path, kept))
        throw Error("{} is {}, which an export never replaces. Choose another name.", path.toStdString(),
                    what);
}

/// The texts and the metadata of a folder that was imported. An earlier export there may be replaced.
void refuseFileIn(const QString& path, const QString& folder)
{
    const QFileInfo file(path);
    const bool isData = file.baseName() == "metadata" ||
                        QStringList{"txt", "text", "md"}.contains(file.suffix(), Qt::CaseInsensitive);
    if (isData && QFileInfo(folder).isDir() &&
        file.canonicalFilePath().startsWith(QFileInfo(folder).canonicalFilePath() + '/'))
        throw Error(
            "{} is in a folder that was imported, and an export never replaces it. Choose another name.",
            path.toStdString());
}

} // namespace

void checkExportTarget(const QString& project, const QString& source, const QString& path)
{
    refuseTarget(path, project, "the project itself");
    refuseTarget(path, source, "the file that was imported");
    refuseFileIn(path, source);
}

void checkExportTarget(const Snapshot& snapshot, const QString& path, const QString& input)
{
    checkExportTarget(snapshot.path, snapshot.sourcePath, path);
    refuseTarget(path, snapshot.testPath, "the project's test file");
    const std::size_t additions = snapshot.log.labels().items().additions.size();
    for (std::size_t number = 1; number <= additions; ++number) {
        const QString added = readPath(openReader(snapshot), fmt::format("added_{}", number));
        refuseTarget(path, added, "a file that was added to the project");
        refuseFileIn(path, added);
    }
    refuseTarget(path, input, "the file that is being read");
}

std::size_t addExportColumn(std::vector<Column>& columns, const std::string& stem, Role role)
{
    std::string name = stem;
    const auto clashes = [&](const Column& column) {
        return QString::fromStdString(column.name).trimmed().toLower() ==
               QString::fromStdString(name).toLower();
    };
    for (int number = 2; std::ranges::any_of(columns, clashes); ++number)
        name = fmt::format("{}_{}", stem, number);
    columns.push_back({name, role, false, columns.empty() ? char(0) : columns.front().labelSeparator});
    return columns.size() - 1;
}

std::string labelCell(const Labels& labels, const Label& label, const Column& labelColumn)
{
    std::vector<std::string> names;
    for (const ClassId id : label.classes())
        names.push_back(labels.findClass(id)->name);
    if (!label.isNumber())
        return labelColumn.labelSeparator != 0 ? joinLabels(names) : names.front();
    std::string text = fmt::format("{}", label.number());
    if (labelColumn.decimalComma)
        std::ranges::replace(text, '.', ',');
    return text;
}

std::string predictedText(const Labels& labels, const Label& label, const Column& labelColumn)
{
    return labelCell(labels,
                     label.isNumber() ? Label::ofNumber(QByteArray::number(label.number(), 'g', 7).toDouble())
                                      : label,
                     labelColumn);
}

std::string confidenceText(const Labels& labels, double confidence)
{
    return labels.classes().empty() ? fmt::format("{}", QByteArray::number(confidence, 'g', 4).toDouble())
                                    : fmt::format("{:.4f}", confidence);
}

Output outputFor(const Snapshot& snapshot, std::vector<Column> columns)
{
    Output output;
    output.table.columns = std::move(columns);
    for (const LabelClass& labelClass : snapshot.log.labels().classes())
        output.classes.push_back(labelClass.name);
    // Unless the user has named it, the first of two classes would be a guess.
    const LabelClass* wanted = wantedClass(snapshot.log.labels(), snapshot.settings);
    if (wanted && (goalNamed(snapshot.settings.goal).takes("find-class") || soundsWanted(wanted->name)))
        output.relevantClass = wanted->name;
    if (traitsOf(snapshot.settings.task).hasSets) {
        for (Column& column : output.table.columns)
            column.labelSeparator = ';';
        output.answeredColumn =
            addExportColumn(output.table.columns, std::string(answeredColumnName), Role::Ignored);
    }
    output.imageFolder = snapshot.imageFolder;
    output.keptFiles = {snapshot.path, snapshot.sourcePath, snapshot.testPath};
    return output;
}

void addPredictionColumns(Output& output)
{
    output.predictionColumn = addExportColumn(output.table.columns, "predicted_label", Role::Ignored);
    // The prediction is written as the labels are.
    for (const std::size_t label : columnsWith(output.table.columns, Role::Label))
        output.table.columns[*output.predictionColumn].decimalComma =
            output.table.columns[label].decimalComma;
    output.confidenceColumn = addExportColumn(
        output.table.columns, output.classes.empty() ? "standard_deviation" : "confidence", Role::Ignored);
}

std::size_t addClassColumns(Output& output, std::string_view prefix)
{
    const std::size_t first = output.table.columns.size();
    for (const std::string& name : output.classes)
        output.numberColumns.push_back(
            addExportColumn(output.table.columns, std::string(prefix) + name, Role::Ignored));
    return first;
}

ProbabilityColumns::ProbabilityColumns(Output& output, const Model& model, const Dataset& rows)
    : m_first(addClassColumns(output, "probability_"))
    , m_values(rows.rows(), output.classes.size())
    , m_texts(output.classes.size())
{
    if (output.classes.empty())
        throw Error("Only classes have probabilities, and these labels are numbers. Leave them out.");
    parallelChunks(std::size_t(rows.rows()), Model::blockRows, [&](std::size_t first, std::size_t end) {
        const auto count = Eigen::Index(end - first);
        m_values.middleRows(Eigen::Index(first), count) =
            model.probabilities(rows, Eigen::Index(first), count);
    });
}

void ProbabilityColumns::fill(std::size_t row, std::span<std::string_view> cells)
{
    for (std::size_t at = 0; at < m_texts.size(); ++at)
        cells[m_first + at] = m_texts[at] =
            fmt::format("{:.6f}", m_values(Eigen::Index(row), Eigen::Index(at)));
}

} // namespace plateau
