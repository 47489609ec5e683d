#include "core/io/text/PlainText.h"

#include "core/data/Cells.h"
#include "core/io/Limits.h"
#include "core/io/csv/Csv.h"
#include "core/io/csv/CsvScanner.h"
#include "core/io/files/TextFile.h"
#include "core/io/table/ColumnNames.h"
#include "core/io/table/TableStart.h"

#include <algorithm>
#include <set>

namespace plateau {
namespace {

/// Whether `mark` is punctuation in these lines: it has a space after it, and makes no header, no column of
/// numbers and no last column of labels.
bool isPunctuation(std::string_view text, char mark)
{
    std::size_t rows = 0;
    std::size_t marks = 0;
    std::size_t spaced = 0;
    std::size_t numbered = 0;
    std::set<std::string> endings;
    CsvScanner scanner(text, mark, false);
    for (CsvRecord record; rows < 200 && scanner.next(record);) {
        if (record.count < 2)
            continue;
        const std::vector<std::string_view> cells = splitPacked(record.packed);
        const bool areNames = std::ranges::all_of(
            cells, [](std::string_view cell) { return std::ranges::count(trimmed(cell), ' ') < 2; });
        if (rows++ == 0 && areNames && std::ranges::any_of(cells, isCommonColumnName))
            return false;
        for (const std::string_view cell : std::span(cells).subspan(1)) {
            const bool isThousands = cell.find_first_not_of("0123456789") == 3 && cell[3] == ' ';
            spaced += cell.starts_with(' ') || isThousands ? 1 : 0;
            ++marks;
        }
        numbered += std::ranges::any_of(cells, [](auto cell) { return parseNumber(cell).has_value(); });
        endings.emplace(cells.back());
    }
    return spaced * 10 >= marks * 9 && numbered * 2 <= rows && endings.size() * 2 >= rows;
}

} // namespace

Match sniffLines(const Probe& probe)
{
    const Match asCsv = sniffCsv(probe);
    std::string_view text = trimmed(probe.start);
    if (asCsv == Match::No || isCommonColumnName(takeTextLine(text)))
        return Match::No;
    const bool hasMarks = probe.start.find_first_of(",;") != std::string::npos;
    const bool isProse = asCsv == Match::Likely && hasMarks && probe.start.find('|') == std::string::npos &&
                         isPunctuation(probe.start, ',') && isPunctuation(probe.start, ';');
    return isProse && (probe.extension == "txt" || probe.extension == "text") ? Match::Likely
                                                                              : Match::Possible;
}

void readLines(Source& source, const ReadOptions& options, const Progress& progress)
{
    // Whoever names a separator has a table.
    if (options.delimiter) {
        source.format = "csv";
        readDelimited(source, options, progress);
        return;
    }
    TextFile file(source, options, progress);
    source.header = false;
    std::string_view rest = file.text();
    std::size_t tabbed = 0;
    for (std::size_t line = 1; !rest.empty(); ++line) {
        const std::string_view text = takeTextLine(rest);
        file.reached(file.text().size() - rest.size(), progress);
        if (trimmed(text).empty() || text == "\x1a")
            continue;
        checkTextLimits(source, line, text.size());
        if (source.table.columns.empty()) {
            source.header = options.header.value_or(false);
            source.table.columns = {{source.header ? std::string(trimmed(text)) : "text"}};
            if (source.header)
                continue;
        }
        tabbed += trimmed(text).find('\t') == std::string_view::npos ? 0 : 1;
        source.table.appendPacked(text);
    }
    source.declaredRoles[0] = Role::Text;
    if (tabbed * 2 > source.table.rowCount())
        source.warnings.push_back({0,
                                   "Each line was read as one text, though most hold tabs. If the file is "
                                   "a table, choose its separator.",
                                   {FileOption::Delimiter, "choose its separator"}});
}

std::string_view takeTextLine(std::string_view& text)
{
    const auto* const end = std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; });
    const std::string_view line(text.begin(), end);
    text.remove_prefix(line.size());
    text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(text.size(), 1));
    return line;
}

void checkTextLimits(const Source& source, std::size_t line, std::size_t cellBytes)
{
    if (cellBytes > limits::cellBytes)
        throw Error("{}, line {}: the text is past the limit of {} MiB. Split it.", shownName(source.path),
                    line, limits::cellBytes / limits::mebibyte);
    if (source.table.rowCount() >= limits::rows)
        throw Error("{}, line {}: the file is past the limit of {} rows. Split it.", shownName(source.path),
                    line, limits::rows);
}

} // namespace plateau
