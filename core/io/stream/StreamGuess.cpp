#include "core/io/stream/StreamGuess.h"

#include "core/data/Cells.h"
#include "core/io/files/Encodings.h"
#include "core/io/stream/StreamRows.h"
#include "core/io/table/ColumnNames.h"
#include "core/io/table/ColumnProfile.h"

#include <algorithm>

namespace plateau {
namespace {

constexpr std::size_t streamSampleRows = 1000;

/// The separator that the first line has most of, outside quotation marks.
char commonestSeparator(std::string_view line, const QString& path)
{
    std::map<char, std::size_t> counts;
    bool isQuoted = false;
    for (const char c : line) {
        isQuoted = isQuoted != (c == '"');
        counts[c] += isQuoted ? 0 : 1;
    }
    if (counts['\t'] > 0 || path.endsWith(".tsv", Qt::CaseInsensitive))
        return '\t';
    return std::ranges::max({',', ';', '|'}, {}, [&](char c) { return counts[c]; });
}

bool namesStreamColumns(std::span<const std::string_view> cells)
{
    return std::ranges::any_of(cells, isCommonColumnName) ||
           std::ranges::none_of(
               cells, [](std::string_view cell) { return parseNumber(cell) || parseNumber(cell, true); });
}

void refuseOtherBytes(std::string_view text, const std::string& name)
{
    const std::string_view line = text.substr(0, text.find('\n'));
    if (text.starts_with("\x1f\x8b") || line.find('\0') != std::string_view::npos ||
        byteOrderMark(text).size == 2)
        throw Error("{} is not UTF-8 text. Unpack or convert it, and stream the result.", name);
    if (line.size() == text.size() && std::ranges::count(line, '\r') > 1)
        throw Error("{} ends its lines with carriage returns alone. Save it with line feeds.", name);
}

/// Reads the first rows of `text` into `sample`, and sets all of the layout but the roles.
StreamLayout sampleStream(std::string_view text, bool isFinal, const ReadOptions& options, Source& sample)
{
    StreamLayout layout;
    layout.start.offset = text.starts_with("\xef\xbb\xbf") ? 3 : 0;
    text.remove_prefix(layout.start.offset);
    const std::string_view first = text.substr(std::min(text.size(), text.find_first_not_of(" \r\n")));
    layout.isJson = options.format.empty() ? first.starts_with('{') || sample.path.endsWith(".jsonl")
                                           : options.format.starts_with("json");
    layout.quotes = options.quotes;
    layout.delimiter = options.delimiter.value_or(
        options.format == "tsv" ? '\t' : commonestSeparator(first.substr(0, first.find('\n')), sample.path));

    StreamRows rows(layout);
    rows.addsColumns = true;
    sample.table = {};
    for (StreamPosition at = layout.start; sample.table.rowCount() < streamSampleRows;) {
        const StreamRows::Cut cut = rows.cut(text, isFinal);
        if (cut.kind == StreamRows::Kind::Partial)
            break;
        text.remove_prefix(cut.bytes);
        at = {at.offset + cut.bytes, at.line + cut.lines};
        if (cut.kind == StreamRows::Kind::Bad && !layout.isJson && layout.columns.empty())
            throw Error("{}, line {}: {}", sample.path.toStdString(), at.line - 1, rows.problem);
        if (cut.kind != StreamRows::Kind::Row)
            continue;
        if (layout.columns.empty()) {
            sample.header = options.header.value_or(namesStreamColumns(rows.cells));
            for (const std::string_view cell : rows.cells) {
                const bool isNamed = sample.header && !trimmed(cell).empty();
                layout.columns.push_back({isNamed ? std::string(trimmed(cell))
                                                  : fmt::format("Column {}", layout.columns.size() + 1)});
            }
            if (sample.header) {
                layout.start = at;
                continue;
            }
        }
        sample.table.append(rows.cells);
    }
    return layout;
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

StreamLayout guessStreamLayout(StreamBuffer& buffer, const QString& path, const ReadOptions& options,
                               bool isGrowing)
{
    Source sample;
    sample.path = path == "-" ? QString::fromStdString(buffer.name()) : path;
    StreamLayout layout;
    for (bool hasMore = true; hasMore;) {
        hasMore = buffer.fetch();
        refuseOtherBytes(buffer.text(), buffer.name());
        layout = sampleStream(buffer.text(), !hasMore && !isGrowing, options, sample);
        const std::size_t count = sample.table.rowCount();
        hasMore = hasMore && count < streamSampleRows && buffer.text().size() < StreamReader::rowLimit &&
                  (count == 0 || buffer.isReady());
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
    assignRoles(sample, options);
    keepQuietColumns(sample, options);
    layout.columns = sample.table.columns;
    buffer.consume(layout.start.offset);
    return layout;
}

} // namespace plateau
