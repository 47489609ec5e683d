#include "core/project/intake/RowTargets.h"

#include "core/data/LabelLists.h"
#include "core/io/exported/ExportColumns.h"
#include "core/io/exported/ReadBack.h"
#include "core/labels/Labels.h"

#include <algorithm>

namespace plateau {
namespace {

std::vector<std::string> unknownNamesIn(const Table& table, std::size_t row, Task task)
{
    // Where an item has one class, naming it settles all the others.
    const auto column =
        traitsOf(task).hasSets ? exportedColumn(table.columns, unknownColumnName) : std::nullopt;
    return column ? splitLabels(table.cell(row, *column), ';') : std::vector<std::string>();
}

} // namespace

ReadOptions readOptionsFor(Task task)
{
    return {.labelSets = traitsOf(task).hasSets};
}

RowTargets readTargets(const Table& table, const QString& path, Task task, std::vector<std::string>& classes)
{
    const std::vector<std::size_t> columns = columnsWith(table.columns, Role::Label);
    try {
        return columns.empty() ? RowTargets(table.rowCount())
                               : traitsOf(task).read(table, columns.front(), classes);
    } catch (const Error& error) {
        throw Error("{}: {}", path.toStdString(), error.what());
    }
}

ClassSet importedUnknowns(const Table& table, std::size_t row, Task task,
                          const std::function<std::optional<ClassId>(const std::string&)>& idOf)
{
    ClassSet unknown;
    for (const std::string& name : unknownNamesIn(table, row, task)) {
        if (const std::optional<ClassId> id = idOf(name))
            unknown.push_back(*id);
    }
    return unknown;
}

void addUnknownClasses(const Table& table, Task task, std::vector<std::string>& classes)
{
    for (std::size_t row = 0; row < table.rowCount(); ++row) {
        for (std::string& name : unknownNamesIn(table, row, task)) {
            if (classes.size() < classLimit && std::ranges::count(classes, name) == 0)
                classes.push_back(std::move(name));
        }
    }
}

} // namespace plateau
