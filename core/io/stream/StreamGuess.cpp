#include "core/io/stream/StreamGuess.h"

#include "core/data/Cells.h"
#include "core/io/csv/Csv.h"
#include "core/io/csv/StrayQuotes.h"
#include "core/io/exported/ExportColumns.h"
#include "core/io/exported/Formulas.h"
#include "core/io/exported/ReadBack.h"
#include "core/io/files/Encodings.h"
#include "core/io/stream/StreamRows.h"
#include "core/io/table/ColumnNames.h"
#include "core/io/table/ColumnProfile.h"
#include "core/io/table/LabelCheck.h"
#include "core/io/table/TableShaper.h"
#include "core/io/table/Telltales.h"

#include <algorithm>
#include <iterator>
#include <map>

namespace plateau {
namespace {

constexpr std::size_t streamSampleRows = 1000;

void refuseOtherBytes(std::string_view text, const std::string& name)
{
    const std::string_view line = text.substr(0, text.find('\n'));
    if (text.starts_with("\x1f\x8b") || line.find('\0') != std::string_view::npos ||
        byteOrderMarkSize(text) == 2)
        throw Error("{} is not UTF-8 text. Unpack or convert it, and stream the result.", name);
    if (line.size() == text.size() && std::ranges::count(line, '\r') > 1)
        throw Error("{} ends its lines with carriage returns alone. Save it with line feeds.", name);
}

/// A first row that has arrived alone cannot be compared with others. A number shows it to be an item.
bool isLoneItem(std::span<const std::string_view> cells)
{
    return std::ranges::none_of(cells, isCommonColumnName) && std::ranges::any_of(cells, isNumberCell);
}

/// Finds the separator, the header and the first item as in a file, and reads the first rows into `sample`.
bool sampleDelimited(std::string_view text, bool isFinal, ReadOptions options, StreamLayout& layout,
                     Source& sample)
{
    std::string_view rest = isFinal ? text : text.substr(0, text.rfind('\n') + 1);
    const std::size_t end = layout.start.offset + rest.size();
    layout.delimiter = takeDelimiter(rest, options);
    if (layout.delimiter == Table::separator)
        layout.delimiter = options.quotes && quotesItsLines(rest) ? ',' : StreamLayout::noDelimiter;

    StreamRows rows(layout);
    std::map<std::size_t, std::uint64_t> offsets; // By line.
    std::vector<std::pair<std::size_t, std::vector<std::string>>> found;
    bool startsWithItem = false;
    bool hasFormula = false;
    for (std::size_t line = 1; offsets.size() <= streamSampleRows;) {
        const StreamRows::Cut cut = rows.cut(rest, isFinal);
        if (cut.kind == StreamRows::Kind::Partial)
            break;
        if (cut.kind == StreamRows::Kind::Bad && offsets.empty())
            throw Error("{}, line {}: {}", sample.path.toStdString(), line, rows.problem);
        if (cut.kind == StreamRows::Kind::Row) {
            startsWithItem = startsWithItem || (offsets.empty() && isLoneItem(rows.cells));
            offsets[line] = end - rest.size();
            hasFormula = hasFormula || std::ranges::any_of(rows.cells, isFormula);
        }
        if (cut.kind != StreamRows::Kind::Bad)
            found.emplace_back(line, std::vector<std::string>(rows.cells.begin(), rows.cells.end()));
        rest.remove_prefix(cut.bytes);
        line += cut.lines;
    }
    if (offsets.size() == 1 && !options.header)
        options.header = !startsWithItem;

    // A row that is too long is refused when the stream comes to it, and not before.
    sample.delimiter = layout.delimiter;
    TableShaper shaper(sample, options, TableShaper::Origin::Sample);
    for (const auto& [line, cells] : found)
        shaper.add(line, cells);
    shaper.finish();
    removeFormulaGuards(sample.table);
    layout.undoesGuards = !hasFormula;
    const TableShaper::Top top = shaper.top();
    layout.start = {offsets[top.itemLine], top.itemLine};
    // A last column that is empty so far may be filled later.
    layout.columns = sample.table.columns;
    layout.columns.resize(std::max(layout.columns.size(), top.cells));
    (void)makeNamesUnique(layout.columns);
    std::ranges::copy_if(sample.warnings, std::back_inserter(layout.warnings),
                         [&](const Warning& warning) { return warning.line < top.itemLine; });
    return offsets.size() > streamSampleRows;
}

/// Reads the first rows of `text` into `sample`, and sets all of the layout but the roles.
/// @return whether there were enough rows.
bool sampleStream(std::string_view text, bool isFinal, const ReadOptions& options, StreamLayout& layout,
                  Source& sample)
{
    layout = {.quotes = options.quotes};
    layout.start.offset = byteOrderMarkSize(text);
    text.remove_prefix(layout.start.offset);
    layout.isJson = options.format.empty() ? trimmed(text).starts_with('{') || sample.path.endsWith(".jsonl")
                                           : options.format.starts_with("json");
    sample = {.path = sample.path};
    if (!layout.isJson)
        return sampleDelimited(text, isFinal, options, layout, sample);
    StreamRows rows(layout);
    rows.addsColumns = true;
    while (sample.table.rowCount() < streamSampleRows) {
        const StreamRows::Cut cut = rows.cut(text, isFinal);
        if (cut.kind == StreamRows::Kind::Partial)
            break;
        text.remove_prefix(cut.bytes);
        if (cut.kind == StreamRows::Kind::Row)
            sample.table.append(rows.cells);
    }
    return sample.table.rowCount() == streamSampleRows;
}

/// A column that has not varied yet may do so later, so that is no reason to ignore it in a stream.
void keepQuietColumns(Source& sample, const ReadOptions& options)
{
    const std::vector<ColumnProfile> profiles = profileColumns(sample.table);
    for (std::size_t position = 0; position < profiles.size(); ++position) {
        const Column& column = sample.table.columns[position];
        const std::string name = plainName(column.name);
        if (!profiles[position].isConstant || column.role != Role::Ignored || isBookkeepingName(name) ||
            isIdName(name) || name == "id")
            continue;
        const std::string_view cell = sample.table.cell(0, position);
        if (parseNumber(cell, column.decimalComma))
            sample.declaredRoles[position] = Role::Numeric;
        else if (!isDate(cell) && !isMissing(cell) && options.textColumns.empty())
            sample.declaredRoles[position] = wordCount(cell) > 2 ? Role::Text : Role::Categorical;
    }
    assignRoles(sample, options);
}

} // namespace

StreamLayout guessStreamLayout(StreamBuffer& buffer, const QString& path, ReadOptions options, bool isGrowing)
{
    Source sample;
    sample.path = path == "-" ? QString::fromStdString(buffer.name()) : path;
    StreamLayout layout;
    for (bool hasMore = true; hasMore;) {
        hasMore = buffer.fetch();
        refuseOtherBytes(buffer.text(), buffer.name());
        const bool hasEnough = sampleStream(buffer.text(), !hasMore && !isGrowing, options, layout, sample);
        hasMore = hasMore && !hasEnough && buffer.text().size() < StreamReader::rowLimit &&
                  (sample.table.rowCount() == 0 || buffer.isReady());
    }
    if (sample.table.rowCount() == 0)
        throw Error(
            "{} has no whole item{}. A stream needs a header and a row, or a JSON object, on lines of "
            "their own.",
            buffer.name(), isGrowing ? " yet" : "");

    // The first rows of JSON Lines may well have no label.
    const std::string label = options.labelColumn.value_or("");
    if (layout.isJson && !label.empty() && !parseNumber(label) &&
        std::ranges::count(layout.columns, label, &Column::name) == 0)
        layout.columns.push_back({label});
    sample.delimiter = layout.delimiter;
    sample.table.columns = layout.columns;
    layout.labeledBy = exportedColumn(layout.columns, labeledByColumnName);
    for (const std::string_view name : {labeledByColumnName, originalColumnName}) {
        if (const auto added = exportedColumn(layout.columns, name))
            sample.declaredRoles[*added] = Role::Ignored;
    }
    options = withRolesPlaced(sample, options);
    assignRoles(sample, options);
    keepQuietColumns(sample, options);
    sample.warnings.clear();
    layout.unlabeled = findPlaceholders(sample, options);
    ignoreTelltales(sample, options, givenLabels(sample.table));
    std::ranges::copy(sample.warnings, std::back_inserter(layout.warnings));
    layout.columns = sample.table.columns;
    buffer.consume(layout.start.offset);
    return layout;
}

} // namespace plateau
