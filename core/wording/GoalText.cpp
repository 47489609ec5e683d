#include "core/wording/GoalText.h"

#include "core/goals/Claim.h"
#include "core/wording/Phrases.h"

#include <QLocale>

#include <cmath>
#include <map>

namespace plateau {
namespace {

QString causeText(Setback setback)
{
    switch (setback) {
    case Setback::Corrections:
        return Goals::tr("the changed labels");
    case Setback::Undecided:
        return Goals::tr("items that are put off, cleared or in conflict");
    case Setback::Discards:
        return Goals::tr("the many discarded items");
    case Setback::LaterFind:
        return Goals::tr("a later find");
    case Setback::Contradicted:
        return Goals::tr("the many predictions that you overruled");
    case Setback::Classes:
        return Goals::tr("the change of classes");
    case Setback::WiderClass:
        return Goals::tr("the merging of another class into the one to find");
    case Setback::OtherClass:
        return Goals::tr("the new class to find");
    case Setback::OtherModel:
        return Goals::tr("the new model or settings");
    case Setback::NewItems:
        return Goals::tr("the added items");
    case Setback::Undone:
        return Goals::tr("a change of classes or items that was undone or redone");
    case Setback::Divided:
    case Setback::None:
        break;
    }
    return {};
}

QString regainSentence(const Status& status)
{
    if (status.answersToRegain <= 1)
        return Goals::tr("One more answer may regain it.");
    const QString sentence =
        status.search ? Goals::tr("About %1 more answers should regain it, or more if they hold finds.")
        : status.advice.missingClasses.empty()
            ? Goals::tr("About %1 more answers should regain it.")
            : Goals::tr("About %1 more answers should regain it, once each class has a label.");
    return sentence.arg(countText(status.answersToRegain));
}

} // namespace

const GoalText& goalText(std::string_view goal)
{
    static const std::map<std::string_view, GoalText> table{
        {"train", {}}, {"find", findText()}, {"complete", completeText()}, {"measure", measureText()}};
    return table.at(goal);
}

QString setbackText(const Status& status)
{
    const QString why = Goals::tr("The stop was set back by %1.").arg(causeText(status.setback));
    // The advice gives a forecast of its own, once there is one.
    return status.advice.labelsToGo ? why : why + ' ' + regainSentence(status);
}

QString lossText(const ClaimLoss& loss)
{
    const QString claim = goalText(loss.before.goal).claim(loss.before);
    if (loss.after.setback == Setback::Divided)
        return Goals::tr("A share must gather evidence of its own, so it starts without %1. That should take "
                         "it about %2 more answers. This project keeps the claim.")
            .arg(claim, countText(loss.after.answersToRegain));
    return Goals::tr("This withdraws %1, because of %2.").arg(claim, causeText(loss.after.setback)) + ' ' +
           regainSentence(loss.after) +
           (loss.outlastsUndo ? Goals::tr(" Undo does not bring it back.") : QString());
}

QString leastPercent(double share, int decimals)
{
    const double unit = std::pow(10.0, decimals);
    return QLocale().toString(std::floor(100 * share * unit + 1e-6) / unit, 'g', 6) + '%';
}

ChartData showBound(Readout& readout, const RuleCurve& curve)
{
    const ChartData blank{.xTitle = readout.scoreChart.xTitle,
                          .xRange = readout.scoreChart.xRange,
                          .markers = readout.scoreChart.markers};
    readout.rules.clear();
    ChartData& chart = readout.decidingChart.emplace(blank);
    chart.lines = {{Goals::tr("At most")}, {Goals::tr("Allowed"), {}, ChartData::Style::Dashed}};
    for (const RulePoint& point : curve.points) {
        chart.lines[0].points.append({double(point.labeled), point.value});
        chart.lines[1].points.append({double(point.labeled), point.threshold});
    }
    const RulePoint& now = curve.points.back();
    chart.subtitle = countText(std::size_t(now.value));
    chart.lines[1].caption = Goals::tr("Your target allows %1").arg(countText(std::size_t(now.threshold)));
    // A logarithmic axis has no place for zero.
    chart.yScale = now.threshold > 0 ? ChartData::Scale::Log : ChartData::Scale::Linear;
    chart.legend = true;
    return blank;
}

} // namespace plateau
