#include "core/goals/Goal.h"
#include "core/wording/GoalText.h"
#include "core/wording/Phrases.h"

#include <algorithm>

namespace plateau {
namespace {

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

QString agreementClaim(const Status& status)
{
    return Goals::tr("the proof that at least %1 of the labels agree with yours")
        .arg(leastPercent(status.wholeSet->target, 2));
}

void describeWholeSet(Readout& readout, const Status& status)
{
    using enum Advice::Kind;
    const WholeSetState& whole = *status.wholeSet;
    if (status.advice.kind == KeepGoing || status.advice.kind == Stop)
        readout.advice.sentence = claimSentence(status);
    ChartData& chart = readout.scoreChart = showBound(readout, status.goalCurve);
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
    readout.goalFigures = {{"certified", whole.certified ? *whole.certified : QJsonValue()},
                           {"audit", QJsonValue()}};
    if (const auto& audit = whole.audit) {
        readout.goalFigures["audit"] =
            QJsonObject{{"size", qint64(audit->size)},
                        {"answered", qint64(audit->answered)},
                        {"errors", qint64(audit->errors)},
                        {"to_ask", audit->toAsk ? qint64(*audit->toAsk) : QJsonValue()}};
        readout.goalRows.insert(
            readout.goalRows.end(),
            {{Goals::tr("Predictions that the audit tests"), countText(audit->frozen)},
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

/// Once the predictions are frozen, those that the audit tests.
GoalColumns modelLabels(const Snapshot& snapshot, Learner& learner, const Progress& progress)
{
    const Labels& labels = snapshot.log.labels();
    GoalColumns columns{.modelLabels = std::vector<std::optional<Prediction>>(labels.items().count()),
                        .labelsAll = true};
    const RoundSummary* frozen = frozenRound(snapshot.history, snapshot.log.basis());
    const Status status =
        assess(labels, frozen ? snapshot.history : std::span<const RoundSummary>(), snapshot.settings, {});
    const auto isLearned = [&](const LabelClass& each) { return labels.examplesOf(each.id) > 0; };
    if (frozen) {
        const AuditPlan& plan = *frozen->audit;
        for (const ItemId item : plan.order)
            columns.modelLabels[item] = {ClassId(plan.predictions[item]), plan.confidence[item]};
    } else if (status.counts.left > 0 && std::ranges::count_if(labels.classes(), isLearned) >= 2) {
        std::ranges::copy(learner.predict(snapshot, progress), columns.modelLabels.begin());
    }
    if (!status.wholeSet->certified)
        columns.warnings.emplace_back(
            "The accuracy of the model's labels is not proven yet. Label on until the stop.");
    return columns;
}

} // namespace

GoalText completeText()
{
    return {.targetUnit = Goals::tr("% right"),
            .exportTitle = Goals::tr("Every item, with the &model’s labels for the rest"),
            .claim = agreementClaim,
            .describe = describeWholeSet,
            .columns = modelLabels};
}

} // namespace plateau
