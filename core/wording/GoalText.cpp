#include "core/wording/GoalText.h"

#include "core/wording/Phrases.h"

#include <QCoreApplication>
#include <QLocale>

#include <cmath>

namespace plateau {

namespace {

struct Goals
{
    Q_DECLARE_TR_FUNCTIONS(plateau::Goals)
};

/// Rounded down, as it follows "at least".
QString leastPercent(double share, int decimals)
{
    const double unit = std::pow(10.0, decimals);
    return QLocale().toString(std::floor(100 * share * unit + 1e-6) / unit, 'g', 6) + '%';
}

/// The goal's bound, falling to what its target allows.
ChartData boundChart(ChartData chart, const RuleCurve& curve)
{
    chart.lines = {{Goals::tr("At most")}, {Goals::tr("Allowed"), {}, ChartData::Style::Dashed}};
    for (const RulePoint& point : curve.points) {
        chart.lines[0].points.append({double(point.labeled), point.value});
        chart.lines[1].points.append({double(point.labeled), point.threshold});
    }
    const RulePoint& now = curve.points.back();
    chart.subtitle = Goals::tr("%1 (stop at %2)")
                         .arg(countText(std::size_t(now.value)), countText(std::size_t(now.threshold)));
    // A logarithmic axis has no place for zero.
    chart.yScale = now.threshold > 0 ? ChartData::Scale::Log : ChartData::Scale::Linear;
    chart.legend = true;
    return chart;
}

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

void describeSearch(Readout& readout, const Status& status, const ChartData& blank)
{
    const SearchState& search = *status.search;
    const Counts& counts = status.counts;
    const QString name = shortText(search.className, 60);
    if (status.advice.kind != Advice::Kind::Finished)
        readout.advice.sentence = searchSentence(search);
    readout.scoreChart = foundChart(blank, search);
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
                                    "Müller-Hansen (2020), repeated after each item. ")
                              .arg(leastPercent(search.target, 2), name) +
                          (status.advice.advisesStop() ? Goals::tr("The target was met. ")
                                                       : Goals::tr("The target was not met. ")) +
                          Goals::tr("Of %1 distinct items read, %2 were of that class; the test allowed at "
                                    "most %3 more among the %4 unread.")
                              .arg(countText(search.read), countText(search.finds.size()),
                                   countText(search.atMostLeft), countText(search.unread));
    readout.predictionQuality = Goals::tr("The unread items follow the others, the likeliest first.");
}

QString claimSentence(const Status& status)
{
    const WholeSetState& whole = *status.wholeSet;
    const QString given = countText(status.counts.labeled);
    if (whole.certified)
        return Goals::tr("At least %1 of these %2 labels agree with yours (95% confidence). You gave %3.")
            .arg(leastPercent(*whole.certified, 2), countText(whole.items), given);
    if (!whole.audit)
        return Goals::tr("The model is learning. Once it is sure enough, a random audit will test whether %1 "
                         "of all %2 labels agree with yours.")
            .arg(leastPercent(whole.target, 2), countText(whole.items));
    if (!whole.audit->toAsk)
        return Goals::tr("Auditing the model on random items: %1 of %2 done.")
            .arg(countText(whole.audit->answered), countText(whole.audit->size));
    return Goals::tr("The audit is done. %1 more items, which the model is least sure of, will prove %2.")
        .arg(countText(*whole.audit->toAsk), leastPercent(whole.target, 2));
}

void describeWholeSet(Readout& readout, const Status& status, const ChartData& blank)
{
    using enum Advice::Kind;
    const WholeSetState& whole = *status.wholeSet;
    if (status.advice.kind == KeepGoing || status.advice.kind == Stop)
        readout.advice.sentence = claimSentence(status);
    ChartData& chart = readout.scoreChart = blank;
    chart.title = Goals::tr("Expected agreement");
    chart.explanation = Goals::tr(
        "The share of all labels that the model itself expects to be right. Only the audit proves it.");
    chart.emptyText = Goals::tr("Appears once there is a model.");
    chart.yScale = ChartData::Scale::Percent;
    chart.legend = true;
    chart.lines = {{Goals::tr("Expected")}, {Goals::tr("Target"), {}, ChartData::Style::Dashed}};
    for (const RulePoint& point : whole.expected) {
        chart.lines[0].points.append({double(point.labeled), point.value});
        chart.lines[1].points.append({double(point.labeled), point.threshold});
        chart.subtitle = Goals::tr("%1, by the model’s own guess").arg(leastPercent(point.value, 1));
    }
    readout.decidingChart->title = Goals::tr("Wrong labels, at most");
    readout.decidingChart->explanation =
        Goals::tr("Every item without your label counts until the audit has vouched for it; the stop comes "
                  "when the count meets the dashes.");

    readout.predictionQuality = whole.certified
                                    ? claimSentence(status)
                                    : Goals::tr("The accuracy of the model’s labels is not proven yet.");
    readout.goalTitle = Goals::tr("The audit");
    readout.goalRows = {
        {Goals::tr("Claim"), readout.predictionQuality},
        {Goals::tr("Labels given by a person"), countText(status.counts.labeled + status.counts.shared)},
        {Goals::tr("Labels given by the model"), countText(status.counts.left)}};
    readout.goalMethods =
        Goals::tr("The goal was a label for every item, at least %1 of them in agreement with the annotator.")
            .arg(leastPercent(whole.target, 2));
    if (const auto& audit = whole.audit) {
        readout.goalRows.insert(
            readout.goalRows.end(),
            {{Goals::tr("Predictions frozen"), countText(audit->frozen)},
             {Goals::tr("Audited"),
              Goals::tr("%1 of %2").arg(countText(audit->answered), countText(audit->size))},
             {Goals::tr("Errors in the audit"), countText(audit->errors)},
             {Goals::tr("Errors allowed in all"), countText(audit->allowedErrors)}});
        readout.goalMethods += Goals::tr(" The model’s predictions for %1 items were frozen, and a random %2 "
                                         "of them were drawn for an audit. The surest "
                                         "predictions are kept as far as an exact hypergeometric bound "
                                         "allows, and the others are asked.")
                                   .arg(countText(audit->frozen), countText(audit->size));
    }
    readout.goalMethods +=
        ' ' +
        (whole.certified
             ? Goals::tr("At least %1 of the %2 final labels agree with the annotator, with 95% confidence.")
                   .arg(leastPercent(*whole.certified, 2), countText(whole.items))
             : Goals::tr("The target was not proven."));
}

} // namespace

void describeGoal(Readout& readout, const Status& status)
{
    if (status.goalCurve.points.empty())
        return;
    const ChartData blank{.xTitle = readout.scoreChart.xTitle,
                          .xRange = readout.scoreChart.xRange,
                          .markers = readout.scoreChart.markers};
    readout.decidingChart = boundChart(blank, status.goalCurve);
    readout.rules.clear();
    (status.search ? describeSearch : describeWholeSet)(readout, status, blank);
}

} // namespace plateau
