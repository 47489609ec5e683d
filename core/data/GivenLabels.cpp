#include "core/data/GivenLabels.h"

#include "core/data/Cells.h"

#include <algorithm>
#include <tuple>
#include <unordered_map>

namespace plateau {

GivenLabels givenLabels(const Table& table)
{
    GivenLabels given;
    given.rows.assign(table.rowCount(), -1);
    given.unlabeled = table.rowCount();
    const std::vector<std::size_t> columns = columnsWith(table.columns, Role::Label);
    if (columns.empty())
        return given;

    std::unordered_map<std::string_view, int> firstSeen;
    std::vector<std::string_view> spellings; // The shortest of each.
    for (std::size_t row = 0; row < table.rowCount(); ++row) {
        const std::string_view name = trimmed(table.cell(row, columns.front()));
        if (name.empty())
            continue;
        const auto [entry, isNew] = firstSeen.try_emplace(labelKey(name), int(firstSeen.size()));
        given.rows[row] = entry->second;
        if (isNew)
            spellings.push_back(name);
        else if (name.size() < spellings[entry->second].size())
            spellings[entry->second] = name;
    }

    std::vector<std::tuple<bool, double, std::string_view, int>> order;
    order.reserve(firstSeen.size());
    for (const auto& [key, seen] : firstSeen) {
        const std::string_view name = spellings[seen];
        const std::optional<double> number = parseNumber(name, table.columns[columns.front()].decimalComma);
        order.emplace_back(!number, number.value_or(0), name, seen);
    }
    std::ranges::sort(order);

    std::vector<int> positions(order.size());
    for (const auto& [isWord, number, name, seen] : order) {
        positions[seen] = int(given.classes.size());
        given.classes.emplace_back(name);
    }
    given.counts.resize(order.size());
    for (int& row : given.rows) {
        if (row < 0)
            continue;
        row = positions[row];
        ++given.counts[row];
        --given.unlabeled;
    }
    return given;
}

} // namespace plateau
