#include "core/wording/GoalText.h"

#include "core/wording/Phrases.h"

#include <QLocale>

#include <cmath>
#include <map>

namespace plateau {

const GoalText& goalText(std::string_view goal)
{
    static const std::map<std::string_view, GoalText> table{
        {"train", {}}, {"find", findText()}, {"complete", completeText()}};
    return table.at(goal);
}

QString setbackSentence(Setback setback)
{
    switch (setback) {
    case Setback::Corrections:
        return Goals::tr("The advice began again when many labels were changed.");
    case Setback::WiderClass:
        return Goals::tr("The test began again when another class was merged into this one.");
    case Setback::OtherClass:
        return Goals::tr("The test began again when the class to find changed.");
    case Setback::NewItems:
        return Goals::tr("The test began again when items were added.");
    case Setback::Contradicted:
        return Goals::tr("The proof no longer holds, as you overruled too many of the model’s labels.");
    case Setback::None:
        break;
    }
    return {};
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
    chart.subtitle = Goals::tr("%1 (stop at %2)")
                         .arg(countText(std::size_t(now.value)), countText(std::size_t(now.threshold)));
    // A logarithmic axis has no place for zero.
    chart.yScale = now.threshold > 0 ? ChartData::Scale::Log : ChartData::Scale::Linear;
    chart.legend = true;
    return blank;
}

} // namespace plateau
