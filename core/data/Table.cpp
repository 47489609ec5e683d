#include "core/data/Table.h"

#include "core/base/Error.h"
#include "core/data/Cells.h"
#include "core/simd/Bytes.h"

#include <algorithm>
#include <array>

namespace plateau {
namespace {

constexpr std::array<std::string_view, 9> roleNames{"numeric", "categorical", "text",  "image",     "label",
                                                    "ignored", "vector",      "guess", "confidence"};

template <typename Cell>
std::string pack(std::span<const Cell> cells)
{
    std::string packed;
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
    std::string_view rest = m_rows[row];
    for (std::size_t skipped = 0; skipped < column; ++skipped)
        takeUntil(rest, separator);
    return takeUntil(rest, separator);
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
