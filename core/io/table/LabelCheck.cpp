#include "core/io/table/LabelCheck.h"

#include "core/data/Cells.h"
#include "core/data/GivenLabels.h"
#include "core/io/Warnings.h"
#include "core/io/table/Layouts.h"
#include "core/io/table/SetColumns.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <unordered_set>

namespace plateau {

namespace {

void checkDoubtfulLabel(Source& source, const GivenLabels& given)
{
    const auto has = [&](std::string_view name) {
        return std::ranges::count(given.classes, name, labelKey) > 0;
    };
    for (std::size_t at = 0; at < given.classes.size(); ++at) {
        const std::string& name = given.classes[at];
        const bool isMost = 2 * given.counts[at] >= given.rows.size() - given.unlabeled;
        const bool isMinusOne =
            labelKey(name) == "-1" && !(given.classes.size() == 2 && has("1")) && !has("+1");
        const bool isLibrarys = name == "NA" || name == "nan" || name == "NaN";
        if (given.counts[at] < 2 || !(isLibrarys || (isMost && (isMinusOne || isMissing(name)))))
            continue;
        source.doubtfulLabel = name;
        source.warnings.push_back({0,
                                   fmt::format("{} of the labels are {}, which was read as a class. If it "
                                               "means “no label yet”, mark it as unlabeled.",
                                               given.counts[at], excerpt(name)),
                                   {FileOption::Unlabeled, "mark it as unlabeled"}});
        return;
    }
}

/// doccano's cells such as "a#b", where a and b are classes too.
void setJoinedLabelsAside(Source& source, std::size_t column, const GivenLabels& given)
{
    const auto isJoined = [&](const std::string& name) {
        QStringList parts = QString::fromStdString(name).split('#');
        return parts.size() > 1 && parts.removeDuplicates() == 0 &&
               std::ranges::all_of(parts, [&](const QString& part) {
                   return std::ranges::any_of(part, [](QChar c) { return c.isLetterOrNumber(); }) &&
                          std::ranges::count(given.classes, part.toStdString()) > 0;
               });
    };
    std::vector<bool> joined;
    joined.reserve(given.classes.size());
    for (const std::string& name : given.classes)
        joined.push_back(!parseNumber(name, true) && isJoined(name));
    const auto first = std::ranges::find(joined, true);
    if (first == joined.end())
        return;
    source.declaredRoles[source.table.columns.size()] = Role::Ignored;
    source.table.columns.push_back({"all_" + source.table.columns[column].name});
    std::size_t count = 0;
    rewriteRows(source.table, [&](std::size_t row, std::vector<std::string>& cells) {
        if (given.rows[row] >= 0 && joined[given.rows[row]]) {
            std::swap(cells[column], cells.back());
            ++count;
        }
        return true;
    });
    source.warnings.push_back(
        {0, fmt::format("{} labels join several classes, such as {}. They were left unlabeled, and kept in "
                        "the last column.",
                        count, excerpt(given.classes[std::size_t(first - joined.begin())]))});
    offerLabelSets(source, "Label cells join several classes.");
}

/// A column that is filled only once an item has been judged, such as a reason for exclusion: unlabeled items
/// never have it, or it is filled for exactly one class.
void ignoreTelltales(Source& source, const ReadOptions& options, const GivenLabels& given)
{
    constexpr std::size_t fewest = 5;
    constexpr std::size_t mostCells = 2'000'000;
    Table& table = source.table;
    const std::size_t groups = given.classes.size() + 1;
    std::vector<double> rows(groups);
    std::vector<std::vector<double>> filled(table.columns.size(), rows);
    std::vector<std::string_view> cells;
    for (std::size_t row = 0; row < table.rowCount();
         row += 1 + table.rowCount() * table.columns.size() / mostCells) {
        table.split(row, cells);
        const int group = given.rows[row] + 1;
        ++rows[group];
        for (std::size_t at = 0; at < cells.size(); ++at)
            filled[at][group] += trimmed(cells[at]).empty() || cells[at] == "NA" ? 0 : 1;
    }
    const double labeled = std::reduce(rows.begin() + 1, rows.end());
    const auto isFeature = [](const Column& column) {
        return column.role != Role::Label && column.role != Role::Ignored;
    };
    for (std::size_t at = 0; at < filled.size(); ++at) {
        Column& column = table.columns[at];
        const double known = std::reduce(filled[at].begin() + 1, filled[at].end());
        const bool isChosen =
            options.roles.contains(at) || std::ranges::count(options.textColumns, column.name) > 0;
        if (!isFeature(column) || isChosen || known < fewest || filled[at][0] > 0.01 * rows[0] ||
            std::ranges::count_if(table.columns, isFeature) < 2)
            continue;
        const auto top =
            std::size_t(std::max_element(filled[at].begin() + 1, filled[at].end()) - filled[at].begin());
        const bool skipsUnlabeled =
            rows[0] >= fewest && std::pow(1 - known / (labeled + rows[0]), rows[0]) < 1e-3;
        const bool marksClass = column.role != Role::Numeric && filled[at][top] == known &&
                                known >= 0.95 * rows[top] && known >= 2 * fewest &&
                                labeled - rows[top] >= 2 * fewest;
        if (!skipsUnlabeled && !marksClass)
            continue;
        column.role = source.declaredRoles[at] = Role::Ignored;
        source.warnings.push_back(
            {0, fmt::format("The column {} gives the label away, as it is filled only {}. It is ignored. If "
                            "it is known before labeling, give it a role.",
                            excerpt(column.name),
                            skipsUnlabeled ? "where there is a label"
                                           : "for the class " + excerpt(given.classes[top - 1]))});
    }
}

} // namespace

void blankUnlabeled(Source& source, const ReadOptions& options)
{
    const std::vector<std::size_t> columns = columnsWith(source.table.columns, Role::Label);
    if (columns.empty() || options.unlabeled.empty())
        return;
    rewriteRows(source.table, [&](std::size_t, std::vector<std::string>& cells) {
        std::string& cell = cells[columns.front()];
        if (std::ranges::count(options.unlabeled, labelKey(trimmed(cell)), labelKey) > 0)
            cell.clear();
        return true;
    });
}

void checkLabelColumn(Source& source, const ReadOptions& options)
{
    constexpr std::size_t mostClasses = 1000;
    if (!source.hasLabelSets)
        checkLabelSpellings(source);
    const GivenLabels given = givenLabels(source.table);
    if (given.classes.empty() || given.classes.size() > mostClasses ||
        given.classes.size() * source.table.columns.size() > 1'000'000)
        return;
    checkDoubtfulLabel(source, given);
    ignoreTelltales(source, options, given);
    if (!source.hasLabelSets)
        setJoinedLabelsAside(source, columnsWith(source.table.columns, Role::Label).front(), given);
}

void checkLabelSpellings(Source& source)
{
    constexpr std::size_t mostRows = 100'000;
    constexpr std::size_t mostWarnings = 10;
    const Table& table = source.table;
    const std::vector<std::size_t> columns = columnsWith(table.columns, Role::Label);
    if (columns.empty())
        return;

    std::unordered_set<std::string_view> seen;
    std::map<QString, std::string_view> spellings;
    std::size_t warnings = 0;
    for (std::size_t row = 0; row < std::min(table.rowCount(), mostRows) && warnings < mostWarnings; ++row) {
        const std::string_view label = trimmed(table.cell(row, columns.front()));
        if (label.empty() || !seen.insert(label).second)
            continue;
        QString key = QString::fromStdString(std::string(label))
                          .normalized(QString::NormalizationForm_KC)
                          .toCaseFolded();
        if (key.endsWith('.'))
            key.chop(1);
        if (const auto [first, isNew] = spellings.emplace(key, label); !isNew) {
            ++warnings;
            source.warnings.push_back({0, fmt::format("The label {} of item {} is spelled almost like {}, "
                                                      "but is a class of its own. If they are one "
                                                      "class, spell them alike in the file.",
                                                      excerpt(label), row + 1, excerpt(first->second))});
        }
    }
}

} // namespace plateau
