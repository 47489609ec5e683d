#include "core/io/table/LabelCheck.h"

#include "core/data/Cells.h"
#include "core/io/Warnings.h"

#include <algorithm>
#include <unordered_set>

namespace plateau {

void checkLabelSpellings(Source& source)
{
    constexpr std::size_t mostRows = 100'000;
    constexpr std::size_t mostWarnings = 10;
    const Table& table = source.table;
    const std::vector<std::size_t> columns = columnsWith(table.columns, Role::Label);
    if (columns.empty())
        return;

    std::unordered_set<std::string_view> seen;
    std::map<QString, std::string_view> spellings;
    std::size_t warnings = 0;
    for (std::size_t row = 0; row < std::min(table.rowCount(), mostRows) && warnings < mostWarnings; ++row) {
        const std::string_view label = trimmed(table.cell(row, columns.front()));
        if (label.empty() || !seen.insert(label).second)
            continue;
        QString key = QString::fromStdString(std::string(label))
                          .normalized(QString::NormalizationForm_KC)
                          .toCaseFolded();
        if (key.endsWith('.'))
            key.chop(1);
        if (const auto [first, isNew] = spellings.emplace(key, label); !isNew) {
            ++warnings;
            source.warnings.push_back({0, fmt::format("The label {} of item {} is spelled almost like {}, "
                                                      "but is a class of its own. If they are one "
                                                      "class, spell them alike in the file.",
                                                      excerpt(label), row + 1, excerpt(first->second))});
        }
    }
}

} // namespace plateau
