#include "ui/charts/CurvesPanel.h"

#include "core/wording/AdviceText.h"
#include "ui/charts/ChartMath.h"
#include "ui/charts/CurveChart.h"

#include <QBoxLayout>

#include <cmath>

namespace plateau {

namespace {

QString countText(std::size_t count)
{
    return QLocale().toString(qulonglong(count));
}

/// What the two charts have in common: the axis and the advised stop.
ChartData labelsChart(const Status& status)
{
    ChartData data;
    data.xTitle = CurvesPanel::tr("Items labeled");
    std::size_t last = std::max({status.counts.labeled, status.advice.stopAt.value_or(0),
                                 status.stability.stopAt.value_or(0), std::size_t(20)});
    if (!status.accuracy.empty())
        last = std::max(last, status.accuracy.back().labeled);
    if (!status.stability.points.empty())
        last = std::max(last, status.stability.points.back().labeled);
    // A round end, so that the curves do not shift with every label.
    const double step = std::pow(10.0, std::floor(std::log10(double(last) / 4)));
    data.xRange = {0, std::ceil(double(last) / step) * step};
    if (const auto stop = status.advice.stopAt)
        data.markers.push_back({CurvesPanel::tr("Stop advised at %1").arg(countText(*stop)), double(*stop)});
    return data;
}

void addRuleLines(ChartData& data, const RuleCurve& rule, const QString& valueName,
                  const QString& thresholdName)
{
    ChartData::Line value{valueName};
    ChartData::Line threshold{thresholdName, {}, ChartData::Style::Dashed};
    for (const RulePoint& point : rule.points) {
        value.points.append({double(point.labeled), point.value});
        threshold.points.append({double(point.labeled), point.threshold});
    }
    // One point makes no line, so the threshold is drawn right across.
    if (rule.points.size() == 1) {
        const double level = rule.points.front().threshold;
        threshold.points = {{data.xRange->low, level}, {data.xRange->high, level}};
    }
    data.lines = {std::move(value), std::move(threshold)};
    data.legend = true;
}

ChartData::Marker ruleMarker(const RuleCurve& rule, std::size_t stop)
{
    return {CurvesPanel::tr("%1 at %2").arg(ruleTitle(rule.name), countText(stop)), double(stop), false};
}

ChartData accuracyChart(const Status& status)
{
    ChartData data = labelsChart(status);
    const bool numbers = status.task == Task::Regress;
    data.title = numbers ? CurvesPanel::tr("Error (RMSE)") : CurvesPanel::tr("Accuracy");
    data.yScale = numbers ? ChartData::Scale::Linear : ChartData::Scale::Percent;
    data.emptyText = CurvesPanel::tr("Appears once there is a model and a check item has a label. "
                                     "Check items are picked at random and never trained on.");
    if (status.testFile)
        data.emptyText = CurvesPanel::tr("Appears once there is a model to score on the test file.");
    else if (status.advice.kind == Advice::Kind::Finished)
        data.emptyText = CurvesPanel::tr("No item is left to check the model on.");
    if (status.accuracy.empty())
        return data;

    for (const RuleCurve& rule : status.rules) {
        // The rule that gave the advice has the strong marker already.
        if (rule.stopAt && !(rule.name == status.advice.rule && rule.stopAt == status.advice.stopAt))
            data.markers.push_back(ruleMarker(rule, *rule.stopAt));
    }

    ChartData::Line line{data.title};
    for (const AccuracyPoint& point : status.accuracy) {
        line.points.append({double(point.labeled), point.accuracy.value});
        line.band.push_back({point.accuracy.low, point.accuracy.high});
    }
    data.lines.push_back(std::move(line));

    // 100% is kept for a model that made no mistake.
    const Interval& now = status.accuracy.back().accuracy;
    const auto percent = [](double share) { return std::lround(share * 100); };
    data.title =
        CurvesPanel::tr("Accuracy %1%").arg(std::min(percent(now.value), now.value < 1 ? 99L : 100L));
    QString checks = status.testFile ? CurvesPanel::tr("%1 test items") : CurvesPanel::tr("%1 checks");
    checks = checks.arg(countText(status.accuracySample));
    if (status.accuracySample == 1)
        checks = status.testFile ? CurvesPanel::tr("1 test item") : CurvesPanel::tr("1 check");
    data.subtitle = CurvesPanel::tr("(%1–%2, %3)").arg(percent(now.low)).arg(percent(now.high)).arg(checks);
    if (numbers) {
        data.title = CurvesPanel::tr("Error (RMSE) %1").arg(chartNumber(now.value));
        data.subtitle =
            CurvesPanel::tr("(%1–%2, %3)").arg(chartNumber(now.low), chartNumber(now.high), checks);
    }
    return data;
}

ChartData stabilityChart(const Status& status)
{
    ChartData data = labelsChart(status);
    data.title = CurvesPanel::tr("Model stability");
    data.emptyText = CurvesPanel::tr("Appears once two classes have a label. It shows the most that one more "
                                     "label could change the model: lower is steadier.");
    if (status.task == Task::Regress)
        data.emptyText = CurvesPanel::tr("Appears once the model has three labels. It shows the most that "
                                         "one more label could change the model: lower is steadier.");
    if (status.advice.kind == Advice::Kind::Finished)
        data.emptyText = CurvesPanel::tr(
            "Every item is labeled or excluded, so none is left that could change the model.");
    if (status.stability.points.empty())
        return data;

    addRuleLines(data, status.stability, CurvesPanel::tr("Largest expected change"),
                 CurvesPanel::tr("Threshold η"));
    const RulePoint& now = status.stability.points.back();
    data.subtitle = CurvesPanel::tr("%1 (η = %2)").arg(chartNumber(now.value), chartNumber(now.threshold));
    if (status.etaTunedAt > 0)
        data.subtitle =
            CurvesPanel::tr("%1 (η = %2, tuned on %3 labels)")
                .arg(chartNumber(now.value), chartNumber(now.threshold), countText(status.etaTunedAt));

    if (const auto stop = status.stability.stopAt; stop && stop != status.advice.stopAt)
        data.markers.push_back({CurvesPanel::tr("Stable at %1").arg(countText(*stop)), double(*stop), false});
    return data;
}

} // namespace

ChartData ruleChart(const Status& status, const RuleCurve& rule)
{
    ChartData data = labelsChart(status);
    data.title = ruleTitle(rule.name);
    data.emptyText = CurvesPanel::tr("This rule has no value yet.");
    if (rule.points.empty())
        return data;
    QString valueName = CurvesPanel::tr("Value");
    QString thresholdName = CurvesPanel::tr("Threshold");
    if (rule.name == "auto" && status.task == Task::Regress) {
        valueName = CurvesPanel::tr("Forecast fall in RMSE");
        thresholdName = CurvesPanel::tr("Error you will accept");
    } else if (rule.name == "auto") {
        valueName = status.advice.aimsAtF1 ? CurvesPanel::tr("Points of macro-F1 to gain")
                                           : CurvesPanel::tr("Points of accuracy to gain");
        thresholdName = CurvesPanel::tr("Points you will give up");
    }
    addRuleLines(data, rule, valueName, thresholdName);
    data.markers.clear();
    if (rule.stopAt)
        data.markers.push_back(ruleMarker(rule, *rule.stopAt));
    return data;
}

CurvesPanel::CurvesPanel(QWidget* parent)
    : QWidget(parent)
    , m_accuracy(new CurveChart)
    , m_stability(new CurveChart)
{
    m_accuracy->setObjectName("accuracyChart");
    m_stability->setObjectName("stabilityChart");
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(10);
    layout->addWidget(m_accuracy, 1);
    layout->addWidget(m_stability, 1);
    connect(m_accuracy, &CurveChart::probed, m_stability, &CurveChart::setProbe);
    connect(m_stability, &CurveChart::probed, m_accuracy, &CurveChart::setProbe);
    setStatus({});
}

void CurvesPanel::setStatus(const Status& status)
{
    // One at a time, so that a key waits for one chart at most, and the next item's frame holds neither.
    m_accuracy->setData(accuracyChart(status), std::chrono::milliseconds(5));
    m_stability->setData(stabilityChart(status), std::chrono::milliseconds(20));
}

const ChartData& CurvesPanel::accuracyData() const
{
    return m_accuracy->chartData();
}

const ChartData& CurvesPanel::stabilityData() const
{
    return m_stability->chartData();
}

} // namespace plateau
