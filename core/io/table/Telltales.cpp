#include "core/io/table/Telltales.h"

#include "core/data/Cells.h"
#include "core/io/Warnings.h"
#include "core/io/files/FileBytes.h"

#include <Eigen/Core>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <set>

namespace plateau {
namespace {

/// A pattern in fewer rows may well be chance.
constexpr std::size_t fewestTellingRows = 5;
constexpr std::size_t rowsPerSlip = 50;

/// Rows spread over the table.
struct LabeledSample
{
    std::vector<std::vector<std::string_view>> rows;
    std::vector<std::vector<std::size_t>> classes; ///< For each class, positions in `rows`.
    std::vector<std::size_t> unlabeled;
};

/// Up to the same number of rows from each class, so that a rare class is not missed.
LabeledSample sampleByLabel(const Table& table, const GivenLabels& given)
{
    constexpr std::size_t mostCells = 500'000;
    constexpr std::size_t mostRows = 10'000;
    const std::size_t wanted = std::min(mostRows, 1 + mostCells / table.columns.size());
    const std::size_t each = 1 + wanted / (given.classes.size() + 1);
    LabeledSample sample;
    sample.classes.resize(given.classes.size());
    std::vector<std::size_t> met(given.classes.size() + 1);
    for (std::size_t row = 0; row < table.rowCount() && sample.rows.size() < 2 * wanted; ++row) {
        const int label = given.rows[row];
        const std::size_t count = label < 0 ? given.unlabeled : given.counts[label];
        if (met[label + 1]++ % ((count + each - 1) / each) != 0)
            continue;
        (label < 0 ? sample.unlabeled : sample.classes[label]).push_back(sample.rows.size());
        table.split(row, sample.rows.emplace_back());
    }
    return sample;
}

/// Whether each class has one value of its own in the column, but for a few slips.
bool copiesClasses(const LabeledSample& sample, std::size_t column)
{
    std::set<std::string_view> codes;
    std::size_t rows = 0;
    std::size_t largest = 0;
    std::size_t slips = 0;
    for (const std::vector<std::size_t>& members : sample.classes) {
        const auto cellOf = [&](std::size_t row) { return labelKey(trimmed(sample.rows[row][column])); };
        // Boyer and Moore's majority vote.
        std::string_view code;
        std::size_t lead = 0;
        for (const std::size_t row : members) {
            code = lead == 0 ? cellOf(row) : code;
            lead = cellOf(row) == code ? lead + 1 : lead - 1;
        }
        const bool isOwn = codes.insert(code).second;
        slips += members.size() - (isOwn ? std::size_t(std::ranges::count(members, code, cellOf)) : 0);
        rows += members.size();
        largest = std::max(largest, members.size());
    }
    // Where labels seldom repeat, any column of different cells has a value for each.
    return rows >= 4 * fewestTellingRows && rows >= 3 * codes.size() && rows - largest >= fewestTellingRows &&
           slips * rowsPerSlip <= rows - largest;
}

/// How closely a column's numbers follow the labels, from 0 to 1. A label that is no number counts by its
/// position.
double correlationWithLabels(const LabeledSample& sample, const GivenLabels& given,
                             std::span<const Column> columns, std::size_t column)
{
    const bool hasComma = columns[columnsWith(columns, Role::Label).front()].decimalComma;
    Eigen::MatrixX2d pairs(sample.rows.size(), 2);
    Eigen::Index count = 0;
    for (std::size_t label = 0; label < given.classes.size(); ++label) {
        const double target = parseNumber(given.classes[label], hasComma).value_or(double(label));
        for (const std::size_t row : sample.classes[label]) {
            const auto value = parseMeasure(sample.rows[row][column], columns[column].decimalComma);
            if (value && !isMissing(given.classes[label]))
                pairs.row(count++) << target, *value;
        }
    }
    if (count < Eigen::Index(4 * fewestTellingRows))
        return 0;
    const Eigen::MatrixX2d centred = pairs.topRows(count).rowwise() - pairs.topRows(count).colwise().mean();
    // A lone measurement that the label is a multiple of is what there is to learn from.
    constexpr double rounding = 0.01;
    if (std::ranges::count_if(columns, isFeature, &Column::role) == 1 &&
        (pairs.topRows(count).col(0) - pairs.topRows(count).col(1)).norm() > rounding * centred.col(0).norm())
        return 0;
    const double scale = centred.col(0).norm() * centred.col(1).norm();
    return scale > 0 ? std::abs(centred.col(0).dot(centred.col(1))) / scale : 0;
}

/// Whether the column has a class's name, and is 1 for that class and 0 for the others.
bool ticksItsClass(const LabeledSample& sample, const GivenLabels& given, const std::string& name,
                   std::size_t column)
{
    const auto own = std::size_t(std::ranges::find(given.classes, name) - given.classes.begin());
    for (std::size_t label = 0; label < given.classes.size() && own < given.classes.size(); ++label) {
        const auto fits = [&](std::size_t row) {
            return labelKey(trimmed(sample.rows[row][column])) == (label == own ? "1" : "0");
        };
        if (10 * std::ranges::count_if(sample.classes[label], fits) < 9 * std::ssize(sample.classes[label]))
            return false;
    }
    return own < given.classes.size() && given.classes.size() > 1;
}

/// A column for each class, such as its votes or its probability, of which the label's has the largest
/// number. Nothing if `numeric` has no such columns.
std::vector<std::size_t> findTallies(const LabeledSample& sample, std::span<const Column> columns,
                                     std::span<const std::size_t> numeric)
{
    const auto classes = Eigen::Index(sample.classes.size());
    if (classes < 2 || std::ssize(numeric) < classes ||
        sample.rows.size() < sample.unlabeled.size() + 4 * fewestTellingRows)
        return {};
    const auto valueAt = [&](std::size_t row, std::size_t column) {
        return parseNumber(sample.rows[row][column], columns[column].decimalComma).value_or(0);
    };
    Eigen::ArrayXXd means = Eigen::ArrayXXd::Zero(std::ssize(numeric), classes);
    for (Eigen::Index label = 0; label < classes; ++label) {
        for (const std::size_t row : sample.classes[label]) {
            for (Eigen::Index at = 0; at < means.rows(); ++at)
                means(at, label) +=
                    std::abs(valueAt(row, numeric[at])) / double(sample.classes[label].size());
        }
    }
    const Eigen::ArrayXXd shares = means.colwise() / means.rowwise().sum().max(1e-12);
    std::vector<std::size_t> tallies;
    for (Eigen::Index label = 0, best = 0; label < classes; ++label) {
        shares.col(label).maxCoeff(&best);
        tallies.push_back(numeric[best]);
    }
    for (std::size_t label = 0; label < tallies.size(); ++label) {
        std::size_t ties = 0;
        std::size_t losses = 0;
        for (const std::size_t row : sample.classes[label]) {
            double rival = std::numeric_limits<double>::lowest();
            for (std::size_t other = 0; other < tallies.size(); ++other)
                rival = other == label ? rival : std::max(rival, valueAt(row, tallies[other]));
            ties += rival == valueAt(row, tallies[label]) ? 1 : 0;
            losses += rival > valueAt(row, tallies[label]) ? 1 : 0;
        }
        if (ties * 2 > sample.classes[label].size() || losses * rowsPerSlip > sample.classes[label].size())
            return {};
    }
    return tallies;
}

/// How the column gives the label away; empty if it does not.
std::string howItTells(const LabeledSample& sample, const GivenLabels& given, std::span<const Column> columns,
                       std::size_t column)
{
    const auto filledAmong = [&](const std::vector<std::size_t>& members) {
        return double(std::ranges::count_if(members, [&](std::size_t row) {
            return !trimmed(sample.rows[row][column]).empty() && sample.rows[row][column] != "NA";
        }));
    };
    std::vector<double> filled(sample.classes.size());
    std::ranges::transform(sample.classes, filled.begin(), filledAmong);
    const double known = std::reduce(filled.begin(), filled.end());
    const auto unlabeled = double(sample.unlabeled.size());
    const auto all = double(sample.rows.size());
    const bool isNumeric = columns[column].role == Role::Numeric;

    if (known >= fewestTellingRows && filledAmong(sample.unlabeled) <= 0.01 * unlabeled) {
        if (unlabeled >= fewestTellingRows && std::pow(1 - known / all, unlabeled) < 1e-3)
            return "it is filled only where there is a label";
        const auto top = std::size_t(std::ranges::max_element(filled) - filled.begin());
        const auto members = double(sample.classes[top].size());
        if (!isNumeric && filled[top] == known && known >= 0.95 * members && known >= 2 * fewestTellingRows &&
            all - unlabeled - members >= 2 * fewestTellingRows)
            return "it is filled only for the class " + excerpt(given.classes[top]);
    }
    // The same numbers, perhaps rounded or in another unit.
    constexpr double copyCorrelation = 0.9999;
    const bool areMeasured = isNumeric && given.classes.size() > 2 * fewestTellingRows;
    if (copiesClasses(sample, column) ||
        (isNumeric && ticksItsClass(sample, given, columns[column].name, column)) ||
        (areMeasured && correlationWithLabels(sample, given, columns, column) > copyCorrelation))
        return "it copies the label column";
    return {};
}

} // namespace

void ignoreTelltales(Source& source, const ReadOptions& options, const GivenLabels& given)
{
    if (given.classes.empty())
        return;
    std::vector<Column>& columns = source.table.columns;
    const LabeledSample sample = sampleByLabel(source.table, given);
    // In a table of measurements alone, the largest of them may be just what there is to learn.
    const std::vector<std::size_t> tallies =
        hasTextOrPicture(columns) ? findTallies(sample, columns, columnsWith(columns, Role::Numeric))
                                  : std::vector<std::size_t>();
    for (std::size_t at = 0; at < columns.size(); ++at) {
        if (!isFeature(columns[at].role) || options.roles.contains(at) ||
            std::ranges::count(options.textColumns, columns[at].name) > 0)
            continue;
        std::string how = howItTells(sample, given, columns, at);
        if (how.empty() && std::ranges::count(tallies, at) > 0)
            how = "it counts for one class, and the largest count is the label";
        if (how.empty())
            continue;
        source.telltale = columns[at].name;
        columns[at].role = source.declaredRoles[at] = Role::Ignored;
        warn(source,
             "The column {} gives the label away, as {}. It is ignored. If it is known before labeling, give "
             "it a role.",
             excerpt(columns[at].name), how);
    }
}

void refuseLoneTelltale(const Source& source)
{
    if (!source.telltale.empty() && source.table.embeddings.width == 0 &&
        std::ranges::none_of(source.table.columns, isFeature, &Column::role))
        throw Error("In {}, the column {} gives the label away, and no other is left to learn from. Add "
                    "columns that describe the items, or give it a role if it is known before labeling.",
                    shownName(source.path), excerpt(source.telltale));
}

} // namespace plateau
