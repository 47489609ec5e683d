#include "core/wording/Readout.h"

#include "core/criteria/SmallGain.h"
#include "core/wording/Phrases.h"

#include <QCoreApplication>
#include <QLocale>

#include "core/encoders/EncoderCatalog.h"
#include "core/loop/settings/SettingTable.h"
#include <algorithm>
#include <cmath>

namespace plateau {
namespace {

struct Shown
{
    Q_DECLARE_TR_FUNCTIONS(plateau::Readout)
};

ChartData::Scale scaleOf(const Measure& measure)
{
    return measure.isShare ? ChartData::Scale::Percent : ChartData::Scale::Linear;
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
    return {Shown::tr("%1 at %2").arg(ruleTitle(rule.name), countText(stop)), double(stop), false};
}

/// Only the latest few are named, so that their flags never fill the chart.
std::vector<ChartData::Marker> changeMarkers(std::span<const BasisChange> changes)
{
    constexpr std::size_t mostNamed = 2;
    std::vector<ChartData::Marker> markers;
    for (const BasisChange& change : changes) {
        const std::array names{Shown::tr("New settings"),
                               change.encoder.empty() ? Shown::tr("New features")
                                                      : encoderTitle(change.encoder),
                               Shown::tr("Classes changed"), Shown::tr("Data added")};
        const bool isNamed = markers.size() + mostNamed >= changes.size();
        markers.push_back(
            {isNamed ? names.at(std::size_t(change.kind)) : QString(), double(change.labeled), false});
    }
    return markers;
}

ChartData scoreChartOf(ChartData data, const Status& status, const ScoreReadout& score)
{
    addScore(data, score);
    data.emptyText = Shown::tr("Appears once there is a model and a check item has a label. "
                               "Check items are picked at random and never trained on.");
    if (status.testFile)
        data.emptyText = Shown::tr("Appears once there is a model to score on the test file.");
    else if (status.advice.kind == Advice::Kind::Finished)
        data.emptyText = Shown::tr("No item is left to check the model on.");
    for (const RuleCurve& rule : status.rules) {
        // The rule that gave the advice has the strong marker already.
        const bool gaveAdvice = rule.name == status.advice.rule && rule.stopAt == status.advice.stopAt;
        if (rule.stopAt && !gaveAdvice && !score.curve.empty())
            data.markers.push_back(ruleMarker(rule, *rule.stopAt));
    }
    return data;
}

ChartData stabilityChartOf(ChartData data, const Status& status)
{
    data.title = Shown::tr("Model stability");
    data.emptyText =
        status.advice.kind == Advice::Kind::Finished
            ? Shown::tr("Every item is labeled or excluded, so none is left that could change the model.")
            : Shown::tr("The most that one more label could change the model: lower is steadier. The model "
                        "starts learning once %1.")
                  .arg(QString::fromUtf8(traitsOf(status.task).modelNeeds));
    if (status.stability.points.empty())
        return data;

    addRuleLines(data, status.stability, Shown::tr("Largest expected change"), Shown::tr("Threshold η"));
    const RulePoint& now = status.stability.points.back();
    data.subtitle = (status.etaTunedAt > 0
                         ? Shown::tr("%2 (η = %3, tuned on %1 labels)").arg(countText(status.etaTunedAt))
                         : Shown::tr("%1 (η = %2)"))
                        .arg(chartNumber(now.value), chartNumber(now.threshold));
    if (const auto stop = status.stability.stopAt; stop && stop != status.advice.stopAt)
        data.markers.push_back({Shown::tr("Stable at %1").arg(countText(*stop)), double(*stop), false});
    return data;
}

RuleReadout ruleReadout(ChartData chart, const RuleCurve& rule, const Measure& aim, const Settings& settings)
{
    QString valueName = Shown::tr("Value");
    QString thresholdName = Shown::tr("Threshold");
    if (rule.name == "auto") {
        valueName = (aim.isShare ? Shown::tr("Points of %1 to gain") : Shown::tr("Forecast fall in %1"))
                        .arg(QString::fromUtf8(aim.name));
        thresholdName = QString::fromUtf8(settingNamed("tolerance", settings.task).title);
    }
    chart.title = ruleTitle(rule.name);
    chart.emptyText = Shown::tr("This rule has no value yet.");
    if (!rule.points.empty())
        addRuleLines(chart, rule, valueName, thresholdName);
    if (rule.stopAt)
        chart.markers = {ruleMarker(rule, *rule.stopAt)};
    return {rule, chart.title, ruleDescription(rule.name, aim, settings), chart};
}

std::vector<CountReadout> countsOf(const Counts& counts)
{
    return {{"labeled", Shown::tr("Labeled"), Shown::tr("%1 labeled"), counts.labeled},
            {"shared", Shown::tr("Duplicates of those"), Shown::tr("%1 more as duplicates"), counts.shared},
            {"later", Shown::tr("Later"), Shown::tr("%1 put off"), counts.later},
            {"excluded", Shown::tr("Excluded"), Shown::tr("%1 excluded"), counts.excluded},
            {"conflicts", Shown::tr("Conflicts"), Shown::tr("%1 in conflict"), counts.conflicts},
            {"elsewhere", Shown::tr("In other shares"), Shown::tr("%1 in other shares"), counts.elsewhere},
            {"left", Shown::tr("Left"), Shown::tr("%1 left"), counts.left}};
}

} // namespace

QString ScoreReadout::text() const
{
    const Interval& now = curve.back().value;
    const ChartData::Scale scale = scaleOf(measure);
    return Shown::tr("%1 (95% interval %2 to %3)")
        .arg(chartNumber(now.value, scale), chartNumber(now.low, scale), chartNumber(now.high, scale));
}

QString ruleDescription(std::string_view rule, const Measure& aim, const Settings& settings)
{
    if (rule != "auto")
        return QString::fromUtf8(
            ruleCatalog()[methodIndex(ruleCatalog(), rule, "stopping rule")].description);
    if (aim.isShare)
        return Shown::tr("Stops when the remaining items are forecast to add less than %1 points of %2.")
            .arg(QLocale().toString(settings.tolerance), QString::fromUtf8(aim.name));
    return Shown::tr("Stops when the remaining items are forecast to lower the %1 by less than %2.")
        .arg(QString::fromUtf8(aim.name), settings.errorTolerance
                                              ? chartNumber(*settings.errorTolerance)
                                              : chartNumber(100 * SmallGain::errorShare) + '%');
}

ChartData labelsChart(std::size_t labeled)
{
    const auto last = double(std::max<std::size_t>(labeled, 20));
    const double step = std::pow(10.0, std::floor(std::log10(last / 4)));
    return {.xTitle = Shown::tr("Items labeled"),
            .xRange = ChartData::Range{0, std::ceil(last / step) * step}};
}

void addScore(ChartData& chart, const ScoreReadout& score)
{
    chart.title = QString::fromUtf8(score.measure.title);
    chart.yScale = scaleOf(score.measure);
    if (score.curve.empty())
        return;
    ChartData::Line line{chart.title};
    for (const auto& [labeled, value] : score.curve) {
        line.points.append({double(labeled), value.value});
        line.band.push_back({value.low, value.high});
    }
    chart.lines.push_back(std::move(line));

    const auto number = [&](double value) {
        return score.measure.isShare ? QString::number(std::lround(value * 100)) : chartNumber(value);
    };
    const Interval& now = score.curve.back().value;
    // 100% is kept for a model that made no mistake.
    chart.title += ' ' + (score.measure.isShare ? number(now.value < 1 ? std::min(now.value, 0.99) : 1) + '%'
                                                : number(now.value));
    QString sample =
        (score.testFile ? Shown::tr("%1 test items") : Shown::tr("%1 checks")).arg(countText(score.sample));
    if (score.sample == 1)
        sample = score.testFile ? Shown::tr("1 test item") : Shown::tr("1 check");
    chart.subtitle = Shown::tr("(%1–%2, %3)").arg(number(now.low), number(now.high), sample);
}

Readout readoutOf(const Status& status, const Settings& settings)
{
    using enum Advice::Kind;
    const TaskTraits& task = traitsOf(status.task);
    const Advice& advice = status.advice;
    Readout readout{.advice = adviceText(status),
                    .progress = advice.advisesStop() ? 1 : advice.progress,
                    .wantsExample =
                        task.hasClasses &&
                        (advice.kind == Starting || advice.kind == MissingClass || advice.kind == OneClass),
                    .score = {task.measure, measured(status), status.accuracySample, status.testFile},
                    .aim = aimOf(status),
                    .counts = countsOf(status.counts)};

    const std::vector<RulePoint>& rounds = status.stability.points;
    ChartData chart =
        labelsChart(std::max({status.counts.labeled, advice.stopAt.value_or(0),
                              status.stability.stopAt.value_or(0), rounds.empty() ? 0 : rounds.back().labeled,
                              readout.score.curve.empty() ? 0 : readout.score.curve.back().labeled}));
    for (const RuleCurve& rule : status.rules)
        readout.rules.push_back(ruleReadout(chart, rule, readout.aim, settings));
    if (advice.stopAt)
        chart.markers = {
            {Shown::tr("Stop advised at %1").arg(countText(*advice.stopAt)), double(*advice.stopAt)}};
    readout.scoreChart = scoreChartOf(chart, status, readout.score);
    readout.stabilityChart = stabilityChartOf(chart, status);
    for (ChartData::Marker& marker : changeMarkers(status.changes)) {
        readout.scoreChart.markers.push_back(marker);
        marker.name.clear();
        readout.stabilityChart.markers.push_back(marker);
    }
    return readout;
}

} // namespace plateau
