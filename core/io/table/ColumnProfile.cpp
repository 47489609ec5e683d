#include "core/io/table/ColumnProfile.h"

#include "core/base/Random.h"
#include "core/data/Cells.h"
#include "core/io/table/ColumnNames.h"

#include <QRegularExpression>

#include <algorithm>
#include <map>
#include <unordered_set>

namespace plateau {
namespace {

constexpr std::string_view decimalDigits = "0123456789";

void profileCell(ColumnProfile& profile, std::string_view cell)
{
    ++profile.filled;
    if (cell.find_first_not_of(decimalDigits) == std::string_view::npos) {
        ++profile.integers;
        ++profile.pointNumbers;
        ++profile.commaNumbers;
        ++profile.words;
        profile.codes += (cell.size() > 1 && cell[0] == '0') || cell.size() > 15 ? 1 : 0;
        return;
    }
    const bool withPoint = parseNumber(cell).has_value();
    const bool withComma = parseNumber(cell, true).has_value();
    profile.pointNumbers += withPoint ? 1 : 0;
    profile.commaNumbers += withComma ? 1 : 0;
    const std::size_t words = withPoint || withComma ? 1 : wordCount(cell);
    profile.words += words;
    if (withPoint || withComma)
        return;
    profile.dates += isDate(cell) ? 1 : 0;
    profile.splits += words == 1 && isSplitName(cell) ? 1 : 0;
    profile.images += isImagePath(cell) ? 1 : 0;
    profile.tokens += words == 1 && cell.find_first_of("0123456789@/\\") != std::string_view::npos ? 1 : 0;
}

/// Numbers that all carry one unit are numbers.
void countMeasures(ColumnProfile& profile, const std::unordered_set<std::string_view>& cells)
{
    constexpr std::size_t fewestValues = 5;
    std::unordered_set<std::string_view> units;
    std::size_t withPoint = 0;
    std::size_t withComma = 0;
    for (const std::string_view cell : cells) {
        if (isNumberCell(cell))
            continue;
        ++profile.distinctWords;
        units.insert(unitOf(cell));
        withPoint += parseMeasure(cell, false) ? 1 : 0;
        withComma += parseMeasure(cell, true) ? 1 : 0;
    }
    if (units.size() != 1 || std::max(withPoint, withComma) < std::max(fewestValues, profile.distinctWords))
        return;
    (withPoint >= withComma ? profile.pointNumbers : profile.commaNumbers) = profile.filled;
    profile.tokens = 0;
}

std::size_t countSharedWords(const std::unordered_set<std::string_view>& cells)
{
    constexpr std::size_t longestAnswer = 40;
    std::map<QString, std::size_t> uses;
    for (const std::string_view cell : cells) {
        if (cell.size() > longestAnswer || cell.find_first_of(decimalDigits) != std::string_view::npos)
            continue;
        for (const QString& word : QString::fromUtf8(cell).toCaseFolded().split(' ', Qt::SkipEmptyParts))
            ++uses[word];
    }
    return std::size_t(std::ranges::count_if(uses, [](const auto& entry) { return entry.second >= 3; }));
}

/// One row from each of equal stretches; a fixed stride could fall in step with the data.
std::vector<std::size_t> profiledRows(const Table& table)
{
    const std::size_t wanted =
        std::clamp<std::size_t>(100'000 / std::max<std::size_t>(table.columns.size(), 1), 50, 3000);
    const std::size_t count = std::min(wanted, table.rowCount());
    Random random(1);
    std::vector<std::size_t> rows;
    for (std::size_t i = 0; i < count; ++i) {
        const std::size_t first = i * table.rowCount() / count;
        rows.push_back(first + random.below((i + 1) * table.rowCount() / count - first));
    }
    return rows;
}

/// `numbers` are whole and all different, and stand in `rows`.
void noteSerials(ColumnProfile& profile, std::span<const double> numbers, std::span<const std::size_t> rows,
                 std::size_t rowCount)
{
    const double step = numbers.back() < numbers.front() ? -1 : 1;
    profile.countsRows = std::ranges::equal(numbers, rows, [&](double number, std::size_t row) {
        return number == numbers.front() + step * double(row - rows.front());
    });
    profile.isSorted = std::ranges::is_sorted(numbers);
    // In a small sample of a long table, measurements too may all differ.
    const bool isTelling = rows.size() >= std::min<std::size_t>(rowCount, 1000) || profile.isSorted;
    constexpr double mostSpread = 1.25;
    const auto [least, most] = std::ranges::minmax(numbers);
    profile.isSerial = profile.countsRows || (isTelling && most - least < mostSpread * double(rowCount));
}

/// A column that is constant in the sample may have a rare value elsewhere, and that may be the telling one.
void confirmConstants(const Table& table, std::vector<ColumnProfile>& profiles)
{
    std::vector<std::size_t> open;
    for (std::size_t column = 0; column < profiles.size(); ++column) {
        if (profiles[column].distinct <= 1)
            open.push_back(column);
    }
    std::vector<std::string_view> first;
    std::vector<std::string_view> cells;
    table.split(0, first);
    for (std::size_t row = 1; row < table.rowCount() && !open.empty(); ++row) {
        table.split(row, cells);
        std::erase_if(open, [&](std::size_t column) {
            if (cells[column] == first[column] || trimmed(cells[column]) == trimmed(first[column]) ||
                (isMissing(cells[column]) && isMissing(first[column])))
                return false;
            if (profiles[column].filled == 0) {
                profileCell(profiles[column],
                            trimmed(isMissing(cells[column]) ? first[column] : cells[column]));
                profiles[column].distinct = 1;
            }
            return true;
        });
    }
    for (const std::size_t column : open)
        profiles[column].isConstant = table.rowCount() > 1 || profiles[column].filled == 0;
}

} // namespace

bool isDate(std::string_view cell)
{
    if (cell.size() < 4 || cell.size() > 80 || cell.find_first_of(decimalDigits) == std::string_view::npos)
        return false;
    static const QRegularExpression pattern = [] {
        const QString shortMonth = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)";
        const QString month =
            "(" + shortMonth +
            R"(|m[äa]r|mrz|mai|okt|dez|f[ée]v|avr|jui|ao[uû]|déc|ene|abr|ago|dic)[a-zäéû]*\.?)";
        const QString zone =
            R"(( ?(z|utc|gmt|[a-z]{1,3}[sdem]t|(utc|gmt)? ?[+-]\d\d?(:?\d\d)?)( \([a-z ]+\))?)?)";
        const QString time =
            R"((오[전후] |[上下]午 ?)?\d\d?:\d\d(:\d\d([.,]\d+)?)?([ \x{a0}\x{202f}]?[ap]\.?m\.?)?)" + zone;
        const QStringList days{
            R"(\d{4}[-/.] ?\d\d?[-/.] ?\d\d?\.?)", R"(\d\d?[-/.] ?\d\d?[-/.] ?(\d\d|\d{4}))",
            // Jira and Excel shorten the month in the user's language.
            R"([0-3]?\d[-/]\p{L}{3,5}\.?[-/](\d\d|(19|20)\d\d))", R"(\d\d? de \p{L}+ de \d{4})",
            R"((19|20)\d\d-[01]\d)", R"(\d\d?(st|nd|rd|th|\.)?[-/ ])" + month + R"(,?[-/ ]\d{2,4})",
            R"(\d{4}[-/ ])" + month + R"([-/ ]\d\d?)", shortMonth + R"(([-/]\d\d?)?[-/](\d\d|\d{4}))",
            R"(\d\d?-)" + shortMonth, shortMonth + R"([a-z]*\.? (\d\d?(st|nd|rd|th)?,? )?\d{4})",
            shortMonth + R"(  ?\d\d? )" + time + R"( \d{4})", R"(\d{4}年\d\d?月\d\d?日)"};
        return QRegularExpression("^(((mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?(" + days.join('|') +
                                      ")((t|:|,? +| at )" + time + ")?|" + time + ")$",
                                  QRegularExpression::CaseInsensitiveOption);
    }();
    return pattern.match(QString::fromUtf8(cell.data(), qsizetype(cell.size()))).hasMatch();
}

bool isQuestion(std::string_view cell)
{
    // A form may add a hint in brackets.
    return cell.ends_with('?') || cell.ends_with("？") || cell.find("? (") != std::string_view::npos ||
           cell.find("? [") != std::string_view::npos || cell.starts_with("Please describe") ||
           cell.starts_with("Please tell us");
}

bool isImagePath(std::string_view cell)
{
    const std::size_t dot = cell.rfind('.');
    if (dot == std::string_view::npos || dot == 0 || cell.size() - dot > 5 ||
        cell.find("://") != std::string_view::npos)
        return false;
    static const QStringList endings{"jpg", "jpeg", "jfif", "png", "gif", "bmp",
                                     "tif", "tiff", "webp", "pgm", "ppm"};
    return endings.contains(QString::fromStdString(std::string(cell.substr(dot + 1))), Qt::CaseInsensitive);
}

std::size_t wordCount(std::string_view cell)
{
    std::size_t words = 0;
    std::size_t unspaced = 0;
    bool inWord = false;
    cell = cell.substr(0, 300);
    for (std::size_t i = 0; i < cell.size(); ++i) {
        const auto byte = static_cast<unsigned char>(cell[i]);
        words += byte > ' ' && !inWord ? 1 : 0;
        inWord = byte > ' ';
        // The lead bytes of kana and Han, and of Thai and Lao.
        const bool isThai = byte == 0xe0 && i + 1 < cell.size() && (cell[i + 1] & 0xfc) == 0xb8;
        unspaced += (byte >= 0xe3 && byte <= 0xe9) || (isThai && i % 2 == 0) ? 1 : 0;
    }
    return std::max(words, unspaced / 2);
}

std::vector<ColumnProfile> profileColumns(const Table& table)
{
    std::vector<ColumnProfile> profiles(table.columns.size());
    if (table.rowCount() == 0)
        return profiles;
    const std::vector<std::size_t> rows = profiledRows(table);
    std::vector<std::vector<std::string_view>> sample(rows.size());
    for (std::size_t i = 0; i < rows.size(); ++i)
        table.split(rows[i], sample[i]);

    for (std::size_t column = 0; column < profiles.size(); ++column) {
        ColumnProfile& profile = profiles[column];
        std::unordered_set<std::string_view> seen;
        for (const std::vector<std::string_view>& cells : sample) {
            if (const std::string_view cell = trimmed(cells[column]); !isMissing(cell)) {
                profileCell(profile, cell);
                seen.insert(cell);
            }
        }
        profile.distinct = seen.size();
        profile.sharedWords = countSharedWords(seen);
        countMeasures(profile, seen);
        if (profile.integers == rows.size() && profile.distinct == rows.size()) {
            std::vector<double> numbers;
            numbers.reserve(rows.size());
            for (const std::vector<std::string_view>& cells : sample)
                numbers.push_back(parseNumber(cells[column]).value_or(0));
            noteSerials(profile, numbers, rows, table.rowCount());
        }
    }
    confirmConstants(table, profiles);
    return profiles;
}

} // namespace plateau
