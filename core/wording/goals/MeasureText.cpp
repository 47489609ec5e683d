#include "core/wording/GoalText.h"
#include "core/wording/Phrases.h"
#include "core/wording/ResultsText.h"

#include <QLocale>

#include <cmath>

namespace plateau {
namespace {

/// Rounded up, as it follows "within".
QString marginText(const Status& status, double margin)
{
    if (!traitsOf(status.task).hasClasses)
        return "±" + chartNumber(margin * status.proportions.scale);
    return Goals::tr("±%1 points").arg(QLocale().toString(std::ceil(1000 * margin - 1e-6) / 10));
}

QString knownText(const Status& status, double margin)
{
    return (traitsOf(status.task).hasClasses ? Goals::tr("Every proportion is known to within %1")
                                             : Goals::tr("The mean is known to within %1"))
        .arg(marginText(status, margin));
}

QString measuringSentence(const Status& status, double target)
{
    const Proportions& now = status.proportions;
    if (now.estimates.empty())
        return Goals::tr(
            "Give the first item a class. The items come in a random order, so every answer counts.");
    if (status.advice.kind == Advice::Kind::Stop)
        return Goals::tr("%1 (95% confidence).").arg(knownText(status, now.margin));
    const auto& more = status.advice.labelsToGo;
    if (!more)
        return Goals::tr("The items come in a random order, so every answer counts. The aim is %1.")
            .arg(traitsOf(status.task).hasClasses
                     ? marginText(status, target)
                     : Goals::tr("±%1 of the labels’ range").arg(leastPercent(target, 1)));
    return Goals::tr("%1. About %2–%3 more answers make that %4.")
        .arg(knownText(status, now.margin), countText(more->low), countText(more->high),
             marginText(status, target));
}

QString measuringMethods(const Status& status, double target)
{
    const Proportions& now = status.proportions;
    const bool hasClasses = traitsOf(status.task).hasClasses;
    if (now.margin == 0)
        return Goals::tr("Every item was labeled, so the figures are exact.");
    QString text =
        now.sure == 0
            ? Goals::tr(
                  "The estimates rest on a simple random sample of %1 items, drawn without replacement.")
                  .arg(countText(now.sample))
            : Goals::tr("The estimates rest on a two-phase random sample of %1 items, drawn without "
                        "replacement. Items that the model was sure of when their turn came were asked with "
                        "a chance of one half, and those %2 have twice the weight.")
                  .arg(countText(now.sample), countText(now.sure));
    text += Goals::tr(" The model’s predictions, cross-fitted in four folds, served as the auxiliary "
                      "variable of a regression estimator (prediction-powered inference) where they reduced "
                      "the variance, so the estimates do not depend on the model being right.");
    text +=
        hasClasses
            ? Goals::tr(" The 95% intervals are Wilson’s, with corrections for continuity and for the finite "
                        "population, at the effective sample size (after Korn and Graubard, 1998).")
            : Goals::tr(" The 95% interval is Student’s, with corrections for skewness and for the finite "
                        "population.");
    text += Goals::tr(" Each holds on its own, and not jointly with the others. Discarded items are not in "
                      "the denominator.");
    if (now.undecided > 0)
        text +=
            Goals::tr(" The intervals allow any answer for the %1 sampled items that were left undecided.")
                .arg(countText(now.undecided));
    if (now.outdatedBy != Setback::None)
        text += Goals::tr(" Answers from before a class was split, or many items were discarded, were left "
                          "out of the sample.");
    return text + (status.advice.advisesStop()
                       ? Goals::tr(" Sampling was to stop at a margin of %1, which was reached.")
                       : Goals::tr(" The planned margin of %1 was not reached."))
                      .arg(marginText(status, target));
}

void describeMeasuring(Readout& readout, const Status& status)
{
    const double target = status.goalCurve.points.back().threshold;
    if (status.advice.kind != Advice::Kind::Finished)
        readout.advice = {status.advice.advisesStop() ? Goals::tr("You can stop") : Goals::tr("Keep going"),
                          measuringSentence(status, target)};
    if (status.proportions.outdatedBy == Setback::Classes)
        readout.advice.sentence +=
            Goals::tr(" Your early answers count again once those that belong to the new class have it.");
    std::erase_if(readout.offers, [](const Offer& offer) { return offer.kind == Offer::Kind::Search; });
    std::ranges::replace_if(
        readout.offers, [](const Offer& offer) { return offer.kind == Offer::Kind::Export; },
        Offer{Offer::Kind::Results, Goals::tr("See the results")});
    // The stop does not wait for the model to settle.
    readout.stabilityChart = {};
    showBound(readout, status.goalCurve);
    ChartData& chart = readout.decidingChart.value();
    chart.title = Goals::tr("Widest margin");
    chart.subtitle = status.proportions.margin < 1 ? marginText(status, status.proportions.margin)
                                                   : Goals::tr("not yet known");
    chart.lines[1].caption = Goals::tr("Your target is %1").arg(marginText(status, target));
    chart.explanation = Goals::tr(
        "How far the least certain figure may be off, in points; the stop comes when it meets the dashes.");
    chart.lines[0].name = Goals::tr("Margin");
    for (ChartData::Line& line : chart.lines) {
        for (QPointF& point : line.points)
            point.ry() *= traitsOf(status.task).hasClasses ? 100 : status.proportions.scale;
    }
    const Results results = resultsOf(status);
    readout.scoreChart = resultsChart(results);

    readout.goalTitle = Goals::tr("The sample");
    readout.goalRows = {{Goals::tr("Drawn at random and answered"), countText(status.proportions.sample)},
                        {Goals::tr("Drawn and still undecided"), countText(status.proportions.undecided)},
                        {Goals::tr("Widest margin"), chart.subtitle}};
    readout.goalMethods = measuringMethods(status, target);
    readout.goalFigures = resultsJson(results);
    readout.goalFigures.remove("items");
    readout.goalFigures["margin"] = status.proportions.margin;
}

} // namespace

GoalText measureText()
{
    return {.targetPrefix = Goals::tr("to within ±"),
            .targetUnit = Goals::tr(" points"),
            .claim =
                [](const Status& status) {
                    return Goals::tr("the margin of %1").arg(marginText(status, status.proportions.margin));
                },
            .describe = describeMeasuring};
}

} // namespace plateau
