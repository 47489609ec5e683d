#include "core/project/intake/UnknownClasses.h"

#include "core/data/LabelLists.h"
#include "core/io/exported/ExportColumns.h"
#include "core/io/exported/ReadBack.h"

#include <algorithm>

namespace plateau {
namespace {

std::vector<std::string> unknownNamesIn(const Table& table, std::size_t row)
{
    const std::optional<std::size_t> column = exportedColumn(table.columns, unknownColumnName);
    return splitLabels(column ? table.cell(row, *column) : "", ';');
}

} // namespace

ClassSet importedUnknowns(const Table& table, std::size_t row,
                          const std::function<std::optional<ClassId>(const std::string&)>& idOf)
{
    ClassSet unknown;
    for (const std::string& name : unknownNamesIn(table, row)) {
        if (const std::optional<ClassId> id = idOf(name))
            unknown.push_back(*id);
    }
    return unknown;
}

void addUnknownClasses(const Table& table, std::vector<std::string>& classes)
{
    for (std::size_t row = 0; row < table.rowCount(); ++row) {
        for (std::string& name : unknownNamesIn(table, row)) {
            if (classes.size() < classLimit && std::ranges::count(classes, name) == 0)
                classes.push_back(std::move(name));
        }
    }
}

} // namespace plateau
