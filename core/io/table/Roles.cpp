#include "core/data/Cells.h"
#include "core/data/LabelLists.h"
#include "core/io/Source.h"
#include "core/io/Warnings.h"
#include "core/io/files/FileBytes.h"
#include "core/io/table/ColumnNames.h"
#include "core/io/table/ColumnProfile.h"
#include "core/io/table/GuessColumns.h"

#include <algorithm>
#include <iterator>
#include <set>
#include <utility>

namespace plateau {
namespace {

bool coversMost(std::size_t count, const ColumnProfile& profile)
{
    return count > 0 && count * 10 >= profile.filled * 9;
}

bool holdsNumbers(const ColumnProfile& profile)
{
    const std::size_t numbers = std::max(profile.pointNumbers, profile.commaNumbers);
    // One slip of the pen does not make a short column of measurements categorical.
    // Nor do a few words for "no value", such as "unknown".
    return coversMost(numbers, profile) ||
           (2 * numbers >= profile.filled && profile.distinctWords <= 3 && profile.distinct > 12) ||
           (numbers >= 4 && numbers + 1 == profile.filled && profile.distinct > 4);
}

bool isMostlyDistinct(const ColumnProfile& profile)
{
    return profile.distinct * 2 > profile.filled;
}

bool holdsProse(const ColumnProfile& profile)
{
    const bool isVaried = isMostlyDistinct(profile) || profile.distinct > 100;
    return profile.filled > 0 &&
           (profile.words >= 8 * profile.filled || (isVaried && profile.words >= 3 * profile.filled));
}

/// Large or distinct integers alone prove nothing: prices and populations are such.
bool isRowCounter(const std::string& name, std::size_t position, const ColumnProfile& profile, bool hasProse)
{
    static const std::set<std::string> counters{"",       "index", "no",  "nr",  "num",
                                                "number", "row",   "key", "item"};
    const bool isUniqueInteger = profile.integers == profile.filled && profile.distinct == profile.filled;
    // A table may well have a row for each year or age, and a few measurements may go up in steps.
    static const std::set<std::string> scales{"year", "age", "day", "week", "month", "hour"};
    // Shuffled, they may be ranks, which a table of texts seldom has.
    const bool isRun = profile.countsRows || (profile.isSerial && (profile.isSorted || hasProse));
    return (isRun && profile.filled >= 20 && !scales.contains(name)) ||
           (profile.countsRows && hasProse && profile.filled >= 3 && position == 0) ||
           (counters.contains(name) && (profile.countsRows || (isUniqueInteger && position == 0)));
}

Role guessRole(const Source& source, std::size_t position, const ColumnProfile& profile, bool hasProse)
{
    const std::string& given = source.table.columns[position].name;
    const std::string name =
        source.header && given == fmt::format("Column {}", position + 1) ? "" : plainName(given);
    if (isBookkeepingName(name))
        return Role::Ignored;
    if (coversMost(profile.images, profile))
        return Role::Image;
    if (name == "text")
        return Role::Text;
    if (profile.isConstant || coversMost(profile.dates, profile) || coversMost(profile.splits, profile) ||
        isRowCounter(name, position, profile, hasProse))
        return Role::Ignored;

    const bool hasFractions = holdsNumbers(profile) && profile.integers * 2 < profile.filled;
    if (name == "id")
        return Role::Ignored;
    if ((isIdName(name) && !hasFractions) || (holdsNumbers(profile) && !hasFractions && profile.codes > 0))
        return isMostlyDistinct(profile) || profile.distinct > 100 ? Role::Ignored : Role::Categorical;
    if (holdsNumbers(profile))
        return Role::Numeric;
    if (holdsProse(profile) || (isTextName(name) && (isMostlyDistinct(profile) || profile.distinct > 50 ||
                                                     profile.words >= 3 * profile.filled)))
        return Role::Text;
    if (isMostlyDistinct(profile) && profile.distinct >= 20)
        return profile.tokens * 2 > profile.filled ? Role::Ignored : Role::Text;
    // Open answers of a word or two repeat as categories do, but put the same words together in many ways.
    constexpr std::size_t fewestSharedWords = 8;
    return profile.sharedWords >= fewestSharedWords ? Role::Text : Role::Categorical;
}

/// Where a column reads both ways, as 1,234 does, the other columns decide, and then the separator.
void guessDecimalMarks(Source& source, std::span<const ColumnProfile> profiles)
{
    int commaVotes = 0;
    for (const ColumnProfile& profile : profiles) {
        if (holdsNumbers(profile))
            commaVotes += int(profile.commaNumbers > profile.pointNumbers) -
                          int(profile.commaNumbers < profile.pointNumbers);
    }
    const bool usesCommas = commaVotes > 0;
    for (std::size_t position = 0; position < profiles.size(); ++position) {
        const ColumnProfile& profile = profiles[position];
        bool& decimalComma = source.table.columns[position].decimalComma;
        if (!holdsNumbers(profile))
            decimalComma = false;
        else if (profile.commaNumbers != profile.pointNumbers)
            decimalComma = profile.commaNumbers > profile.pointNumbers;
        else
            decimalComma = usesCommas || (commaVotes == 0 && source.delimiter == ';' &&
                                          source.table.cell(0, position).find(',') != std::string_view::npos);
    }
}

/// Whether a column that is named like a label holds something other than the classes that the user declared.
bool contradictsClasses(Table& table, std::size_t position, const ReadOptions& options)
{
    const bool isSure = isSureLabelName(table.columns[position].name);
    if (options.classes.empty() || (isSure && (options.joinsProject || options.classes.size() == 1)))
        return false;
    const Role role = std::exchange(table.columns[position].role, Role::Label);
    GivenLabels given = options.labelSets ? givenSets(table) : givenLabels(table);
    table.columns[position].role = role;
    std::set<std::string> declared;
    std::ranges::transform(options.classes, std::inserter(declared, declared.end()), classKey);
    const auto shared = std::size_t(std::ranges::count_if(
        given.classes, [&](const std::string& name) { return declared.contains(classKey(name)); }));
    std::erase_if(given.classes, [&](const std::string& name) {
        return declared.contains(classKey(name)) || isMissing(name) || labelKey(name) == "-1";
    });
    // One name in common, such as "other", proves little.
    return (shared == 0 && !given.classes.empty()) ||
           (!isSure && given.classes.size() > shared && 2 * shared < declared.size());
}

std::optional<std::size_t> guessLabelColumn(Source& source, const ReadOptions& options,
                                            std::span<const ColumnProfile> profiles,
                                            const std::map<std::size_t, Role>& settled)
{
    const std::vector<Column>& columns = source.table.columns;
    const bool hasX =
        std::ranges::any_of(columns, [](const Column& column) { return plainName(column.name) == "x"; });
    std::optional<std::size_t> refused;
    std::optional<std::size_t> best;
    for (std::size_t position = 0; position < columns.size(); ++position) {
        const std::string& name = columns[position].name;
        const ColumnProfile& profile = profiles[position];
        const std::optional<std::size_t> rank = labelNameRank(name);
        if (!rank || settled.contains(position))
            continue;
        const bool isCoordinate = hasX && plainName(name) == "y" && holdsNumbers(profile) &&
                                  (profile.distinct > 10 || isMostlyDistinct(profile));
        const bool isProse = !isBookkeepingName(name) && holdsProse(profile) && isMostlyDistinct(profile) &&
                             profile.filled >= 10;
        if (isCoordinate || isProse || (best && rank >= labelNameRank(columns[*best].name)))
            continue;
        (contradictsClasses(source.table, position, options) ? refused : best) = position;
    }
    if (refused && !best && !options.joinsProject) {
        const std::string message =
            fmt::format("The column {} does not hold the declared classes, so it is not taken "
                        "for the labels. If it should be, choose it as the label column.",
                        excerpt(columns[*refused].name));
        if (std::ranges::count(source.warnings, message, &Warning::message) == 0)
            source.warnings.push_back({0, message});
    }
    return best;
}

/// "confidence" and "time" are ordinary measurements, except beside the columns that an export adds.
void ignoreExportedColumns(std::vector<Column>& columns)
{
    bool isExported = false;
    for (Column& column : columns) {
        const std::string name = plainName(column.name);
        isExported = isExported || name.starts_with("predicted_label") || name == "annotator";
        if (isExported && (name == "confidence" || name.starts_with("probability_") ||
                           name.starts_with("standard_deviation") || name == "confidence_2" ||
                           name == "time" || name == "time_2" || name == "lead_time"))
            column.role = Role::Ignored;
    }
}

std::size_t chosenColumn(const Source& source, const std::string& name)
{
    const std::vector<Column>& columns = source.table.columns;
    auto found = std::ranges::find(columns, name, &Column::name);
    if (found == columns.end()) {
        const QString wanted = QString::fromStdString(name).trimmed();
        found = std::ranges::find_if(columns, [&](const Column& column) {
            return QString::fromStdString(column.name).compare(wanted, Qt::CaseInsensitive) == 0;
        });
    }
    if (found != columns.end())
        return std::size_t(found - columns.begin());

    if (const auto number = exactNumber<std::size_t>(name); number >= 1U && number <= columns.size())
        return *number - 1;

    std::vector<std::string> names(columns.size());
    std::ranges::transform(columns, names.begin(), &Column::name);
    throw Error("{} has no column {}. Give a number from 1 to {}, or one of: {}.", shownName(source.path),
                excerpt(name), columns.size(), excerptList(names));
}

std::map<std::size_t, Role> chosenRoles(const Source& source, const ReadOptions& options)
{
    std::map<std::size_t, Role> chosen;
    for (const std::string& name : options.textColumns)
        chosen[chosenColumn(source, name)] = Role::Text;
    for (const std::string& name : options.ignoredColumns)
        chosen[chosenColumn(source, name)] = Role::Ignored;
    const bool hasLabelByPosition =
        std::ranges::any_of(options.roles, [](const auto& entry) { return entry.second == Role::Label; });
    if (options.labelColumn && !options.labelColumn->empty() && !hasLabelByPosition)
        chosen[chosenColumn(source, *options.labelColumn)] = Role::Label;
    for (const auto& [position, role] : options.roles) {
        if (position >= source.table.columns.size())
            throw Error("{} has no column {}; it has {}.", shownName(source.path), position + 1,
                        source.table.columns.size());
        chosen[position] = role;
    }
    if (std::ranges::count_if(chosen, [](const auto& entry) { return entry.second == Role::Label; }) > 1)
        throw Error("Only one column of {} can be the label. Give the others another role.",
                    shownName(source.path));
    return chosen;
}

} // namespace

ReadOptions withRolesPlaced(const Source& source, ReadOptions options)
{
    for (const auto& [name, role] : options.namedRoles)
        options.roles[chosenColumn(source, name)] = role;
    return options;
}

void assignRoles(Source& source, const ReadOptions& options)
{
    std::map<std::size_t, Role> settled = chosenRoles(source, options);
    const auto hasLabel = [&] {
        return std::ranges::any_of(settled, [](const auto& entry) { return entry.second == Role::Label; });
    };
    std::vector<Column>& columns = source.table.columns;
    for (const auto& [position, role] : source.declaredRoles) {
        if (position < columns.size() && (role != Role::Label || !(options.labelColumn || hasLabel())))
            settled.emplace(position, role);
        else if (position < columns.size() && source.hasClassFolders)
            settled.emplace(position, Role::Ignored); // A folder's name is never a feature.
    }

    const std::vector<ColumnProfile> profiles = profileColumns(source.table);
    guessDecimalMarks(source, profiles);
    const bool hasProse = std::ranges::any_of(profiles, holdsProse);
    for (std::size_t position = 0; position < columns.size(); ++position) {
        const Role role = guessRole(source, position, profiles[position], hasProse);
        columns[position].role = role == Role::Text && !options.textColumns.empty() ? Role::Ignored : role;
    }
    ignoreExportedColumns(columns);
    if (!options.labelColumn && !hasLabel()) {
        if (const std::optional<std::size_t> label = guessLabelColumn(source, options, profiles, settled))
            settled[*label] = Role::Label;
    }
    for (const auto& [position, role] : settled)
        columns[position].role = role;
    findGuessColumns(source, options, profiles, settled);

    // A lone column of varied words is what the user came to label, however short they are.
    std::vector<std::size_t> candidates;
    for (std::size_t position = 0; position < columns.size(); ++position) {
        if (!tellsAnswer(columns[position].role) &&
            (columns[position].role != Role::Ignored || columns.size() == 1))
            candidates.push_back(position);
    }
    if (candidates.size() == 1 && !settled.contains(candidates[0]) &&
        columns[candidates[0]].role != Role::Image) {
        const ColumnProfile& profile = profiles[candidates[0]];
        if (!holdsNumbers(profile) && (isMostlyDistinct(profile) || profile.words > profile.filled))
            columns[candidates[0]].role = Role::Text;
    }
}

} // namespace plateau
