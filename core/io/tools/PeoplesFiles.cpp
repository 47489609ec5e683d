#include "core/io/tools/PeoplesFiles.h"

#include "core/io/exported/ReadBack.h"
#include "core/io/table/ColumnNames.h"
#include "core/io/table/Layouts.h"

#include <QHashFunctions>

#include <algorithm>
#include <unordered_map>

namespace plateau {

void nameAnnotatorsByFile(Source& source, std::span<const TablePart> parts)
{
    constexpr std::size_t mostPeople = 50;
    const Table& table = source.table;
    const auto personOf = [](const TablePart& part) {
        return part.name.left(part.name.lastIndexOf('.')).toStdString();
    };
    const std::optional<std::size_t> label = likeliestLabelColumn(table.columns);
    if (!label || parts.size() < 2 || parts.size() > mostPeople || parts.back().end != table.rowCount() ||
        columnNamed(table.columns, "annotator") || std::ranges::any_of(parts, isSplitName, personOf))
        return;
    const auto partOf = [&](std::size_t row) {
        return std::ranges::upper_bound(parts, row, {}, &TablePart::end);
    };

    std::unordered_map<std::size_t, std::size_t> firstRows; // By the hash of the data.
    std::size_t shared = 0;
    forEachRow(table, [&](std::size_t row, std::span<std::string_view> cells) {
        std::size_t hash = 0;
        for (std::size_t at = 0; at < cells.size(); ++at) {
            const auto declared = source.declaredRoles.find(at);
            if (at != label && (declared == source.declaredRoles.end() || declared->second != Role::Ignored))
                hash = qHash(QByteArrayView(cells[at]), hash + 1);
        }
        shared += partOf(firstRows.try_emplace(hash, row).first->second) != partOf(row) ? 1 : 0;
    });
    // Parts of one table share a few rows by chance.
    if (5 * shared < table.rowCount() - parts.front().end)
        return;
    addColumn(source, "annotator", Role::Ignored);
    rewriteRows(source.table, [&](std::size_t row, std::vector<std::string>& cells) {
        cells.back() = personOf(*partOf(row));
        return true;
    });
}

} // namespace plateau
