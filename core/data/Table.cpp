#include "core/data/Table.h"

#include "core/base/Error.h"
#include "core/simd/Bytes.h"

#include <algorithm>
#include <array>
#include <unordered_map>

namespace plateau {
namespace {

constexpr std::array<std::string_view, 9> roleNames{"numeric", "categorical", "text",  "image",     "label",
                                                    "ignored", "vector",      "guess", "confidence"};

template <typename Cell>
std::string pack(std::span<const Cell> cells)
{
    std::size_t size = 0;
    for (const Cell& cell : cells)
        size += cell.size() + 1;
    std::string packed;
    packed.reserve(size);
    for (const Cell& cell : cells) {
        packed += cell;
        packed += Table::separator;
    }
    if (!packed.empty())
        packed.pop_back();
    return packed;
}

} // namespace

std::string_view roleName(Role role)
{
    return roleNames.at(std::size_t(role));
}

Role roleNamed(std::string_view name)
{
    const auto* found = std::ranges::find(roleNames, name);
    if (found == roleNames.end())
        throw Error("\"{}\" is not a column role.", name);
    return Role(found - roleNames.begin());
}

void Table::append(std::span<const std::string_view> cells)
{
    appendPacked(pack(cells));
}

void Table::append(std::span<const std::string> cells)
{
    appendPacked(pack(cells));
}

std::string_view Table::cell(std::size_t row, std::size_t column) const
{
    return simd::partAt(m_rows[row], separator, column);
}

void Table::split(std::size_t row, std::vector<std::string_view>& cells) const
{
    cells.resize(columns.size());
    simd::splitBytes(m_rows[row], separator, cells);
}

std::vector<std::string> Table::row(std::size_t row) const
{
    std::vector<std::string_view> cells;
    split(row, cells);
    return {cells.begin(), cells.end()};
}

DistinctCells distinctCells(const Table& table, std::size_t column)
{
    DistinctCells cells;
    cells.rows.reserve(table.rowCount());
    std::unordered_map<std::string_view, int> positions;
    for (std::size_t row = 0; row < table.rowCount(); ++row) {
        const auto [entry, isNew] = positions.try_emplace(table.cell(row, column), int(positions.size()));
        if (isNew) {
            cells.values.push_back(entry->first);
            cells.counts.push_back(0);
        }
        ++cells.counts[entry->second];
        cells.rows.push_back(entry->second);
    }
    return cells;
}

std::vector<std::size_t> columnsWith(std::span<const Column> columns, Role role)
{
    std::vector<std::size_t> positions;
    for (std::size_t position = 0; position < columns.size(); ++position) {
        if (columns[position].role == role)
            positions.push_back(position);
    }
    return positions;
}

bool hasTextOrPicture(std::span<const Column> columns)
{
    return std::ranges::any_of(
        columns, [](Role role) { return role == Role::Text || role == Role::Image; }, &Column::role);
}

} // namespace plateau
