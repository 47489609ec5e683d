#include "core/data/NumberLabels.h"

#include "core/data/Cells.h"
#include "core/data/GivenLabels.h"
#include "core/data/Pairs.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <string>

namespace plateau {

bool looksContinuous(const Table& table)
{
    if (const std::string_view kind = statedLabelKind(table); !kind.empty())
        return kind == kindNumber;
    std::set<double> values;
    for (const std::size_t column : columnsWith(table.columns, Role::Label)) {
        for (std::size_t row = 0; row < table.rowCount(); ++row) {
            const std::string_view cell = trimmed(table.cell(row, column));
            if (const auto number = parseNumber(cell, table.columns[column].decimalComma))
                values.insert(*number);
            else if (!isMissing(cell))
                return false;
        }
    }
    if (std::ranges::any_of(values, [](double value) { return value != std::floor(value); }))
        return values.size() > 10;
    if (values.size() <= 20)
        return false;
    const double first = *values.begin();
    const bool countsUp = (first == 0 || first == 1) && *values.rbegin() - first < double(values.size());
    return !countsUp;
}

std::optional<double> parseTypedNumber(std::string_view text)
{
    std::string plain(trimmed(text));
    std::ranges::replace(plain, ',', '.');
    if (constexpr std::string_view minus = "−"; plain.starts_with(minus))
        plain.replace(0, minus.size(), 1, '-');
    const std::optional<double> number = plainNumber(plain);
    return number && std::abs(*number) <= 1e30 ? number : std::nullopt;
}

} // namespace plateau
