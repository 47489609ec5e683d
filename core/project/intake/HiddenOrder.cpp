#include "core/project/intake/HiddenOrder.h"

#include <QCryptographicHash>

#include <algorithm>
#include <iterator>

namespace plateau {

std::optional<Source> inHiddenOrder(const Source& source)
{
    const Table& table = source.table;
    if (!source.format.ends_with("folder") || columnsWith(table.columns, Role::Label).empty())
        return std::nullopt;
    // By the files' paths and not by the seed, as a share has the seed but no path that tells a label.
    std::vector<std::pair<QByteArray, std::size_t>> lots;
    lots.reserve(table.rowCount());
    for (std::size_t row = 0; row < table.rowCount(); ++row)
        lots.emplace_back(QCryptographicHash::hash(table.cell(row, 0), QCryptographicHash::Sha256), row);
    if (std::ranges::is_sorted(lots))
        return std::nullopt;
    std::ranges::sort(lots);

    Source mixed{.path = source.path,
                 .format = source.format,
                 .hasClassFolders = source.hasClassFolders,
                 .hasLabelSets = source.hasLabelSets,
                 .unpacked = source.unpacked};
    mixed.table.columns = table.columns;
    mixed.table.embeddings.width = table.embeddings.width;
    for (const auto& [lot, row] : lots) {
        mixed.table.appendPacked(table.packed(row));
        std::ranges::copy(table.embeddings.row(row), std::back_inserter(mixed.table.embeddings.values));
    }
    return mixed;
}

} // namespace plateau
