#include "ui/stream/StreamCharts.h"

#include "core/project/stream/StreamRecord.h"
#include "core/stream/StreamLearner.h"
#include "ui/charts/ChartMath.h"
#include "ui/charts/CurveChart.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Theme.h"

#include <QGridLayout>

#include <cmath>

namespace plateau {

namespace {

ChartData itemsChart(const StreamRecord& record, const QString& title, const QString& emptyText)
{
    ChartData data{.title = title, .xTitle = StreamCharts::tr("Items seen"), .emptyText = emptyText};
    // A round end, so that the curves do not shift with every item.
    const double last = std::max(20.0, double(record.tally.seen));
    const double step = std::pow(10.0, std::floor(std::log10(last / 4)));
    data.xRange = {0, std::ceil(last / step) * step};
    if (record.tally.driftAt > 0)
        data.markers.push_back({StreamCharts::tr("Drift"), double(record.tally.driftAt), false});
    return data;
}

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
        itemsChart(record, StreamCharts::tr("Margins"),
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
        itemsChart(record, StreamCharts::tr("Asked"),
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

ChartData checksChart(const StreamRecord& record)
{
    ChartData data = itemsChart(
        record, StreamCharts::tr("Accuracy"),
        StreamCharts::tr("Appears with the first check: an item picked at random, to test its prediction."));
    data.yScale = ChartData::Scale::Percent;
    ChartData::Line line{data.title};
    for (const StreamCurvePoint& point : record.curve) {
        if (const std::optional<Interval> accuracy = point.tally.accuracy()) {
            line.points.append({double(point.tally.seen), accuracy->value});
            line.band.push_back({accuracy->low, accuracy->high});
        }
    }
    data.lines = {line};
    if (const std::optional<Interval> now = record.tally.accuracy()) {
        const auto percent = [](double share) { return std::lround(share * 100); };
        // 100% is kept for a model that made no mistake.
        data.title =
            StreamCharts::tr("Accuracy %1%").arg(std::min(percent(now->value), now->value < 1 ? 99L : 100L));
        const std::size_t checks = record.tally.checks;
        data.subtitle =
            StreamCharts::tr("(%1–%2, %3)")
                .arg(percent(now->low))
                .arg(percent(now->high))
                .arg(checks == 1 ? StreamCharts::tr("1 check") : StreamCharts::tr("%1 checks").arg(checks));
    }
    return data;
}

ChartData steadinessChart(const StreamRecord& record)
{
    ChartData data = itemsChart(record, StreamCharts::tr("Model stability"),
                                StreamCharts::tr("How far the model moved over the last %1 items: lower is "
                                                 "steadier. Appears after that many, if the budget lasts.")
                                    .arg(StreamLearner::stabilityWindow));
    ChartData::Line score{StreamCharts::tr("Recent change")};
    trace(score, record, [](const StreamCurvePoint& point) { return point.stability; });
    // After a drift there is no score for a while, and a line across that gap would invent one.
    score.points.removeIf([&](QPointF point) { return point.x() < double(record.tally.driftAt); });
    if (score.points.isEmpty())
        return data;
    data.lines = {score,
                  {StreamCharts::tr("Threshold η"),
                   {{data.xRange->low, record.eta}, {data.xRange->high, record.eta}},
                   ChartData::Style::Dashed}};
    data.legend = true;
    data.subtitle =
        StreamCharts::tr("%1 (η = %2)").arg(chartNumber(score.points.back().y()), chartNumber(record.eta));
    if (const std::size_t stop = record.tally.stableAt; stop > 0)
        data.markers.push_back({StreamCharts::tr("Stable at %1").arg(countText(stop)), double(stop)});
    return data;
}

} // namespace

StreamCharts::StreamCharts(QWidget* parent)
    : QWidget(parent)
{
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setSpacing(12);
    for (int i = 0; const char* name : {"marginChart", "askedChart", "checkChart", "windowChart"}) {
        m_charts[i] = new CurveChart;
        m_charts[i]->setObjectName(name);
        grid->addWidget(m_charts[i], i / 2, i % 2);
        ++i;
    }
}

void StreamCharts::setRecord(const StreamRecord& record)
{
    m_charts[0]->setData(marginsChart(record));
    m_charts[1]->setData(askedChart(record));
    m_charts[2]->setData(checksChart(record));
    m_charts[3]->setData(steadinessChart(record));
}

} // namespace plateau
