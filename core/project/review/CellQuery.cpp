#include "core/project/review/CellQuery.h"

#include "core/data/Cells.h"
#include "core/project/file/Database.h"
#include "core/project/file/Store.h"

#include <QRegularExpression>

#include <algorithm>
#include <variant>

namespace plateau {

namespace {

void visitColumn(const Snapshot& snapshot, std::size_t column,
                 const std::function<void(ItemId, std::string_view)>& visit, const Progress& progress)
{
    const auto pick = [&](ItemId item, std::string_view packed) {
        for (std::size_t skipped = 0; skipped < column; ++skipped)
            takeUntil(packed, Table::separator);
        visit(item, trimmed(takeUntil(packed, Table::separator)));
    };
    visitItems(openReader(snapshot), snapshot, pick, progress);
}

std::function<bool(std::string_view)> cellTest(const QString& condition, bool decimalComma)
{
    const QRegularExpressionMatch parts =
        QRegularExpression(R"(^\s*([<>]?=?)\s*(.*?)(?:\s*\.\.\s*(.+?))?\s*$)").match(condition);
    const auto typed = [&](int part) {
        return parseNumber(parts.captured(part).replace(',', '.').toStdString());
    };
    const QString sign = parts.captured(1);
    if (const std::optional<double> first = typed(2)) {
        return [=, last = typed(3)](std::string_view cell) {
            const std::optional<double> value = parseNumber(cell, decimalComma);
            if (!value || last)
                return value && value >= first && value <= last;
            return value == first ? sign != "<" && sign != ">" : sign.startsWith(value < first ? '<' : '>');
        };
    }
    const QString wanted = condition.trimmed().mid(sign == "=" ? 1 : 0).trimmed();
    return [=](std::string_view cell) {
        const QString text = QString::fromUtf8(cell);
        return sign == "=" ? text.compare(wanted, Qt::CaseInsensitive) == 0
                           : text.contains(wanted, Qt::CaseInsensitive);
    };
}

} // namespace

std::vector<ItemId> itemsWhere(const Snapshot& snapshot, std::size_t column, const QString& condition,
                               const Progress& progress)
{
    const auto meets = cellTest(condition, snapshot.columns.at(column).decimalComma);
    std::vector<ItemId> items;
    const auto look = [&](ItemId item, std::string_view cell) {
        if (meets(cell))
            items.push_back(item);
    };
    visitColumn(snapshot, column, look, progress);
    return items;
}

void sortByCell(const Snapshot& snapshot, std::size_t column, bool descending, std::vector<ItemId>& items,
                const Progress& progress)
{
    constexpr std::size_t bytesCompared = 60;
    using Key = std::variant<double, QString>;
    std::vector<Key> keys(snapshot.log.labels().items().count());
    const auto note = [&](ItemId item, std::string_view cell) {
        const std::optional<double> number = parseNumber(cell, snapshot.columns.at(column).decimalComma);
        keys[item] = number ? Key(*number) : QString::fromUtf8(cell.substr(0, bytesCompared)).toCaseFolded();
    };
    visitColumn(snapshot, column, note, progress);
    const auto empty =
        std::ranges::stable_partition(items, [&](ItemId item) { return keys[item] != Key(QString()); });
    std::stable_sort(items.begin(), empty.begin(),
                     [&](ItemId a, ItemId b) { return descending ? keys[b] < keys[a] : keys[a] < keys[b]; });
}

} // namespace plateau
