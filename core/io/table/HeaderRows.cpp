#include "core/io/table/HeaderRows.h"

#include "core/data/Cells.h"
#include "core/io/table/ColumnNames.h"
#include "core/io/table/ColumnProfile.h"

#include <QRegularExpression>

#include <algorithm>
#include <functional>
#include <set>

namespace plateau {
namespace {

/// Whether the first of `rows` gives units: short words over columns of numbers, and no number itself.
bool startsWithUnits(std::span<const PendingRow> rows)
{
    if (rows.size() < 4)
        return false;
    const std::vector<std::string_view> cells = splitPacked(rows[0].packed);
    if (std::ranges::any_of(cells, isNumberCell))
        return false;
    std::vector<bool> isNumeric(cells.size(), true);
    for (const PendingRow& row : rows.subspan(1, 3)) {
        const std::vector<std::string_view> below = splitPacked(row.packed);
        for (std::size_t column = 0; column < cells.size(); ++column)
            isNumeric[column] = isNumeric[column] && column < below.size() && isNumberCell(below[column]);
    }
    std::size_t units = 0;
    for (std::size_t column = 0; column < cells.size(); ++column) {
        const std::string_view cell = trimmed(cells[column]);
        if (cell != "-" && isMissing(cell))
            continue;
        if (cell.size() > 20 || !(isNumeric[column] || cell.starts_with('(') || cell.starts_with('[')))
            return false;
        ++units;
    }
    return units > 0;
}

/// How strongly `cell` is the wording of a column rather than one of its values; nothing if it is a value.
std::optional<int> wordingSigns(std::string_view name, std::string_view cell,
                                const std::vector<std::string_view>& below)
{
    // A column that was filled down with one value tells nothing.
    if (isMissing(cell) || (below.size() > 2 && std::ranges::count(below, cell) == std::ssize(below)))
        return 0;
    if (isNumberCell(cell) || isDate(cell) || std::ranges::count(below, cell) > 0)
        return std::nullopt;
    const auto mostly = [&](const auto& test) {
        return !below.empty() && 5 * std::ranges::count_if(below, test) >= 4 * std::ssize(below);
    };
    const bool isPhrase = wordCount(cell) > 1;
    static const QRegularExpression code("^[qvf]_?[0-9]");
    const int coded = isPhrase && code.match(QString::fromStdString(plainName(name))).hasMatch() ? 1 : 0;
    if (plainName(cell) == plainName(name) && !plainName(name).empty())
        return 2;
    if (mostly([](std::string_view other) { return isNumberCell(other) || isDate(other); }))
        return (isPhrase ? 2 : 1) + coded;
    if (isQuestion(cell) && mostly(std::not_fn(isQuestion)))
        return 2 + coded;
    static const QRegularExpression naming(
        "^your_|(^|_)(code|coding|label|class|category|answer|response|respondent)(_|$)");
    const std::string words = plainName(cell);
    const bool isNaming =
        naming.match(QString::fromStdString(words)).hasMatch() || words.starts_with(plainName(name) + '_');
    const bool isOverWords =
        wordCount(cell) > 3 && mostly([](std::string_view other) { return wordCount(other) == 1; });
    return isOverWords || isNaming ? int(isOverWords) + int(isNaming) + coded : 0;
}

/// Whether the first of `rows` gives the wording of each column, as survey tools write it.
bool startsWithWording(const std::vector<std::string_view>& names, std::span<const PendingRow> rows)
{
    // An item may well be a question, or have a word in place of a number, but hardly shows so many signs.
    constexpr int fewestSigns = 3;
    constexpr std::size_t fewestRows = 4;
    constexpr std::size_t columnsToJudge = 500;
    if (rows.size() < fewestRows)
        return false;
    const std::vector<std::string_view> cells = splitPacked(rows[0].packed);
    std::vector<std::vector<std::string_view>> below(std::min({cells.size(), names.size(), columnsToJudge}));
    for (const PendingRow& row : rows.subspan(1)) {
        std::string_view rest = row.packed;
        for (std::vector<std::string_view>& column : below) {
            if (const std::string_view cell = trimmed(takeUntil(rest, Table::separator)); !isMissing(cell))
                column.push_back(cell);
        }
    }
    int signs = 0;
    bool hasPlainSign = false;
    for (std::size_t at = 0; at < below.size(); ++at) {
        const std::optional<int> found = wordingSigns(names[at], trimmed(cells[at]), below[at]);
        if (!found)
            return false;
        signs += *found;
        hasPlainSign = hasPlainSign || *found > 1;
    }
    return hasPlainSign && signs >= fewestSigns;
}

/// Qualtrics puts the questions, and then their ids, under the header; SurveyMonkey the kinds of answer.
std::size_t surveyRows(const std::vector<std::string_view>& names, std::span<const PendingRow> rows)
{
    for (std::size_t row = 0; row < std::min<std::size_t>(2, rows.size()); ++row) {
        if (rows[row].packed.starts_with("{\"ImportId\""))
            return row + 1;
    }
    if (rows.size() < 2)
        return 0;
    const std::string first = plainName(names.front());
    const std::string under = plainName(splitPacked(rows[0].packed).front());
    const bool isKnown =
        (first == "start_date" && under == first) || (first == "respondent_id" && under.empty());
    return isKnown || startsWithWording(names, rows) ? 1 : 0;
}

/// Orange keeps its texts as "meta", and learns nothing from the other columns of that flag.
void addOrangeRole(std::map<std::size_t, Role>& roles, std::size_t column, char type, std::string_view flags)
{
    const auto has = [&](char flag) { return flags.find(flag) != std::string_view::npos; };
    const bool hasLabel =
        std::ranges::any_of(roles, [](const auto& entry) { return entry.second == Role::Label; });
    if (has('c'))
        roles[column] = hasLabel ? Role::Ignored : Role::Label;
    else if (has('i') || has('w') || (has('m') && type != 's' && type != 0))
        roles[column] = Role::Ignored;
    else if (type == 'd')
        roles[column] = Role::Categorical;
}

/// The first letter of each flag in the cell; nothing if it holds anything else.
std::optional<std::string> orangeFlags(std::string_view cell)
{
    static const std::set<std::string_view> known{"class", "c", "ignore", "i", "meta", "m", "weight", "w"};
    std::string flags;
    for (cell = trimmed(cell); !cell.empty();) {
        const std::string_view word = takeUntil(cell, ' ');
        if (known.contains(word))
            flags += word.front();
        else if (word.find('=') == std::string_view::npos)
            return std::nullopt;
    }
    return flags;
}

/// A row of types, in which a list of values stands for "discrete", and a row of flags, which may be blank.
HeaderRows orangeRows(std::span<const PendingRow> rows)
{
    static const std::map<std::string_view, char> known{
        {"continuous", 'c'},  {"numeric", 'c'}, {"c", 'c'},      {"n", 'c'},    {"discrete", 'd'},
        {"categorical", 'd'}, {"d", 'd'},       {"string", 's'}, {"text", 's'}, {"s", 's'},
        {"time", 't'},        {"t", 't'},       {"", '\0'}};
    if (rows.size() < 2)
        return {};
    std::string types;
    bool namesType = false;
    const std::vector<std::string_view> cells = splitPacked(rows[0].packed);
    const auto spelled = std::ranges::count_if(cells, [](std::string_view cell) {
        return cell == "continuous" || cell == "discrete" || cell == "string";
    });
    // Then a column that somebody has added need not keep to the form.
    const bool isSure = spelled > 1;
    for (const std::string_view cell : cells) {
        const auto type = known.find(trimmed(cell));
        if (type == known.end() && wordCount(cell) < 2 && !isSure)
            return {};
        types += type != known.end() ? type->second : wordCount(cell) < 2 ? '\0' : 'd';
        namesType = namesType || (type != known.end() && type->second != 0);
    }
    const std::string_view next = rows[1].packed;
    const bool hasFlags =
        !rows[1].afterBlank || std::ranges::all_of(splitPacked(next), [](std::string_view cell) {
            return orangeFlags(cell).has_value();
        });
    const std::string_view flagRow = hasFlags ? next : "";
    std::vector<std::string> flags;
    for (const std::string_view cell : splitPacked(flagRow)) {
        const std::optional<std::string> letters = orangeFlags(cell);
        if (!letters && !(isSure && flags.size() < types.size() && types[flags.size()] == '\0'))
            return {};
        flags.push_back(letters.value_or(""));
    }
    // Data may have single letters too, but then the rows that follow have the same.
    const bool spellsFlag =
        flagRow.find("class") != std::string_view::npos || flagRow.find("meta") != std::string_view::npos;
    if (!spellsFlag && !(namesType && spelled > 0))
        return {};
    HeaderRows found{hasFlags ? 2U : 1U, "Orange's types and flags"};
    flags.resize(types.size());
    for (std::size_t at = 0; at < types.size(); ++at)
        addOrangeRole(found.roles, at, types[at], flags[at]);
    return found;
}

} // namespace

HeaderRows findHeaderRows(std::string_view header, std::span<const PendingRow> rows)
{
    // Markdown and the shells of databases underline the header.
    if (!rows.empty() && rows[0].packed.find("---") != std::string::npos &&
        rows[0].packed.find_first_not_of(std::string("-:+| ") + Table::separator) == std::string::npos)
        return {1, "a ruled line"};
    if (HeaderRows orange = orangeRows(rows); orange.count > 0)
        return orange;
    if (const std::size_t count = surveyRows(splitPacked(header), rows); count > 0)
        return {.count = count, .kind = "a further header", .namesColumns = true};
    return {startsWithUnits(rows) ? 1U : 0U, "a row of units"};
}

std::map<std::size_t, Role> takeOrangePrefixes(std::vector<Column>& columns)
{
    static const QRegularExpression prefix("^([cimw]?)([CDST]?)#(?=\\S)");
    const auto prefixOf = [](const Column& column) {
        return prefix.match(QString::fromStdString(column.name));
    };
    const auto isPrefixed = [&](const Column& column) {
        return column.name.find('#') < 3 && prefixOf(column).capturedLength() > 1;
    };
    std::map<std::size_t, Role> roles;
    // One alone may be a name such as "C#skills".
    if (std::ranges::count_if(columns, isPrefixed) < 2)
        return roles;
    for (std::size_t at = 0; at < columns.size(); ++at) {
        if (!isPrefixed(columns[at]))
            continue;
        const QRegularExpressionMatch match = prefixOf(columns[at]);
        addOrangeRole(roles, at, asciiLower(match.captured(2).toStdString()[0]),
                      match.captured(1).toStdString());
        columns[at].name.erase(0, std::size_t(match.capturedLength()));
    }
    return roles;
}

} // namespace plateau
