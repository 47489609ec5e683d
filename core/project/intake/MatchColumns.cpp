#include "core/project/intake/MatchColumns.h"

#include "core/data/Cells.h"
#include "core/data/References.h"
#include "core/features/CategoryEncoder.h"
#include "core/io/Warnings.h"
#include "core/io/images/Pictures.h"
#include "core/io/libsvm/Libsvm.h"
#include "core/io/references/ReferenceTables.h"
#include "core/io/table/Layouts.h"
#include "core/labels/Items.h"

#include <QDir>
#include <QFileInfo>

#include <algorithm>
#include <map>
#include <set>

namespace plateau {
namespace {

/// The one column of the source that has the name in another case, and is no wanted column itself.
std::optional<std::size_t> namedInOtherCase(std::span<const Column> present, std::span<const Column> wanted,
                                            const std::string& name)
{
    const QString sought = QString::fromStdString(name);
    std::vector<std::size_t> found;
    for (std::size_t at = 0; at < present.size(); ++at) {
        if (sought.compare(QString::fromStdString(present[at].name), Qt::CaseInsensitive) == 0 &&
            std::ranges::find(wanted, present[at].name, &Column::name) == wanted.end())
            found.push_back(at);
    }
    return found.size() == 1 ? std::optional(found.front()) : std::nullopt;
}

/// For each wanted column, its position in the source, if it has one.
std::vector<std::optional<std::size_t>> findColumns(const Source& source, std::span<const Column> wanted)
{
    const std::vector<Column>& present = source.table.columns;
    const std::vector<std::size_t> label = columnsWith(present, Role::Label);
    std::multimap<std::string_view, std::size_t> unused;
    for (std::size_t position = 0; position < present.size(); ++position)
        unused.emplace(present[position].name, position);

    // Databases have their own names for the fields of a reference.
    const bool areReferences = referenceColumn(wanted, "abstract").has_value();
    const std::vector<std::string> presentTags =
        areReferences ? risTagsOf(present) : std::vector<std::string>();
    const std::vector<std::string> wantedTags =
        areReferences ? risTagsOf(wanted) : std::vector<std::string>();
    std::vector<std::optional<std::size_t>> positions;
    for (const Column& column : wanted) {
        std::optional<std::size_t>& position = positions.emplace_back();
        if (const auto named = unused.lower_bound(column.name);
            named != unused.end() && named->first == column.name) {
            position = named->second;
            unused.erase(named);
        }
        if (!position)
            position = namedInOtherCase(present, wanted, column.name);
        if (!position && !presentTags.empty()) {
            if (const auto same = std::ranges::find(presentTags, wantedTags[positions.size() - 1]);
                same != presentTags.end() && std::ranges::count(wantedTags, *same) == 1)
                position = std::size_t(same - presentTags.begin());
        }
        // One tag may mean different things to two databases.
        if (position && areReferences && presentTags[*position] != wantedTags[positions.size() - 1] &&
            isRisTag(column.name))
            position.reset();
        if (column.role == Role::Label && !label.empty())
            position = label.front();
        if (!position && isFeature(column.role))
            throw Error("{} has no column \"{}\", which the model needs. Give it the same columns as the "
                        "project's data.",
                        source.path.toStdString(), column.name);
    }
    return positions;
}

/// What a Record calls each field of the source's references; empty for those that have a place in
/// `positions`.
std::vector<std::string> unmatchedTags(const Source& source,
                                       std::span<const std::optional<std::size_t>> positions)
{
    std::vector<std::string> all = risTagsOf(source.table.columns);
    std::vector<std::string> tags(all.size());
    for (const std::size_t at : identifyingColumns(source.table.columns)) {
        if (all[at] == otherFieldsName ||
            (std::ranges::count(positions, std::optional(at)) == 0 && all[at] != "note"))
            tags[at] = all[at];
    }
    return tags;
}

std::string withDecimalMark(std::string_view cell, const Column& from, const Column& to)
{
    const std::optional<double> number = parseNumber(cell, from.decimalComma);
    if (!number)
        return std::string(cell);
    std::string text = fmt::format("{}", *number);
    if (to.decimalComma)
        std::ranges::replace(text, '.', ',');
    return text;
}

} // namespace

Table matchColumns(const Source& source, std::span<const Column> columns, const QString& imageFolder)
{
    if (std::optional<Table> sparse = matchLibsvm(source, columns))
        return std::move(*sparse);
    const std::vector<std::optional<std::size_t>> positions = findColumns(source, columns);
    const QString ownFolder = imageFolderOf(source);
    const QDir projectFolder(imageFolder);

    const std::optional<std::size_t> otherFields = columnNamed(columns, otherFieldsName);
    const std::vector<std::string> otherTags =
        otherFields ? unmatchedTags(source, positions) : std::vector<std::string>();

    Table table;
    table.columns.assign(columns.begin(), columns.end());
    table.embeddings = source.table.embeddings;
    std::vector<std::string> cells(columns.size());
    forEachRow(source.table, [&](std::size_t, std::span<std::string_view> read) {
        for (std::size_t at = 0; at < columns.size(); ++at) {
            if (!positions[at])
                continue;
            const Column& from = source.table.columns[*positions[at]];
            cells[at] = read[*positions[at]];
            if (columns[at].role == Role::Numeric && from.decimalComma != columns[at].decimalComma) {
                cells[at] = withDecimalMark(cells[at], from, columns[at]);
            } else if (columns[at].role == Role::Image && !trimmed(cells[at]).empty()) {
                QString file = picturePath(ownFolder, cells[at]);
                // An export names its pictures as the project does, wherever it was saved.
                if (const QString ours = picturePath(imageFolder, cells[at]);
                    !QFileInfo::exists(file) && QFileInfo::exists(ours))
                    file = ours;
                cells[at] = projectFolder.relativeFilePath(file).toStdString();
            }
        }
        if (otherFields) {
            std::string& lines = cells[*otherFields];
            lines.clear();
            for (const auto& [tag, value] : recordOfRow(otherTags, read))
                lines += fmt::format("{}{}: {}", lines.empty() ? "" : "\n", tag, value);
        }
        table.append(cells);
    });
    return table;
}

std::vector<std::string> unfamiliarColumns(const Table& known, const Table& rows, const QString& path)
{
    constexpr std::size_t mostCells = 500'000;
    const auto columnsOf = [&](const Table& table) {
        std::vector<std::vector<std::string_view>> columns(table.columns.size());
        std::vector<std::string_view> cells;
        for (const std::size_t row : spreadRows(table.rowCount(), mostCells / columns.size() + 1)) {
            table.split(row, cells);
            for (std::size_t at = 0; at < columns.size(); ++at)
                columns[at].push_back(cells[at]);
        }
        return columns;
    };
    const auto before = columnsOf(known);
    const auto now = columnsOf(rows);
    std::vector<std::string> warnings;
    for (std::size_t at = 0; at < before.size() && known.embeddings.width == 0; ++at) {
        const Column& column = known.columns[at];
        if (column.role != Role::Numeric && column.role != Role::Categorical)
            continue;
        std::set<std::string> values;
        for (std::size_t row = 0; column.role == Role::Categorical && row < before[at].size(); ++row)
            values.insert(categoryKey(before[at][row]));
        const auto isLost = [&](std::string_view cell) {
            return column.role == Role::Numeric ? !parseMeasure(cell, column.decimalComma)
                                                : !values.contains(categoryKey(cell));
        };
        const auto share = [&](const std::vector<std::string_view>& cells) {
            return double(std::ranges::count_if(cells, isLost)) / double(cells.size());
        };
        // A column of many values has new ones in any new rows.
        if (share(now[at]) - share(before[at]) >= 0.2 + double(values.size()) / double(before[at].size()))
            warnings.push_back(
                fmt::format("In {}, {:.0f}% of the column {} is {}, such as {}. The model can make nothing "
                            "of those cells: write them as in the project's data.",
                            path.toStdString(), 100 * share(now[at]), excerpt(column.name),
                            column.role == Role::Numeric ? "no number" : "new values",
                            excerpt(*std::ranges::find_if(now[at], isLost))));
    }
    return warnings;
}

} // namespace plateau
