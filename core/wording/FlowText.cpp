#include "core/wording/FlowText.h"

#include "core/wording/Phrases.h"

#include <QCoreApplication>
#include <QJsonArray>

#include <algorithm>
#include <map>

namespace plateau {
namespace {

struct Prisma
{
    Q_DECLARE_TR_FUNCTIONS(plateau::Prisma)
};

using FlowLines = std::vector<FlowDiagram::Line>;

FlowDiagram::Line countLine(const QString& name, std::size_t count, int depth = 0)
{
    return {Prisma::tr("%1 (n\u00a0=\u00a0%2)").arg(name, countText(count)), depth};
}

FlowLines identifiedLines(const Flow& flow)
{
    constexpr std::size_t mostSearches = 6; // More would not fit on a page.
    FlowLines lines{countLine(Prisma::tr("Records identified"), flow.counts.identified())};
    for (const auto& [database, count] : flow.databases) {
        const bool isListed = !database.empty() || flow.databases.size() > 1;
        if (isListed)
            lines.push_back(countLine(
                database.empty() ? Prisma::tr("Other sources") : shortText(database, 80), count, 1));
        // The files that were added together are one search, which the database exported in parts.
        std::map<std::size_t, std::size_t> searches;
        for (const Flow::Search& search : flow.searches) {
            if (search.database == database)
                searches[search.batch] += search.counts.identified();
        }
        if (searches.size() < 2 || searches.size() > mostSearches)
            continue;
        for (int number = 0; const auto& [batch, records] : searches)
            lines.push_back(countLine(Prisma::tr("Search %1").arg(++number), records, isListed ? 2 : 1));
    }
    return lines;
}

FlowLines removedLines(const StageCounts& counts)
{
    using enum Stage;
    return {
        countLine(Prisma::tr("Records removed before screening"), counts.identified() - counts.from(Unread)),
        countLine(Prisma::tr("Duplicates"), counts.at(Duplicate), 1),
        countLine(Prisma::tr("Marked as ineligible by automation tools"), counts.at(RuledOut), 1),
        countLine(Prisma::tr("For other reasons"), counts.at(Discarded), 1)};
}

FlowLines excludedLines(const QString& title, std::size_t total, const NamedCounts& reasons)
{
    FlowLines lines{countLine(title, total)};
    for (const auto& [reason, count] : reasons) {
        if (!reason.empty() || reasons.size() > 1)
            lines.push_back(
                countLine(reason.empty() ? Prisma::tr("No reason given") : shortText(reason, 120), count, 1));
    }
    return lines;
}

FlowLines withOpenLine(FlowLines lines, const QString& name, std::size_t count)
{
    if (count > 0)
        lines.push_back(countLine(name, count));
    return lines;
}

QJsonObject stageCountsJson(const StageCounts& counts)
{
    QJsonObject stages;
    for (std::size_t stage = 0; stage < stageCount; ++stage)
        stages[QString::fromUtf8(stageName(Stage(stage)))] = qint64(counts.at(Stage(stage)));
    return {{"identified", qint64(counts.identified())},
            {"screened", qint64(counts.screened())},
            {"sought", qint64(counts.sought())},
            {"assessed", qint64(counts.assessed())},
            {"included", qint64(counts.at(Stage::Included))},
            {"stages", stages}};
}

QJsonArray namedCountsJson(const NamedCounts& counts)
{
    QJsonArray list;
    for (const auto& [name, count] : counts)
        list.append(QJsonObject{{"name", name.empty() ? QJsonValue() : QString::fromStdString(name)},
                                {"records", qint64(count)}});
    return list;
}

} // namespace

FlowDiagram flowDiagram(const Flow& flow)
{
    using enum Stage;
    const StageCounts& counts = flow.counts;
    FlowDiagram diagram{.title = Prisma::tr("Identification of studies via databases and registers")};
    const QString screening = Prisma::tr("Screening");
    const QString disputed = Prisma::tr("Screeners still disagree");
    const auto addRow = [&](const QString& phase, FlowLines reached, FlowLines left) {
        diagram.rows.push_back({phase, std::move(reached), std::move(left)});
    };
    addRow(Prisma::tr("Identification"), identifiedLines(flow),
           withOpenLine(removedLines(counts), Prisma::tr("Not yet screened"),
                        counts.at(Unread) + counts.at(Later)));
    addRow(screening, {countLine(Prisma::tr("Records screened"), counts.screened())},
           withOpenLine(
               excludedLines(Prisma::tr("Records excluded"), counts.at(Excluded), flow.screeningReasons),
               disputed, counts.at(Conflict)));
    addRow(screening, {countLine(Prisma::tr("Reports sought for retrieval"), counts.sought())},
           withOpenLine({countLine(Prisma::tr("Reports not retrieved"), counts.at(NotRetrieved))},
                        Prisma::tr("Not yet assessed"), counts.at(Sought)));
    addRow(screening, {countLine(Prisma::tr("Reports assessed for eligibility"), counts.assessed())},
           withOpenLine(excludedLines(Prisma::tr("Reports excluded"), counts.at(FullTextExcluded),
                                      flow.fullTextReasons),
                        disputed, counts.at(FullTextConflict)));
    addRow(Prisma::tr("Included"),
           {countLine(Prisma::tr("Studies included in review"), counts.at(Included)),
            countLine(Prisma::tr("Reports of included studies"), counts.at(Included))},
           {});
    if (counts.at(RuledOut) > 0)
        diagram.note = Prisma::tr("The records marked as ineligible were still unread when the stopping rule "
                                  "was met. ");
    diagram.note +=
        Prisma::tr("Each report counts as one study. The layout follows PRISMA 2020 (Page et al., "
                   "BMJ 2021;372:n71).");
    return diagram;
}

QStringList flowLines(const FlowDiagram& diagram)
{
    QStringList lines;
    const auto add = [&](const FlowLines& box, int indent) {
        for (const FlowDiagram::Line& line : box)
            lines << QString(indent + 2 * line.depth, ' ') + QString(line.text).replace(QChar::Nbsp, ' ');
    };
    for (const FlowDiagram::Row& row : diagram.rows) {
        add(row.reached, 0);
        add(row.left, 8);
    }
    return lines << diagram.note;
}

QList<QStringList> searchesTable(const Flow& flow, bool isForFile)
{
    QList<QStringList> rows{{Prisma::tr("Search"), Prisma::tr("Database"), Prisma::tr("Identified"),
                             Prisma::tr("Duplicates"), Prisma::tr("New"), Prisma::tr("Screened"),
                             Prisma::tr("Sought"), Prisma::tr("Included")}};
    for (const auto& [name, database, counts, batch] : flow.searches) {
        const qsizetype longest = isForFile ? 1000 : 40;
        rows.append(
            {shortText(name, longest), database.empty() ? QString("–") : shortText(database, longest)});
        for (const std::size_t count : {counts.identified(), counts.at(Stage::Duplicate),
                                        counts.identified() - counts.at(Stage::Duplicate), counts.screened(),
                                        counts.sought(), counts.at(Stage::Included)})
            rows.back() << (isForFile ? QString::number(count) : countText(count));
    }
    return rows;
}

QJsonObject flowJson(const Flow& flow)
{
    QJsonArray searches;
    for (const Flow::Search& search : flow.searches) {
        QJsonObject entry = stageCountsJson(search.counts);
        entry["name"] = QString::fromStdString(search.name);
        entry["database"] = search.database.empty() ? QJsonValue() : QString::fromStdString(search.database);
        searches.append(entry);
    }
    QJsonObject json = stageCountsJson(flow.counts);
    json["searches"] = searches;
    json["databases"] = namedCountsJson(flow.databases);
    json["screening_reasons"] = namedCountsJson(flow.screeningReasons);
    json["full_text_reasons"] = namedCountsJson(flow.fullTextReasons);
    return json;
}

} // namespace plateau
