#include "core/data/Cells.h"
#include "core/io/Limits.h"
#include "core/io/Warnings.h"
#include "core/io/csv/Csv.h"
#include "core/io/csv/CsvScanner.h"
#include "core/io/csv/StrayQuotes.h"
#include "core/io/files/FileBytes.h"
#include "core/io/files/TextFile.h"
#include "core/io/table/ColumnNames.h"
#include "core/io/table/LongRows.h"
#include "core/io/table/TableShaper.h"

#include <algorithm>
#include <tuple>

namespace plateau {
namespace {

/// How well one separator explains the first rows.
struct SeparatorFit
{
    char delimiter = Table::separator;
    std::size_t width = 1; ///< The commonest count of cells, other than one.
    double share = 0;      ///< Of the rows that have that count.
    bool splitsOnlyNumbers = false;
};

std::vector<CsvRecord> firstRecords(std::string_view text, char delimiter, bool quotes)
{
    std::vector<CsvRecord> records;
    CsvScanner scanner(text.substr(0, 4 * limits::mebibyte), delimiter, quotes);
    for (CsvRecord record; records.size() < 200 && scanner.next(record);) {
        if (!trimmed(record.raw).empty())
            records.push_back(record);
    }
    return records;
}

bool hasOnlyDecimalCommas(std::string_view line)
{
    const auto isDigit = [&](std::size_t at) {
        return at < line.size() && line[at] >= '0' && line[at] <= '9';
    };
    for (std::size_t at = line.find(','); at != std::string_view::npos; at = line.find(',', at + 1)) {
        if (at == 0 || !isDigit(at - 1) || !isDigit(at + 1))
            return false;
    }
    return true;
}

bool hasMostlyNumbers(const CsvRecord& record)
{
    const std::vector<std::string_view> cells = splitPacked(record.packed);
    return 2 * std::size_t(std::ranges::count_if(
                   cells, [](std::string_view cell) { return parseNumber(cell).has_value(); })) >
           cells.size();
}

SeparatorFit fitSeparator(std::string_view text, char delimiter, bool quotes)
{
    const std::vector<CsvRecord> records = firstRecords(text, delimiter, quotes);
    std::map<std::size_t, std::size_t> tally;
    for (const CsvRecord& record : records) {
        if (record.count > 1)
            ++tally[record.count];
    }
    if (tally.empty())
        return {};
    const auto [width, votes] = *std::ranges::max_element(
        tally, {}, [](const auto& entry) { return std::pair(entry.second, entry.first); });

    const auto first =
        std::ranges::find_if(records, [](const CsvRecord& record) { return record.count > 1; });
    const std::span<const CsvRecord> body(first, records.end());
    const bool startsWithNames = std::ranges::any_of(splitPacked(first->packed), isCommonColumnName);
    if (!startsWithNames) {
        // Sentences hold commas and spaces too, but not the same number each, and not in their header.
        const bool hasTitle = first != records.begin();
        if (hasTitle && (isCommonColumnName(std::prev(first)->packed) || first - records.begin() > 30))
            return {};
        const auto split = std::size_t(
            std::ranges::count_if(body, [](const CsvRecord& record) { return record.count > 1; }));
        if (split * 10 < body.size() * 6 || (hasTitle && (votes < 2 || votes * 10 < body.size() * 6)))
            return {};
    }
    if (delimiter == ' ' && (votes < body.size() || !hasMostlyNumbers(body.back())))
        return {};

    const auto strays = std::ranges::count_if(records, &CsvRecord::hasStrayQuote);
    // Some databases end each row, but not the header, with a separator.
    const bool hasShortHeader = first->count + 1 == width && body.back().packed.ends_with(Table::separator);
    const double bonus = (startsWithNames ? 0.5 : 0) + (hasShortHeader ? 1 / double(records.size()) : 0);
    const bool splitsOnlyNumbers =
        delimiter == ',' && std::ranges::all_of(body, hasOnlyDecimalCommas, &CsvRecord::raw);
    return {delimiter, width, (double(votes) - 0.25 * double(strays)) / double(records.size()) + bonus,
            splitsOnlyNumbers};
}

SeparatorFit bestSeparator(std::string_view text, bool quotes)
{
    const auto rank = [](const SeparatorFit& fit) {
        return std::tuple(fit.width > 1, fit.share, fit.delimiter == '\t', !fit.splitsOnlyNumbers, fit.width);
    };
    SeparatorFit best;
    for (const char delimiter : {';', ',', '\t', '|'}) {
        const SeparatorFit fit = fitSeparator(text, delimiter, quotes);
        if (rank(fit) > rank(best))
            best = fit;
    }
    return best.width > 1 ? best : fitSeparator(text, ' ', quotes);
}

/// Takes Excel's "sep=;" line off the text.
std::optional<char> takeSepLine(std::string_view& text)
{
    const std::string_view line = text.substr(0, text.substr(0, 4096).find_first_of("\r\n"));
    const std::string_view bare = line.substr(line.starts_with('"') ? 1 : 0);
    if (bare.size() < 5 || !(bare.starts_with("sep=") || bare.starts_with("SEP=")) || (bare[4] & 0x80) != 0 ||
        bare.find_first_not_of("\",;\t ", 5) != std::string_view::npos)
        return std::nullopt;
    text.remove_prefix(line.size());
    return bare[4];
}

bool isBinary(std::string_view start)
{
    const auto isControl = [](char c) { return (c & 0xf8) == 0; };
    const auto controls = std::size_t(std::ranges::count_if(start, isControl));
    return start.starts_with("PK\3\4") || start.starts_with("%PDF-") ||
           (controls > 3 && controls * 100 > start.size());
}

Match sniffSeparated(const Probe& probe, bool wantsTabs)
{
    if (probe.isFolder || isBinary(probe.start))
        return Match::No;
    std::string_view text = trimmed(probe.start);
    if (const std::optional<char> stated = takeSepLine(text))
        return (*stated == '\t') == wantsTabs ? Match::Likely : Match::Possible;
    // JSON, ARFF and markup are full of commas too.
    if (text.find_first_of("{[@%<") == 0)
        return Match::Possible;
    const SeparatorFit fit = bestSeparator(probe.start, true);
    return fit.share >= 0.9 && (fit.delimiter == '\t') == wantsTabs ? Match::Likely : Match::Possible;
}

/// What each column holds in the first rows under the header.
LongRows usualRows(std::string_view text, char delimiter, std::size_t width)
{
    std::vector<PendingRow> sample;
    for (const CsvRecord& record : firstRecords(text, delimiter, true))
        sample.push_back({record.line, record.packed, record.count});
    return {width, delimiter, std::span(sample).subspan(sample.empty() ? 0 : 1)};
}

/// Whether two stray marks have paired up, and made one record of several rows. Each line must suit the
/// columns, and the quoted text must hold what text seldom has: another id or label, tabs, or many such
/// lines.
bool holdsRows(const CsvRecord& record, char delimiter, const LongRows& usual, bool isOnlyPair)
{
    std::size_t signs = delimiter == '\t' || std::ranges::count(record.raw, '\n') >= manyRowLines ? 1 : 0;
    CsvScanner lines(record.raw, delimiter, false);
    for (CsvRecord line; lines.next(line);) {
        std::erase(line.packed, '"');
        const std::optional<std::size_t> telling = usual.tellingCells(line.packed);
        if (!telling && !trimmed(line.raw).empty())
            return false;
        signs += telling.value_or(0);
    }
    // Where no column tells, as among texts alone, the shape of the lines must do.
    return signs > usual.tellingCells(record.packed).value_or(0) ||
           (signs == 0 && isOnlyPair && hasLinesOfRows(record, delimiter, record.count));
}

} // namespace

Match sniffCsv(const Probe& probe)
{
    return sniffSeparated(probe, false);
}

Match sniffTsv(const Probe& probe)
{
    return sniffSeparated(probe, true);
}

char takeDelimiter(std::string_view& text, const ReadOptions& options)
{
    if (options.delimiter && ((*options.delimiter & 0x80) != 0 ||
                              std::string_view("\"\r\n").find(*options.delimiter) != std::string_view::npos))
        throw Error(
            "The separator must be one ASCII character, other than a quotation mark or a line break.");
    const std::optional<char> stated = takeSepLine(text);
    if (options.delimiter)
        return *options.delimiter;
    return stated ? *stated : bestSeparator(text, options.quotes).delimiter;
}

void readDelimited(Source& source, const ReadOptions& options, const Progress& progress)
{
    TextFile file(source, options, progress);
    std::string_view text = file.text();
    // DOS ended a file with Ctrl+Z.
    if (text.ends_with("\n\x1a"))
        text.remove_suffix(1);
    const char delimiter = takeDelimiter(text, options);
    if (delimiter != Table::separator)
        source.delimiter = delimiter;

    TableShaper grid(source, options);
    CsvScanner scanner(text, delimiter, options.quotes);
    std::vector<std::size_t> strayLines;
    std::vector<std::size_t> rowLike;
    std::vector<std::size_t> swallowing;
    std::size_t longCells = 0;
    std::size_t width = 0;
    bool isOnlyPair = false;
    std::optional<LongRows> usual;
    for (CsvRecord record; scanner.next(record);) {
        grid.addPacked(record.line, record.packed, record.count);
        if (record.hasStrayQuote)
            strayLines.push_back(record.line);
        if (record.spansLines) {
            if (!usual) {
                width = fitSeparator(text, delimiter, true).width;
                isOnlyPair = std::ranges::count(text, '"') == 2;
                usual = usualRows(text, delimiter, width);
            }
            if (mayHoldRows(record) &&
                (width > 1 ? holdsRows(record, delimiter, *usual, isOnlyPair) : !source.delimiter))
                swallowing.push_back(record.line);
            else
                ++longCells;
            if (width > 1 && mayHoldRows(record) && hasLinesOfRows(record, delimiter, width))
                rowLike.push_back(record.line);
        }
        file.reached(scanner.offset(), progress);
    }
    grid.finish();
    const Remedy remedy{FileOption::Quotes, "turn quotes off"};
    // Among many cells of several lines, a few look like rows by chance.
    constexpr std::size_t cellsPerChance = 3;
    // A stray mark elsewhere shows that no program quoted the cells.
    const bool isUnquoted = !strayLines.empty() && !rowLike.empty();
    if (isUnquoted || (source.delimiter ? longCells < cellsPerChance * swallowing.size()
                                        : !swallowing.empty() && !quotesItsLines(text)))
        throw Error(remedy, "{}, line {}: {}", shownName(source.path),
                    (isUnquoted ? rowLike : swallowing).front(),
                    source.delimiter ? swallowedRows : swallowedLines);
    warnOfLines(source, strayLines,
                "A cell starts with a quotation mark that does not enclose it. The mark was kept as text. If "
                "this file does not quote its cells, turn quotes off.",
                remedy);
    warnOfLines(
        source, rowLike,
        "A quoted cell runs over lines that look like rows of their own. They were read as one item. If "
        "they are rows, turn quotes off.",
        remedy);
}

} // namespace plateau
