#include "core/data/Cells.h"
#include "core/io/Limits.h"
#include "core/io/Warnings.h"
#include "core/io/csv/Csv.h"
#include "core/io/csv/CsvScanner.h"
#include "core/io/csv/QuotedLines.h"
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

constexpr Remedy quotesRemedy{FileOption::Quotes, "turn quotes off"};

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

/// Numbers, or in a long row also codes such as "A11", which a sentence has few of.
bool hasMostlyFigures(const CsvRecord& record)
{
    const std::vector<std::string_view> cells = splitPacked(record.packed);
    const auto hasFigure = [&](std::string_view cell) {
        return cells.size() > 4 ? cell.find_first_of("0123456789") != std::string_view::npos
                                : parseNumber(cell).has_value();
    };
    return 2 * std::size_t(std::ranges::count_if(cells, hasFigure)) > cells.size();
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
    // The first line may give the table's size.
    constexpr std::size_t rowsUnderTitle = 10;
    const std::size_t titles =
        first->count != width && hasMostlyFigures(*first) && votes >= rowsUnderTitle ? 1 : 0;
    if (delimiter == ' ' && (votes + titles < body.size() || !hasMostlyFigures(body.back()) ||
                             !hasMostlyFigures(body[body.size() / 2])))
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

/// How likely it is that two stray marks have paired up, and made one record of several rows.
enum class Swallowing {
    No,
    Perhaps, ///< Its lines have the table's shape.
    Likely,  ///< They suit the columns too, and hold what text seldom has: another id or label, or tabs.
    Surely   ///< They hold the very words of a column of classes.
};

Swallowing judgeLines(const CsvRecord& record, char delimiter, const LongRows& usual, std::size_t width)
{
    const Swallowing byShape =
        hasLinesOfRows(record, delimiter, width) ? Swallowing::Perhaps : Swallowing::No;
    std::size_t signs = delimiter == '\t' || std::ranges::count(record.raw, '\n') >= manyRowLines ? 1 : 0;
    bool repeatsWords = true;
    CsvScanner lines(record.raw, delimiter, false);
    for (CsvRecord line; lines.next(line);) {
        if (trimmed(line.raw).empty())
            continue;
        std::erase(line.packed, '"');
        // With a space after it, a separator is punctuation.
        if (line.count == width && line.packed.find(std::string{Table::separator, ' '}) != std::string::npos)
            return byShape;
        // A file that quotes nothing leaves the separators in its texts bare too.
        if (line.count > width)
            line.packed = usual.mended(line.packed).value_or(line.packed);
        const std::optional<std::size_t> telling = usual.tellingCells(line.packed);
        if (!telling)
            return byShape;
        // Lines of prose can all be mended, so their number proves nothing.
        if (line.count > width && *telling == 0)
            return byShape;
        signs += *telling;
        repeatsWords = repeatsWords && usual.hasClassWord(line.packed);
    }
    if (signs <= usual.tellingCells(record.packed).value_or(0))
        return byShape;
    return repeatsWords && byShape != Swallowing::No ? Swallowing::Surely : Swallowing::Likely;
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
    std::string_view body = text;
    static_cast<void>(takeSepLine(body));
    const std::optional<std::string> unquoted = options.quotes ? withLinesUnquoted(body) : std::nullopt;
    if (unquoted) {
        text = *unquoted;
        warn(source, "Whole rows stand in quotation marks, as a spreadsheet saves a table that it has opened "
                     "in one column. They were read as rows.");
    }
    const char delimiter = takeDelimiter(text, options);
    if (delimiter != Table::separator)
        source.delimiter = delimiter;

    TableShaper grid(source, options);
    CsvScanner scanner(text, delimiter, options.quotes);
    std::vector<std::size_t> strayLines;
    std::vector<std::pair<Swallowing, std::size_t>> doubts; // With their lines.
    std::size_t longCells = 0;
    std::size_t width = 0;
    std::optional<LongRows> usual;
    CsvRecord before;
    const auto add = [&](CsvRecord& record) {
        grid.addPacked(record.line, record.packed, record.count);
        if (record.hasStrayQuote)
            strayLines.push_back(record.line);
        std::swap(before, record);
    };
    for (CsvRecord record; scanner.next(record); file.reached(scanner.offset(), progress)) {
        if (!record.spansLines) {
            add(record);
            continue;
        }
        if (std::vector<CsvRecord> rows = numberedRows(record, delimiter, before, scanner); !rows.empty()) {
            std::ranges::for_each(rows, add);
            continue;
        }
        if (!usual) {
            width = fitSeparator(text, delimiter, true).width;
            usual = usualRows(text, delimiter, width);
        }
        const Swallowing doubt = !mayHoldRows(record) ? Swallowing::No
                                 : width > 1          ? judgeLines(record, delimiter, *usual, width)
                                 : source.delimiter   ? Swallowing::No
                                                      : Swallowing::Likely;
        if (doubt == Swallowing::No)
            ++longCells;
        else
            doubts.emplace_back(doubt, record.line);
        add(record);
    }
    if (!doubts.empty()) {
        const auto [doubt, line] =
            *std::ranges::max_element(doubts, {}, [](const auto& each) { return each.first; });
        // Among many cells of several lines, a few look like rows by chance. But a stray mark elsewhere shows
        // that no program quoted the cells.
        constexpr std::size_t cellsPerChance = 3;
        const bool isChance = longCells >= cellsPerChance * doubts.size() && strayLines.empty();
        // The user who names the separator has looked at the file, and is believed unless the signs are
        // plain.
        const bool canBeOverruled = doubt == Swallowing::Perhaps || isChance;
        const bool isBelieved = source.delimiter ? (isChance && doubt != Swallowing::Surely) ||
                                                       (canBeOverruled && options.delimiter)
                                                 : quotesItsLines(text);
        if (!isBelieved)
            throw Error(quotesRemedy, "{}, line {}: {}{}", shownName(source.path), line,
                        source.delimiter ? swallowedRows : swallowedLines,
                        source.delimiter && canBeOverruled
                            ? " If they are one item, choose the separator yourself."
                            : "");
    }
    grid.finish();
    warnOfLines(source, strayLines,
                "A cell starts with a quotation mark that does not enclose it. The mark was kept as text. If "
                "this file does not quote its cells, turn quotes off.",
                quotesRemedy);
}

} // namespace plateau
