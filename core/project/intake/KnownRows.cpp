#include "core/project/intake/KnownRows.h"

#include "core/data/Cells.h"
#include "core/io/table/ColumnNames.h"

#include <QDir>
#include <fmt/format.h>

#include <unordered_map>
#include <unordered_set>

namespace plateau {
namespace {

/// The first column that is named like an id, and in which no two different items have the same value.
std::optional<std::size_t> idColumnOf(const Table& items, const Labels& labels)
{
    for (const std::size_t column : columnsWith(items.columns, Role::Ignored)) {
        std::unordered_set<std::string_view> seen;
        bool isId = isIdName(items.columns[column].name);
        for (ItemId item = 0; isId && item < ItemId(items.rowCount()); ++item) {
            const std::string_view id = trimmed(items.cell(item, column));
            if (!id.empty() && labels.isPresent(item) && labels.items().originals[item] == item)
                isId = seen.insert(id).second;
        }
        if (isId)
            return column;
    }
    return std::nullopt;
}

std::string comparableCell(std::string_view cell, const Column& column)
{
    if (column.role == Role::Image)
        return QDir::cleanPath(QString::fromUtf8(trimmed(cell))).toStdString();
    if (const auto number =
            column.role == Role::Numeric ? parseNumber(cell, column.decimalComma) : std::nullopt)
        return fmt::format("{}", *number);
    std::string text(trimmed(cell));
    std::erase(text, '\r');
    return text;
}

} // namespace

KnownRows findKnownRows(const Table& items, const Labels& labels, const Table& rows)
{
    const std::vector<std::size_t> compared = identifyingColumns(items.columns);
    const std::optional<std::size_t> idColumn = idColumnOf(items, labels);
    const auto idOf = [&](const Table& table, std::size_t row) {
        return idColumn ? trimmed(table.cell(row, *idColumn)) : std::string_view();
    };
    std::vector<std::string_view> cells;
    const auto keyOf = [&](const Table& table, std::size_t row) {
        const std::span<const float> vector = table.embeddings.row(row);
        std::string key(reinterpret_cast<const char*>(vector.data()), vector.size_bytes());
        const std::string_view id = idOf(table, row);
        key += id;
        table.split(row, cells);
        for (const std::size_t at : compared) {
            if (id.empty() || items.columns[at].role != Role::Ignored)
                key.append(1, Table::separator).append(comparableCell(cells[at], items.columns[at]));
        }
        return key;
    };

    // The first of equal rows comes last, where it is taken first.
    std::unordered_map<std::string, std::vector<std::size_t>> unpaired;
    for (std::size_t row = rows.rowCount(); row-- > 0;)
        unpaired[keyOf(rows, row)].push_back(row);
    KnownRows known{.items = std::vector<ItemId>(rows.rowCount(), -1)};
    std::unordered_set<std::string_view> otherIds;
    for (ItemId item = 0; item < ItemId(items.rowCount()); ++item) {
        if (!labels.isPresent(item))
            continue;
        if (const auto same = unpaired.find(keyOf(items, item));
            same != unpaired.end() && !same->second.empty()) {
            known.items[same->second.back()] = item;
            same->second.pop_back();
        } else if (const std::string_view id = idOf(items, item); !id.empty()) {
            otherIds.insert(id);
        }
    }
    for (std::size_t row = 0; row < rows.rowCount(); ++row)
        known.reusedIds += known.items[row] < 0 && otherIds.contains(idOf(rows, row)) ? 1 : 0;
    return known;
}

} // namespace plateau
