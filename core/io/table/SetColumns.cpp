#include "core/io/table/SetColumns.h"

#include "core/data/Cells.h"
#include "core/data/LabelLists.h"
#include "core/data/References.h"
#include "core/io/Warnings.h"
#include "core/io/exported/ExportColumns.h"
#include "core/io/exported/ReadBack.h"
#include "core/io/table/Layouts.h"

#include <algorithm>

namespace plateau {
namespace {

/// Nothing if the cell is neither.
std::optional<bool> tickIn(std::string_view cell)
{
    cell = labelKey(trimmed(cell));
    if (cell == "1" || cell == "true" || cell == "True" || cell == "TRUE")
        return true;
    if (cell == "0" || cell == "false" || cell == "False" || cell == "FALSE")
        return false;
    return std::nullopt;
}

/// The name without "label_" or the like; empty if it has no such beginning.
std::string_view classInColumnName(std::string_view name)
{
    for (const std::string_view prefix :
         {classColumnPrefix, {"label."}, {"labels."}, {"label:"}, {"cats."}, {"class_"}}) {
        if (name.starts_with(prefix))
            return name.substr(prefix.size());
    }
    return {};
}

/// The columns of 0 and 1 that may stand for classes: those named so; else all beside a text or a picture;
/// else the run of them that ends the table.
std::vector<std::size_t> tickColumns(const Table& table, std::size_t mostRows)
{
    std::vector<std::size_t> columns;
    for (std::size_t at = 0; at < table.columns.size(); ++at) {
        if (table.columns[at].role != Role::Label)
            columns.push_back(at);
    }
    std::vector<bool> isFilled(table.columns.size());
    std::vector<std::string_view> cells;
    for (std::size_t row = 0; row < std::min(table.rowCount(), mostRows) && !columns.empty(); ++row) {
        table.split(row, cells);
        std::erase_if(columns, [&](std::size_t at) { return !cells[at].empty() && !tickIn(cells[at]); });
        for (const std::size_t at : columns)
            isFilled[at] = isFilled[at] || !cells[at].empty();
    }
    const auto isUnnamed = [&](std::size_t at) { return classInColumnName(table.columns[at].name).empty(); };
    if (!std::ranges::all_of(columns, isUnnamed))
        std::erase_if(columns, isUnnamed);
    else if (!columnsWith(table.columns, Role::Text).empty() ||
             !columnsWith(table.columns, Role::Image).empty())
        std::erase_if(columns, [&](std::size_t at) { return !isFilled[at]; });
    else
        while (!columns.empty() &&
               (columns.front() == 0 || columns.front() + columns.size() != table.columns.size()))
            columns.erase(columns.begin());
    return columns;
}

void gatherTicks(Source& source, const std::vector<std::size_t>& ticks)
{
    Table& table = source.table;
    std::vector<std::string> classes;
    for (const std::size_t at : ticks) {
        const std::string& name = table.columns[at].name;
        classes.emplace_back(classInColumnName(name).empty() ? name : classInColumnName(name));
    }
    addColumn(source, "label", Role::Label);
    rewriteRows(table, [&](std::size_t, std::vector<std::string>& cells) {
        std::vector<std::string> names;
        for (std::size_t at = 0; at < ticks.size(); ++at) {
            if (tickIn(cells[ticks[at]]) == true)
                names.push_back(classes[at]);
        }
        if (std::ranges::any_of(ticks, [&](std::size_t at) { return !cells[at].empty(); }))
            cells.back() = labelList(names);
        return true;
    });
    warn(source,
         "{} columns of 0 and 1, from {} to {}, are read as classes. Give a column another role if it is "
         "none.",
         ticks.size(), excerpt(table.columns[ticks.front()].name), excerpt(table.columns[ticks.back()].name));
}

/// An empty list is the answer "none of these", unless the file says otherwise or may mean otherwise.
void settleEmptyAnswers(Source& source, std::size_t label)
{
    Table& table = source.table;
    const GivenLabels cells = givenLabels(table);
    const auto empty = std::size_t(std::ranges::find(cells.classes, emptyLabelList) - cells.classes.begin());
    // Only reading an export back sets the separator this early, and it leaves no doubt.
    const bool isDoubtful =
        table.columns[label].labelSeparator == 0 && empty < cells.classes.size() && cells.unlabeled == 0;
    // doccano lists no class for what nobody has looked at.
    const bool isDoccano = isDoubtful && columnNamed(table.columns, "Comments");
    if (isDoccano) {
        rewriteRows(table, [&](std::size_t, std::vector<std::string>& row) {
            if (row[label] == emptyLabelList)
                row[label].clear();
            return true;
        });
    } else if (isDoubtful) {
        source.doubtfulLabel = emptyLabelList;
        source.warnings.push_back({0,
                                   fmt::format("{} of the labels are [], which was read as “none of these”. "
                                               "If it means “no label yet”, mark it as unlabeled.",
                                               cells.counts[empty]),
                                   {FileOption::Unlabeled, "mark it as unlabeled"}});
    }
}

} // namespace

void gatherLabelSets(Source& source, const ReadOptions& options)
{
    Table& table = source.table;
    const bool hasLabels = !columnsWith(table.columns, Role::Label).empty();
    std::vector<std::size_t> ticks =
        source.header ? tickColumns(table, SIZE_MAX) : std::vector<std::size_t>();
    std::erase_if(ticks, [&](std::size_t at) {
        const std::string& name = table.columns[at].name;
        return options.roles.contains(at) || std::ranges::count(options.ignoredColumns, name) > 0 ||
               ((hasLabels || options.labelColumn) && classInColumnName(name).empty());
    });
    if (ticks.size() < 2)
        ticks.clear();
    for (const std::size_t at : ticks)
        table.columns[at].role = source.declaredRoles[at] = Role::Ignored;
    if (hasLabels)
        settleEmptyAnswers(source, columnsWith(table.columns, Role::Label).front());
    else if (!ticks.empty() && !options.labelColumn)
        gatherTicks(source, ticks);
    for (Column& column : table.columns)
        column.labelSeparator = options.labelSeparator != 0 ? options.labelSeparator : column.labelSeparator;
}

void noticeLabelSets(Source& source)
{
    constexpr std::size_t rowsToLookAt = 3000;
    constexpr std::size_t fewestColumns = 3;
    const Table& table = source.table;
    if (isSetExport(source)) {
        offerLabelSets(source, "The file was exported with several classes for each item.");
        return;
    }
    if (columnsWith(table.columns, Role::Label).empty()) {
        const std::vector<std::size_t> ticks = tickColumns(table, rowsToLookAt);
        if (source.header && ticks.size() >= fewestColumns && !holdsReferences(table.columns) &&
            (!columnsWith(table.columns, Role::Text).empty() ||
             !classInColumnName(table.columns[ticks.front()].name).empty()))
            offerLabelSets(
                source, fmt::format("There is no label column, but {} columns hold 0 and 1.", ticks.size()));
        return;
    }
    Table some;
    some.columns = {{"label", Role::Label}};
    const std::size_t label = columnsWith(table.columns, Role::Label).front();
    for (std::size_t row = 0; row < std::min(table.rowCount(), rowsToLookAt); ++row) {
        if (const std::string_view cell = trimmed(table.cell(row, label)); !parseNumber(cell, true))
            some.append(std::span(&cell, 1));
    }
    const GivenLabels sets = givenSets(some);
    const std::vector<std::string> cells = givenLabels(some).classes;
    const auto isQuotedList = [](const std::string& cell) {
        return isLabelList(cell) && cell.find_first_of("'\"") != std::string::npos;
    };
    if (sets.classes.size() < cells.size() || std::ranges::any_of(cells, isQuotedList))
        offerLabelSets(source, "Label cells seem to join several classes.");
}

void offerLabelSets(Source& source, std::string_view finding)
{
    if (!std::exchange(source.offersLabelSets, true))
        source.warnings.push_back(
            {0,
             fmt::format("{} If that is multilabel data, let an item have several classes.", finding),
             {FileOption::LabelSets, "let an item have several classes"}});
}

} // namespace plateau
