#include "core/task/sets/SetTally.h"
#include "core/wording/ConfusedPairs.h"
#include "core/wording/Phrases.h"
#include "core/wording/Readout.h"

#include <QCoreApplication>

#include <algorithm>
#include <cmath>

namespace plateau {

namespace {

/// With fewer, a share's interval takes in more than half of the scale.
constexpr std::size_t fewestForShare = 10;

Confusion againstRest(const Status& status, std::size_t position)
{
    return position < status.byClass.size() ? status.byClass[position] : Confusion(2);
}

} // namespace

std::size_t checksOfClass(const Status& status, std::size_t position)
{
    const Confusion own = againstRest(status, position);
    return std::size_t(own.count(1, 1) + own.count(1, 0));
}

QString precisionText(const Status& status, std::size_t position)
{
    const Confusion own = againstRest(status, position);
    return shareText(own.count(1, 1) + own.count(0, 1) < fewestForShare ? std::nullopt : own.precision(1));
}

QString recallText(const Status& status, std::size_t position)
{
    return shareText(checksOfClass(status, position) < fewestForShare
                         ? std::nullopt
                         : againstRest(status, position).recall(1));
}

QString f1Text(const Status& status, std::size_t position)
{
    return shareText(checksOfClass(status, position) < fewestForShare ? std::nullopt
                                                                      : f1Of(againstRest(status, position)));
}

bool hasClassShares(const Status& status)
{
    std::size_t known = 0;
    for (std::size_t position = 0; position < status.classNames.size(); ++position)
        known += checksOfClass(status, position) >= fewestForShare ? 1 : 0;
    return status.classNames.size() <= mostClassesInMatrix || 4 * known >= status.classNames.size();
}

ChartData predictedAgainstGiven(const Status& status)
{
    const auto words = [](const char* text) { return QCoreApplication::translate("plateau::Readout", text); };
    ChartData chart{.title = words("Predicted against given"),
                    .xTitle = words("Label"),
                    .yTitle = words("Prediction"),
                    .emptyText = words("Appears once there is a model and a check item has a label."),
                    .explanation =
                        words("Each dot is a check item; on the dashed line, the prediction is exact.")};
    ChartData::Line dots{words("Prediction"), {}, ChartData::Style::Points};
    for (const CheckedPrediction& check : status.checked)
        dots.points.append({check.truth.number(), check.predicted->number()});
    if (dots.points.isEmpty())
        return chart;
    std::ranges::sort(dots.points, {}, &QPointF::x);
    const double low = dots.points.first().x();
    const double high = dots.points.last().x();
    chart.lines = {dots, {{}, {{low, low}, {high, high}}, ChartData::Style::Dashed}};
    return chart;
}

} // namespace plateau
