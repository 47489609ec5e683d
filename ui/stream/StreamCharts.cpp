#include "ui/stream/StreamCharts.h"

#include "core/project/stream/StreamRecord.h"
#include "core/wording/Phrases.h"
#include "core/wording/StreamReadout.h"
#include "ui/charts/ChartMath.h"
#include "ui/charts/CurveChart.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Theme.h"

#include <QBoxLayout>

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

ChartData marginsChart(const StreamRecord& record)
{
    ChartData data =
        streamChart(record, StreamCharts::tr("Margins"),
                    StreamCharts::tr("How sure the learner is of each item. It asks below the threshold."));
    ChartData::Line passed{
        StreamCharts::tr("Passed"), {}, ChartData::Style::Points, {}, theme::colour(theme::Tone::Accent)};
    ChartData::Line asked{
        StreamCharts::tr("Asked"), {}, ChartData::Style::Points, {}, theme::colour(theme::Tone::Warning)};
    ChartData::Line threshold{
        StreamCharts::tr("Threshold"), {}, ChartData::Style::Dashed, {}, QPalette().color(QPalette::Text)};
    trace(passed, record, [](const StreamCurvePoint& point) { return point.asked ? NAN : point.margin; });
    trace(asked, record, [](const StreamCurvePoint& point) { return point.asked ? point.margin : NAN; });
    trace(threshold, record, [](const StreamCurvePoint& point) { return point.threshold; });
    data.lines = {passed, asked};
    if (!threshold.points.isEmpty()) {
        data.subtitle = StreamCharts::tr("threshold %1").arg(chartNumber(threshold.points.back().y()));
        data.lines.push_back(threshold);
    }
    data.legend = true;
    return data;
}

ChartData askedChart(const StreamRecord& record)
{
    ChartData data =
        streamChart(record, StreamCharts::tr("Asked"),
                    StreamCharts::tr("The share of the items that you were asked about, checks included."));
    data.yScale = ChartData::Scale::Percent;
    const auto share = [](const StreamTally& tally) { return double(tally.asked()) / double(tally.seen); };
    ChartData::Line line{data.title};
    trace(line, record, [&](const StreamCurvePoint& point) { return share(point.tally); });
    data.lines = {line};
    if (record.tally.seen > 0) {
        data.title = StreamCharts::tr("Asked %1%").arg(100 * share(record.tally), 0, 'f', 1);
        data.subtitle =
            StreamCharts::tr("(%1 of %2)").arg(countText(record.tally.asked()), countText(record.tally.seen));
    }
    return data;
}

} // namespace

StreamCharts::StreamCharts(QWidget* parent)
    : QWidget(parent)
    , m_margins(new CurveChart)
    , m_asked(new CurveChart)
{
    m_margins->setObjectName("marginChart");
    m_asked->setObjectName("askedChart");
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(10);
    layout->addWidget(m_margins, 1);
    layout->addWidget(m_asked, 1);
}

void StreamCharts::setRecord(const StreamRecord& record)
{
    m_margins->setData(marginsChart(record));
    m_asked->setData(askedChart(record));
}

} // namespace plateau
