#include "core/wording/ResultsText.h"

#include "core/data/GivenLabels.h"
#include "core/io/table/Layouts.h"
#include "core/project/export/ExportParts.h"
#include "core/wording/AgreementText.h"
#include "core/wording/FlowText.h"
#include "core/wording/Phrases.h"

#include <QCoreApplication>
#include <QFileInfo>
#include <QJsonArray>
#include <QLocale>

#include <array>
#include <cmath>

namespace plateau {
namespace {

struct Outcome
{
    Q_DECLARE_TR_FUNCTIONS(plateau::Results)
};

using NamedEstimates = std::vector<std::pair<std::string, Estimate>>;

NamedEstimates byClass(const Results& results, std::span<const Estimate> estimates)
{
    NamedEstimates named;
    for (std::size_t at = 0; at < estimates.size(); ++at)
        named.emplace_back(results.hasClasses ? results.classes.at(at) : "", estimates[at]);
    return named;
}

std::vector<Estimate> differencesOf(const Results& results)
{
    std::vector<Estimate> differences;
    if (const auto& pair = results.compared)
        std::ranges::transform(results.groups.at(pair->first).proportions.estimates,
                               results.groups.at(pair->second).proportions.estimates,
                               std::back_inserter(differences), differenceOf);
    return differences;
}

QString differenceTitle(const Results& results)
{
    const auto [first, second] = results.compared.value();
    return Outcome::tr("%1 minus %2")
        .arg(groupTitle(results.groups[first]), groupTitle(results.groups[second]));
}

/// A value means little while its interval takes in over half of the scale, so people are shown the range
/// alone.
Estimate asShown(Estimate estimate, bool isShare)
{
    if (isShare && estimate.high - estimate.low > 0.5)
        estimate.value.reset();
    return estimate;
}

QString rowTitle(const Results& results, std::size_t at)
{
    return results.hasClasses ? QString::fromStdString(results.classes[at]).simplified()
                              : Outcome::tr("Mean");
}

QString pointsOf(double share)
{
    return QLocale().toString(100 * share, 'f', 1);
}

QString differenceText(const Estimate& difference, bool isShare)
{
    const auto signedText = [&](double value) {
        return (value > 0 ? "+" : "") + (isShare ? pointsOf(value) : chartNumber(value));
    };
    if (!difference.value)
        return "–";
    const QString value = signedText(*difference.value);
    return difference.margin() == 0
               ? value
               : Outcome::tr("%1 (%2 to %3)")
                     .arg(value, signedText(difference.low), signedText(difference.high));
}

QJsonValue finiteOrNull(std::optional<double> value)
{
    return value && std::isfinite(*value) ? QJsonValue(*value) : QJsonValue();
}

QJsonValue estimatesJson(const Results& results, std::span<const Estimate> estimates)
{
    QJsonObject object;
    addEstimatesJson(object, byClass(results, estimates));
    return object.begin().value();
}

} // namespace

Results resultsOf(const Status& status)
{
    return {.classes = status.classNames,
            .overall = status.proportions,
            .hasClasses = traitsOf(status.task).hasClasses,
            .agreement = status.agreement,
            .isSearch = status.search.has_value()};
}

void splitResults(Results& results, const Snapshot& snapshot, Learner& learner, std::size_t column,
                  const Progress& progress)
{
    results.groups = groupsBy(snapshot, learner, column, progress);
    results.column = snapshot.columns[column].name;
    results.compared =
        results.groups.size() == 2 ? std::optional(std::pair<std::size_t, std::size_t>(0, 1)) : std::nullopt;
}

Results chosenResults(const Snapshot& snapshot, Learner& learner, const ResultsChoice& choice,
                      const Progress& progress)
{
    Results results = resultsOf(statusOf(snapshot));
    if (!choice.compared.empty() && (choice.compared.size() != 2 || choice.column.empty()))
        throw Error(
            "A difference is between two groups of one column. Name the column, and two of its values.");
    results.confused = confusedPairs(snapshot, learner, progress);
    if (choice.column.empty())
        return results;
    const auto namesOf = [](const auto& list) {
        std::string names;
        for (const auto& each : list)
            names += fmt::format("{}\"{}\"", names.empty() ? "" : ", ", each.name);
        return names;
    };
    const std::optional<std::size_t> column = columnNamed(snapshot.columns, choice.column);
    if (!column)
        throw Error("There is no column \"{}\". The columns are {}.", choice.column,
                    namesOf(snapshot.columns));
    splitResults(results, snapshot, learner, *column, progress);
    const auto positionOf = [&](const std::string& name) {
        const auto found = findSpelling(results.groups, name, &Group::name);
        if (found == results.groups.end())
            throw Error("There is no group \"{}\". The groups are {}.", name, namesOf(results.groups));
        return std::size_t(found - results.groups.begin());
    };
    if (!choice.compared.empty())
        results.compared = {positionOf(choice.compared[0]), positionOf(choice.compared[1])};
    return results;
}

QString estimateText(const Estimate& found, bool isShare)
{
    const Estimate estimate = asShown(found, isShare);
    if (!estimate.value)
        return isShare && estimate.high - estimate.low < 1
                   ? Outcome::tr("%1–%2%").arg(pointsOf(estimate.low), pointsOf(estimate.high))
                   : "–";
    QString value = isShare ? pointsOf(*estimate.value) + '%' : chartNumber(*estimate.value);
    if (estimate.margin() == 0)
        return value;
    return isShare ? Outcome::tr("%1 (%2–%3)").arg(value, pointsOf(estimate.low), pointsOf(estimate.high))
                   : Outcome::tr("%1 (%2 to %3)")
                         .arg(value, chartNumber(estimate.low), chartNumber(estimate.high));
}

QString groupTitle(const Group& group)
{
    return group.name.empty() ? Outcome::tr("(empty)") : QString::fromStdString(group.name).simplified();
}

QList<QStringList> resultsTable(const Results& results)
{
    const std::size_t count = results.overall.estimates.size();
    QList<QStringList> rows{{results.hasClasses ? Outcome::tr("Class") : QString()}};
    for (std::size_t at = 0; at < count; ++at)
        rows.append({rowTitle(results, at)});
    rows << QStringList{Outcome::tr("Items")} << QStringList{Outcome::tr("Of those, labeled")};
    const auto addColumn = [&](const QString& title, const Proportions& proportions) {
        rows.front() << title;
        for (qsizetype at = 0; const Estimate& estimate : proportions.estimates)
            rows[++at] << estimateText(estimate, results.hasClasses);
        rows[rows.size() - 2] << countText(proportions.items);
        rows.back() << countText(proportions.labeled);
    };
    addColumn(Outcome::tr("All items"), results.overall);
    for (const Group& group : results.groups)
        addColumn(groupTitle(group), group.proportions);
    if (results.compared) {
        rows.front() << differenceTitle(results);
        for (qsizetype at = 0; const Estimate& difference : differencesOf(results))
            rows[++at] << differenceText(difference, results.hasClasses);
        rows[rows.size() - 2] << QString();
        rows.back() << QString();
    }
    return rows;
}

QString resultsNote(const Results& results)
{
    const Proportions& overall = results.overall;
    if (overall.estimates.empty())
        return Outcome::tr("There are no classes yet.");
    if (overall.margin == 0)
        return Outcome::tr("Every item is labeled, so these figures are exact.");
    if (!overall.estimates.front().value)
        return Outcome::tr("Too few items were drawn at random for an estimate. A range shows what the "
                           "labels so far allow.");
    return Outcome::tr("The 95% intervals in brackets rest on %1 items that were drawn at random.")
               .arg(countText(overall.sample)) +
           (results.compared ? Outcome::tr(" A difference whose interval takes in 0 may be chance.")
                             : QString());
}

QString groupsMethods(const Results& results)
{
    if (results.groups.empty() || results.overall.margin == 0)
        return {};
    return Outcome::tr(" Each group of “%1” was estimated in the same way, from its own part of the sample.")
               .arg(shortText(results.column, 60)) +
           (results.compared
                ? Outcome::tr(
                      " The interval of a difference combines those of its two groups (Newcombe, 1998).")
                : QString());
}

ChartData resultsChart(const Results& results)
{
    ChartData chart{
        .title = results.hasClasses ? Outcome::tr("Proportions") : Outcome::tr("Mean"),
        .subtitle = results.groups.empty()
                        ? Outcome::tr("with 95% intervals")
                        : Outcome::tr("by %1, with 95% intervals").arg(shortText(results.column, 40)),
        .yScale = results.hasClasses ? ChartData::Scale::Percent : ChartData::Scale::Linear,
        .emptyText = Outcome::tr("Appears once some items that were drawn at random have a label."),
        .explanation = Outcome::tr("Each dot is an estimate, and the line through it is its 95% interval.")};
    const auto addBar = [&](std::size_t at, const QString& series, const Estimate& estimate) {
        if (estimate.value || (results.hasClasses && estimate.margin() < 1))
            chart.bars.push_back({rowTitle(results, at),
                                  series,
                                  asShown(estimate, results.hasClasses).value,
                                  {estimate.low, estimate.high},
                                  estimateText(estimate, results.hasClasses)});
    };
    for (std::size_t at = 0; at < results.overall.estimates.size(); ++at) {
        if (results.groups.empty())
            addBar(at, {}, results.overall.estimates[at]);
        for (const Group& group : results.groups)
            addBar(at, groupTitle(group), group.proportions.estimates[at]);
    }
    return chart;
}

bool writeResultsTable(const Snapshot& snapshot, const Results& results, const QString& path)
{
    checkExportTarget(snapshot, path);
    const QString extension = QFileInfo(path).suffix().toLower();
    if (QStringList{"svg", "png", "pdf", "html", "htm"}.contains(extension))
        return false;
    if (!QStringList{"xlsx", "csv", "tsv"}.contains(extension))
        throw Error("Cannot write results to {}. End the name in .xlsx, .csv, .svg, .png, .pdf or .html.",
                    path.toStdString());
    Output output;
    if (results.isFlow()) {
        const QList<QStringList> rows = searchesTable(flowOf(snapshot).value(), true);
        for (const QString& name : rows.front())
            output.table.columns.push_back(
                {name.toStdString(), output.table.columns.size() < 2 ? Role::Categorical : Role::Numeric});
        for (const QStringList& row : rows.mid(1)) {
            std::vector<std::string> cells;
            for (const QString& cell : row)
                cells.push_back(cell.toStdString());
            output.table.append(cells);
        }
        writeOutput(path, output);
        return true;
    }
    output.table.columns = {{results.column.empty() ? "group" : results.column, Role::Categorical},
                            {"class", Role::Label}};
    for (const char* name : {"estimate", "low", "high", "items", "labeled"})
        output.table.columns.push_back({name, Role::Numeric});
    const auto number = [](std::optional<double> value) {
        return value && std::isfinite(*value)
                   ? fmt::format("{}", QByteArray::number(*value, 'g', 6).toDouble())
                   : "";
    };
    const auto addRows = [&](const QString& group, std::span<const Estimate> estimates,
                             const Proportions* counted) {
        for (const auto& [name, estimate] : byClass(results, estimates))
            output.table.append(std::array<std::string, 7>{
                group.toStdString(), results.hasClasses ? name : "mean", number(estimate.value),
                number(estimate.low), number(estimate.high), counted ? std::to_string(counted->items) : "",
                counted ? std::to_string(counted->labeled) : ""});
    };
    addRows(Outcome::tr("All items"), results.overall.estimates, &results.overall);
    for (const Group& group : results.groups)
        addRows(groupTitle(group), group.proportions.estimates, &group.proportions);
    if (results.compared)
        addRows(differenceTitle(results), differencesOf(results), nullptr);
    writeOutput(path, output);
    return true;
}

QJsonObject resultsJson(const Results& results)
{
    QJsonObject json{{"items", qint64(results.overall.items)}, {"sample", qint64(results.overall.sample)}};
    addEstimatesJson(json, byClass(results, results.overall.estimates));
    json["agreement"] = agreementJson(results.agreement);
    if (!results.confused.empty())
        json["confused"] = confusedJson(results.confused);
    QJsonObject groups;
    for (const Group& group : results.groups)
        groups[QString::fromStdString(group.name)] = estimatesJson(results, group.proportions.estimates);
    if (!groups.isEmpty())
        json["groups"] = groups;
    if (const auto& pair = results.compared) {
        QJsonObject difference{{"first", QString::fromStdString(results.groups[pair->first].name)},
                               {"second", QString::fromStdString(results.groups[pair->second].name)}};
        addEstimatesJson(difference, byClass(results, differencesOf(results)));
        json["difference"] = difference;
    }
    return json;
}

void addEstimatesJson(QJsonObject& object, std::span<const std::pair<std::string, Estimate>> estimates)
{
    QJsonArray list;
    for (const auto& [name, estimate] : estimates) {
        QJsonObject entry{{"estimate", finiteOrNull(estimate.value)},
                          {"low", finiteOrNull(estimate.low)},
                          {"high", finiteOrNull(estimate.high)}};
        if (name.empty()) {
            object["mean"] = entry;
            return;
        }
        entry["class"] = QString::fromStdString(name);
        list.append(entry);
    }
    object["proportions"] = list;
}

} // namespace plateau
