#include "core/io/table/LabelStudioTable.h"

#include "core/io/Warnings.h"
#include "core/io/table/ColumnNames.h"
#include "core/io/table/Layouts.h"

#include <QRegularExpression>

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

namespace plateau {
namespace {

/// Label Studio writes a single choice as it is, and a rating or a number as [{"rating": 4}].
std::string studioAnswerIn(std::string_view cell)
{
    static const QRegularExpression wrapped(R"re(^\[\{["'](?:rating|number)["']:\s*"?([^,"}]+)"?\}\]$)re");
    const QRegularExpressionMatch match = wrapped.match(QString::fromUtf8(cell));
    return match.hasMatch() ? match.captured(1).toStdString() : std::string(cell);
}

struct StudioColumn
{
    std::set<std::string_view> values; ///< Other than the empty cell.
    std::size_t filled = 0;
    bool isData = false;   ///< It is filled for a task that has no annotation.
    bool isRegion = false; ///< It holds other lists of objects, such as spans, which are no class.
    bool isAnswer = false; ///< It has a cell in the shape that only answers have.
};

std::vector<StudioColumn> surveyStudioColumns(const Table& table, std::size_t annotation)
{
    std::vector<StudioColumn> columns(table.columns.size());
    forEachRow(table, [&](std::size_t, std::span<std::string_view> cells) {
        for (std::size_t at = 0; at < cells.size(); ++at) {
            if (cells[at].empty())
                continue;
            StudioColumn& column = columns[at];
            column.values.insert(cells[at]);
            ++column.filled;
            column.isData = column.isData || cells[annotation].empty();
            if (cells[at].starts_with("[{"))
                (studioAnswerIn(cells[at]) == cells[at] ? column.isRegion : column.isAnswer) = true;
            column.isAnswer = column.isAnswer || cells[at].starts_with("{\"choices\"");
        }
    });
    return columns;
}

/// The surest name wins, then the shape of the cells, then the fewest values that still differ.
std::optional<std::size_t> studioAnswerColumn(const Source& source, std::span<const StudioColumn> columns)
{
    const auto doubt = [&](std::size_t at) {
        return std::tuple(labelNameRank(source.table.columns[at].name).value_or(SIZE_MAX),
                          !columns[at].isAnswer, columns[at].values.size() < 2, columns[at].values.size());
    };
    std::optional<std::size_t> best;
    for (std::size_t at = 0; at < columns.size(); ++at) {
        if (!columns[at].isData && !columns[at].isRegion && !source.declaredRoles.contains(at) &&
            !isTextName(source.table.columns[at].name) && (!best || doubt(at) < doubt(*best)))
            best = at;
    }
    return best;
}

/// For each row, what the rows of its task share. A data field called id replaces the task's own id, so the
/// data counts too. A column of few values may be a second question, on which annotators differ.
std::vector<std::string> studioTasks(const Source& source, std::span<const StudioColumn> columns,
                                     std::size_t id)
{
    const Table& table = source.table;
    std::vector<std::string> tasks(table.rowCount());
    for (std::size_t at = 0; at < columns.size(); ++at) {
        const StudioColumn& column = columns[at];
        const bool isVaried =
            isTextName(table.columns[at].name) || column.values.size() >= columns[id].values.size();
        const bool isData =
            column.isData || (column.filled == table.rowCount() && isVaried && !column.isAnswer);
        if (at != id && (!isData || source.declaredRoles.contains(at)))
            continue;
        for (std::size_t row = 0; row < tasks.size(); ++row)
            tasks[row].append(table.cell(row, at)).push_back(Table::separator);
    }
    return tasks;
}

} // namespace

void mergeStudioRows(Source& source, std::size_t idColumn, std::size_t annotationColumn)
{
    Table& table = source.table;
    const std::vector<StudioColumn> columns = surveyStudioColumns(table, annotationColumn);
    const std::optional<std::size_t> answer = studioAnswerColumn(source, columns);
    if (!answer)
        return;
    source.declaredRoles[*answer] = Role::Label;
    const std::vector<std::string> tasks = studioTasks(source, columns, idColumn);
    std::map<std::string_view, std::set<std::string>> answers;
    for (std::size_t row = 0; row < table.rowCount(); ++row) {
        std::set<std::string>& given = answers[tasks[row]];
        if (const std::string_view cell = table.cell(row, *answer); !cell.empty())
            given.insert(studioAnswerIn(cell));
    }
    std::size_t disputed = 0;
    rewriteRows(table, [&](std::size_t row, std::vector<std::string>& cells) {
        const auto task = answers.extract(tasks[row]);
        if (task.empty())
            return false;
        const bool isSeveral = cells[*answer].starts_with("{\"choices\"") && !source.hasLabelSets;
        const bool isDisputed = task.mapped().size() > 1 || isSeveral;
        source.offersLabelSets = source.offersLabelSets || isSeveral;
        disputed += isDisputed ? 1 : 0;
        cells[*answer] = isDisputed || task.mapped().empty() ? "" : *task.mapped().begin();
        return true;
    });
    warn(source,
         "This is Label Studio's table. The labels are in the column {}. Tasks with answers that differ are "
         "left for you to decide: {}.",
         excerpt(table.columns[*answer].name), disputed);
}

} // namespace plateau
