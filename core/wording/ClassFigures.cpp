#include "core/wording/Phrases.h"
#include "core/wording/Readout.h"

#include <QCoreApplication>

#include <algorithm>
#include <cmath>

namespace plateau {

namespace {

/// With fewer, a share's interval takes in more than half of the scale.
constexpr double fewestForShare = 10;

double checkItemsOf(const Confusion& confusion, std::size_t position, bool asPredicted)
{
    double sum = 0;
    for (std::size_t other = 0; position < confusion.classCount() && other < confusion.classCount(); ++other)
        sum += asPredicted ? confusion.count(other, position) : confusion.count(position, other);
    return sum;
}

} // namespace

QString precisionText(const Confusion& confusion, std::size_t position)
{
    return shareText(checkItemsOf(confusion, position, true) < fewestForShare
                         ? std::nullopt
                         : confusion.precision(position));
}

QString recallText(const Confusion& confusion, std::size_t position)
{
    return shareText(checkItemsOf(confusion, position, false) < fewestForShare ? std::nullopt
                                                                               : confusion.recall(position));
}

QString classShareText(const Status& status, std::size_t position)
{
    // A test file is no sample of the project's own items.
    if (status.testFile || status.confusion.total() < 2 * fewestForShare)
        return shareText(std::nullopt);
    const Interval share = wilson(std::size_t(checkItemsOf(status.confusion, position, false)),
                                  std::size_t(status.confusion.total()));
    return QString("%1% (%2–%3)")
        .arg(std::lround(100 * share.value))
        .arg(std::lround(100 * share.low))
        .arg(std::lround(100 * share.high));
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
    for (const auto& [given, predicted] : status.checked)
        dots.points.append({given, predicted.value_or(NAN)});
    if (dots.points.isEmpty())
        return chart;
    std::ranges::sort(dots.points, {}, &QPointF::x);
    const double low = dots.points.first().x();
    const double high = dots.points.last().x();
    chart.lines = {dots, {{}, {{low, low}, {high, high}}, ChartData::Style::Dashed}};
    return chart;
}

} // namespace plateau
