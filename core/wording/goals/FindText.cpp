#include "core/wording/GoalText.h"
#include "core/wording/Phrases.h"

#include <QJsonArray>

#include <algorithm>
#include <cmath>

namespace plateau {
namespace {

QString boundSentence(const SearchState& search)
{
    const std::size_t found = search.finds.size();
    if (found == 0)
        return Goals::tr("No item of “%1” has been found yet. One that you know, or find by a search, speeds "
                         "things up.")
            .arg(shortText(search.className, 30));
    if (search.atMostLeft == 0)
        return Goals::tr("%1 found. No more are left (95% confidence).").arg(countText(found));
    QString sentence =
        (search.atMostLeft == 1
             ? Goals::tr("%1 found. At most %2 more is left (95% confidence), so you have at least %3.")
             : Goals::tr("%1 found. At most %2 more are left (95% confidence), so you have at least %3."))
            .arg(countText(found), countText(search.atMostLeft), leastPercent(search.recall(), 0));
    if (const double few = std::ceil(search.target / (1 - search.target) - 1e-9);
        double(found) < few && search.target < 1)
        sentence += Goals::tr(" With under %1 finds, proving %2 takes reading nearly everything.")
                        .arg(countText(std::size_t(few)), leastPercent(search.target, 2));
    return sentence;
}

QString searchSentence(const SearchState& search)
{
    return boundSentence(search) + (search.disputed == 0
                                        ? QString()
                                        : Goals::tr(" That leaves out the %1 in conflict, for which the test "
                                                    "goes by the first answer until they are settled.")
                                              .arg(countText(search.disputed)));
}

ChartData::Line findsLine(const QString& name, std::span<const std::size_t> finds, std::size_t read)
{
    ChartData::Line line{name, {{0, 0}}};
    for (std::size_t at = 0; at < finds.size(); ++at)
        line.points << QPointF(double(finds[at] - 1), double(at))
                    << QPointF(double(finds[at]), double(at + 1));
    line.points.append({double(read), double(finds.size())});
    return line;
}

QString recallClaim(const Status& status)
{
    return Goals::tr("the result that you have found at least %1 of “%2”")
        .arg(leastPercent(status.search->target, 2), shortText(status.search->className, 30));
}

ChartData foundChart(ChartData chart, const SearchState& search)
{
    const auto found = double(search.finds.size());
    const auto read = double(search.read);
    chart.title = Goals::tr("Found %1").arg(countText(search.finds.size()));
    chart.subtitle = Goals::tr("in %1 read").arg(countText(search.read));
    chart.explanation = Goals::tr("Finds against items read; the dashes are what random order would have "
                                  "given, were these all that there are.");
    chart.emptyText = Goals::tr("Appears with the first label.");
    chart.legend = true;
    if (search.read == 0)
        return chart;
    chart.lines = {findsLine(search.screeners.empty() ? Goals::tr("Found") : Goals::tr("Together"),
                             search.finds, search.read)};
    // The marks count the labels of the merged project, and so belong to none of the screeners' curves.
    if (!search.screeners.empty())
        chart.markers.clear();
    for (const Screener& screener : search.screeners)
        chart.lines.push_back(findsLine(shortText(screener.name, 20), screener.finds, screener.read));
    chart.lines.push_back({Goals::tr("Random order"),
                           {{0, 0}, {read, found * read / (read + double(search.unread))}},
                           ChartData::Style::Dashed});
    return chart;
}

void describeSearch(Readout& readout, const Status& status)
{
    const SearchState& search = *status.search;
    readout.goalFigures = {{"find_class", QString::fromStdString(search.className)},
                           {"found", qint64(search.finds.size())},
                           {"at_most_left", qint64(search.atMostLeft)},
                           {"read", qint64(search.read)},
                           {"unread", qint64(search.unread)}};
    QJsonArray screeners;
    for (const Screener& screener : search.screeners) {
        QJsonArray curve;
        for (const std::size_t read : screener.finds)
            curve.append(qint64(read));
        screeners.append(QJsonObject{{"name", QString::fromStdString(screener.name)},
                                     {"read", qint64(screener.read)},
                                     {"found", curve.size()},
                                     {"found_at", curve}});
    }
    readout.goalFigures["screeners"] = screeners;
    const QString name = shortText(search.className, 60);
    if (status.advice.kind != Advice::Kind::Finished)
        readout.advice.sentence = searchSentence(search);
    readout.scoreChart = foundChart(showBound(readout, status.goalCurve), search);
    readout.decidingChart->title = Goals::tr("Left to find, at most");
    readout.decidingChart->explanation = Goals::tr("The most that a statistical test allows among the unread "
                                                   "items; the stop comes when it meets the dashes.");

    readout.goalTitle = Goals::tr("Screening");
    readout.goalMethods =
        Goals::tr("The goal was to find %1 of the records of the class “%2”. The stop was judged by the "
                  "hypergeometric test of Callaghan and "
                  "Müller-Hansen (2020), repeated after each record at a level that keeps 95% confidence "
                  "over the whole search. ")
            .arg(leastPercent(search.target, 2), name) +
        (search.screeners.empty() ? QString()
                                  : Goals::tr("The screeners’ readings were tested as one sequence, in which "
                                              "each record counted once, with its settled decision. ")) +
        (status.goalCurve.stopAt ? Goals::tr("The target was met. ")
                                 : Goals::tr("The target was not met. ")) +
        Goals::tr("Of %1 distinct records screened, %2 were of that class%3; the test allowed at most %4 "
                  "more among the %5 unread, for a recall of at least %6.")
            .arg(countText(search.read), countText(search.finds.size()),
                 search.disputed == 0
                     ? QString()
                     : Goals::tr(" and %1 were still in conflict").arg(countText(search.disputed)),
                 countText(search.atMostLeft), countText(search.unread), leastPercent(search.recall(), 0));
    readout.predictionQuality = Goals::tr("The unread items follow the others, the likeliest first.");
}

/// The unread items, likeliest first, each followed by its duplicates.
GoalColumns unreadByRank(const Snapshot& snapshot, Learner& learner, const Progress& progress)
{
    const Labels& labels = snapshot.log.labels();
    const std::vector<ItemId>& originals = labels.items().originals;
    std::vector<std::size_t> ranks(originals.size(), SIZE_MAX);
    for (std::size_t rank = 0; const Question& question : learner.ranking(snapshot, progress))
        ranks[question.item] = rank++;
    GoalColumns columns{.ranks = true};
    for (ItemId item = 0; item < ItemId(originals.size()); ++item) {
        if (ranks[originals[item]] != SIZE_MAX && labels.markOf(item).waits())
            columns.unread.push_back(item);
    }
    std::ranges::stable_sort(columns.unread, {}, [&](ItemId item) { return ranks[originals[item]]; });
    return columns;
}

} // namespace

GoalText findText()
{
    return {.targetUnit = Goals::tr("% of them"),
            .exportTitle = Goals::tr("Every item, with the unread ones &ranked"),
            .claim = recallClaim,
            .describe = describeSearch,
            .columns = unreadByRank};
}

} // namespace plateau
