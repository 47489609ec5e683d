#include "core/wording/GoalText.h"
#include "core/wording/Phrases.h"

#include <algorithm>
#include <cmath>

namespace plateau {
namespace {

QString searchSentence(const SearchState& search)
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
    ChartData::Line line{Goals::tr("Found"), {{0, 0}}};
    for (std::size_t at = 0; at < search.finds.size(); ++at)
        line.points << QPointF(double(search.finds[at] - 1), double(at))
                    << QPointF(double(search.finds[at]), double(at + 1));
    line.points.append({read, found});
    chart.lines = {std::move(line),
                   {Goals::tr("Random order"),
                    {{0, 0}, {read, found * read / (read + double(search.unread))}},
                    ChartData::Style::Dashed}};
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
    const Counts& counts = status.counts;
    const QString name = shortText(search.className, 60);
    if (status.advice.kind != Advice::Kind::Finished)
        readout.advice.sentence = searchSentence(search);
    readout.scoreChart = foundChart(showBound(readout, status.goalCurve), search);
    readout.decidingChart->title = Goals::tr("Left to find, at most");
    readout.decidingChart->explanation = Goals::tr("The most that a statistical test allows among the unread "
                                                   "items; the stop comes when it meets the dashes.");

    // Duplicates of unread items are not known to the counts, only to the difference.
    const std::size_t duplicates =
        counts.labeled + counts.shared + counts.left -
        std::min(counts.labeled + counts.shared + counts.left, search.read + search.unread);
    readout.goalTitle = Goals::tr("Counts for a PRISMA flow diagram");
    readout.goalRows = {{Goals::tr("Records identified"), countText(counts.items - counts.elsewhere)},
                        {Goals::tr("Duplicates removed"), countText(duplicates)},
                        {Goals::tr("Removed for other reasons"), countText(counts.excluded)},
                        {Goals::tr("Left unread by the tool’s ranking"), countText(search.unread)},
                        {Goals::tr("Records screened"), countText(search.read)},
                        {Goals::tr("Records excluded"), countText(search.read - search.finds.size())},
                        {Goals::tr("Records included as “%1”").arg(name), countText(search.finds.size())}};
    readout.goalMethods = Goals::tr("The goal was to find %1 of the items of the class “%2”. Items were read "
                                    "in the order of the model’s score, and "
                                    "the stop was judged by the hypergeometric test of Callaghan and "
                                    "Müller-Hansen (2020), repeated after each item at a level that keeps "
                                    "95% confidence over the whole search. ")
                              .arg(leastPercent(search.target, 2), name) +
                          (status.goalCurve.stopAt ? Goals::tr("The target was met. ")
                                                   : Goals::tr("The target was not met. ")) +
                          Goals::tr("Of %1 distinct items read, %2 were of that class; the test allowed at "
                                    "most %3 more among the %4 unread.")
                              .arg(countText(search.read), countText(search.finds.size()),
                                   countText(search.atMostLeft), countText(search.unread));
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
