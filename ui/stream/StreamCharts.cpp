#include "ui/stream/StreamCharts.h"

#include "core/project/stream/StreamRecord.h"
#include "core/wording/ChartAxis.h"
#include "core/wording/Phrases.h"
#include "core/wording/StreamReadout.h"
#include "ui/widgets/Theme.h"

#include <cmath>

namespace plateau {

namespace {

/// Adds a point for the stream's past and present wherever `value` is a number.
template <typename Value>
void trace(ChartData::Line& line, const StreamRecord& record, const Value& value)
{
    for (const StreamCurvePoint& point : record.curve) {
        if (const double y = value(point); std::isfinite(y))
            line.points.append({double(point.tally.seen), y});
    }
}

} // namespace

ChartData marginsChart(const StreamRecord& record)
{
    ChartData data =
        streamChart(record, QObject::tr("Margins"),
                    QObject::tr("How sure the learner is of each item. It asks below the threshold."));
    ChartData::Line passed{
        QObject::tr("Passed"), {}, ChartData::Style::Points, {}, theme::colour(theme::Tone::Accent)};
    ChartData::Line asked{
        QObject::tr("Asked"), {}, ChartData::Style::Points, {}, theme::colour(theme::Tone::Warning)};
    ChartData::Line threshold{
        QObject::tr("Threshold"), {}, ChartData::Style::Dashed, {}, QPalette().color(QPalette::Text)};
    trace(passed, record, [](const StreamCurvePoint& point) { return point.asked ? NAN : point.margin; });
    trace(asked, record, [](const StreamCurvePoint& point) { return point.asked ? point.margin : NAN; });
    trace(threshold, record, [](const StreamCurvePoint& point) { return point.threshold; });
    data.lines = {passed, asked};
    if (!threshold.points.isEmpty()) {
        data.subtitle = QObject::tr("threshold %1").arg(chartNumber(threshold.points.back().y()));
        data.lines.push_back(threshold);
    }
    data.legend = true;
    return data;
}

ChartData askedChart(const StreamRecord& record)
{
    ChartData data =
        streamChart(record, QObject::tr("Asked"),
                    QObject::tr("The share of the items that you were asked about, checks included."));
    data.yScale = ChartData::Scale::Percent;
    const auto share = [](const StreamTally& tally) { return double(tally.asked()) / double(tally.seen); };
    ChartData::Line line{data.title};
    trace(line, record, [&](const StreamCurvePoint& point) { return share(point.tally); });
    data.lines = {line};
    if (record.tally.seen > 0) {
        data.title = QObject::tr("Asked %1%").arg(100 * share(record.tally), 0, 'f', 1);
        data.subtitle =
            QObject::tr("(%1 of %2)").arg(countText(record.tally.asked()), countText(record.tally.seen));
    }
    return data;
}

} // namespace plateau
