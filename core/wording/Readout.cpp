#include "core/wording/Readout.h"

#include "core/criteria/SmallGain.h"
#include "core/encoders/EncoderCatalog.h"
#include "core/loop/SettingTable.h"
#include "core/wording/GoalText.h"
#include "core/wording/Phrases.h"

#include <QCoreApplication>
#include <QLocale>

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
    data.explanation =
        (score.testFile
             ? Shown::tr("The model’s %1 on the test file, with a 95% band; the dashes are the forecast.")
             : Shown::tr("The model’s %1 on random items that it has not seen, with a 95% band; the "
                         "dashes are the forecast."))
            .arg(QString::fromUtf8(score.measure.name));
    if (const Advice& advice = status.advice; advice.gain && advice.labelsToGo && score.hasEvidence()) {
        const QPointF now = data.lines.front().points.last();
        const double later = score.measure.isShare ? now.y() + *advice.gain / 100 : now.y() - *advice.gain;
        data.lines.push_back(
            {Shown::tr("Forecast"), {now, {data.xRange->high, later}}, ChartData::Style::Dashed});
    }
    data.emptyText = Shown::tr("Appears once there is a model, and you have answered an item that was picked "
                               "at random to check it.");
    if (status.testFile)
        data.emptyText = Shown::tr("Appears once there is a model to score on the test file.");
    else if (status.advice.kind == Advice::Kind::Finished)
        data.emptyText = Shown::tr("No item is left to check the model on.");
    for (const RuleCurve& rule : status.rules) {
        // The rule that gave the advice has the strong marker already.
        const bool gaveAdvice = rule.name == status.advice.rule && rule.stopAt == status.advice.stopAt;
        if (rule.stopAt && !gaveAdvice && status.goalCurve.points.empty() && !score.curve.empty())
            data.markers.push_back(ruleMarker(rule, *rule.stopAt));
    }
    return data;
}

ChartData stabilityChartOf(ChartData data, const Status& status)
{
    data.title = Shown::tr("Model stability");
    data.explanation = Shown::tr(
        "Zhang’s score is the most that one more label could move the model, which counts as stable "
        "below the dashed η.");
    data.emptyText =
        status.advice.kind == Advice::Kind::Finished
            ? Shown::tr("Every item is labeled or discarded, so none is left that could change the model.")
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
    if (const auto stop = status.stability.stopAt;
        stop && (status.advice.rule != "ms" || stop != status.advice.stopAt))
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
    chart.explanation = ruleDescription(rule.name, aim, settings);
    chart.emptyText = Shown::tr("This rule has no value yet. %1").arg(chart.explanation);
    if (!rule.points.empty()) {
        addRuleLines(chart, rule, valueName, thresholdName);
        const RulePoint& now = rule.points.back();
        const QString unit = rule.name == "auto" && aim.isShare ? Shown::tr(" points") : QString();
        chart.subtitle = rule.current().empty()
                             ? Shown::tr("not yet known")
                             : Shown::tr("%1%2 (stop at %3)")
                                   .arg(QLocale().toString(now.value, 'g', now.value < 100 ? 2 : 6), unit,
                                        chartNumber(now.threshold));
        // The forecast starts at many times its threshold.
        chart.yScale = rule.name == "auto" ? ChartData::Scale::Log : ChartData::Scale::Linear;
    }
    if (rule.stopAt)
        chart.markers = {ruleMarker(rule, *rule.stopAt)};
    return {rule, chart.title, ruleDescription(rule.name, aim, settings), chart};
}

bool hasRareClass(const Status& status)
{
    constexpr double fewestChecks = 20;
    const Confusion& checks = status.confusion;
    const bool isLopsided = checks.classCount() == 2 && checks.total() >= fewestChecks &&
                            std::abs((checks.count(0, 0) + checks.count(0, 1)) / checks.total() - 0.5) >= 0.3;
    return isLopsided || status.advice.aimsAtF1;
}

std::vector<CountReadout> countsOf(const Counts& counts)
{
    return {{"labeled", Shown::tr("Labeled"), Shown::tr("%1 labeled"), counts.labeled},
            {"shared", Shown::tr("Duplicates of those"), Shown::tr("%1 more as duplicates"), counts.shared},
            {"later", Shown::tr("Later"), Shown::tr("%1 put off"), counts.later},
            {"excluded", Shown::tr("Excluded"), Shown::tr("%1 discarded"), counts.excluded},
            {"conflicts", Shown::tr("Conflicts"), Shown::tr("%1 in conflict"), counts.conflicts},
            {"elsewhere", Shown::tr("In other shares"), Shown::tr("%1 in other shares"), counts.elsewhere},
            {"left", Shown::tr("Left"), Shown::tr("%1 left"), counts.left}};
}

} // namespace

bool ScoreReadout::hasEvidence() const
{

    constexpr double widestShare = 0.45;
    return !curve.empty() && sample >= fewestChecksToShow &&
           (!measure.isShare || curve.back().value.high - curve.back().value.low <= widestShare);
}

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

QString predictionQualityOf(const ScoreReadout& score)
{
    if (!score.hasEvidence())
        return Shown::tr("How right the predictions are is not known: too few check items have a label.");
    if (score.measure.key == microF1Measure.key)
        return Shown::tr("The predictions are likely to have a micro-F1 of %1.").arg(score.text());
    return (score.measure.isShare ? Shown::tr("About %1 of the predictions are likely to be right.")
                                  : Shown::tr("The predictions are likely to be off by about %1."))
               .arg(score.measure.isShare
                        ? QString::number(std::lround(100 * std::min(0.99, score.curve.back().value.value))) +
                              '%'
                        : chartNumber(score.curve.back().value.value)) +
           Shown::tr(" The 95% interval is %1 to %2.")
               .arg(chartNumber(score.curve.back().value.low, scaleOf(score.measure)),
                    chartNumber(score.curve.back().value.high, scaleOf(score.measure)));
}

QJsonValue restJson(const Readout& readout)
{
    if (readout.rest.curve.empty())
        return {};
    const Interval& rest = readout.rest.curve.back().value;
    return QJsonObject{
        {QString::fromUtf8(readout.rest.measure.key), rest.value}, {"low", rest.low}, {"high", rest.high}};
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
    const QString value =
        ' ' + (score.measure.isShare ? number(now.value < 1 ? std::min(now.value, 0.99) : 1) + '%'
                                     : number(now.value));
    QString sample =
        (score.testFile ? Shown::tr("%1 test items") : Shown::tr("%1 checks")).arg(countText(score.sample));
    if (score.sample == 1)
        sample = score.testFile ? Shown::tr("1 test item") : Shown::tr("1 check");
    if (score.hasEvidence()) {
        chart.title += value;
        chart.subtitle = Shown::tr("(%1–%2, %3)").arg(number(now.low), number(now.high), sample);
    } else {
        chart.subtitle = Shown::tr("not known from %1").arg(sample);
    }
}

Readout readoutOf(const Status& status, const Settings& settings)
{
    using enum Advice::Kind;
    const TaskTraits& task = traitsOf(status.task);
    const Advice& advice = status.advice;
    Readout readout{.advice = adviceText(status),
                    .progress = advice.advisesStop() ? 1 : advice.progress,
                    .wantsExample =
                        !status.classNames.empty() &&
                        (advice.kind == Starting || advice.kind == MissingClass || advice.kind == OneClass),
                    .score = {task.measure, measured(status), status.accuracySample, status.testFile},
                    .aim = aimOf(status),
                    .counts = countsOf(status.counts)};

    if (status.rest)
        readout.rest = {task.measure, {{status.counts.labeled, status.rest->value}}, status.rest->sample};
    readout.predictionQuality = predictionQualityOf(readout.rest);

    // There is room for the forecast, but never so much that the curve is squeezed.
    const std::size_t labeled = status.counts.labeled;
    const LabelRange more = advice.labelsToGo.value_or(LabelRange());
    const std::size_t ahead = std::min(labeled, std::size_t(std::sqrt(double(more.low * more.high))));
    const std::vector<RulePoint>& rounds = status.stability.points;
    const ChartData plain =
        labelsChart(std::max({labeled + ahead, advice.stopAt.value_or(0), status.stability.stopAt.value_or(0),
                              rounds.empty() ? 0 : rounds.back().labeled,
                              readout.score.curve.empty() ? 0 : readout.score.curve.back().labeled}));
    ChartData marked = plain;
    if (advice.stopAt)
        marked.markers = {
            {Shown::tr("Stop advised at %1").arg(countText(*advice.stopAt)), double(*advice.stopAt)}};

    const std::string deciding = advice.rule.empty() ? settings.rules.front() : advice.rule;
    for (const RuleCurve& rule : status.rules) {
        readout.rules.push_back(ruleReadout(plain, rule, readout.aim, settings));
        if (rule.name == "auto" && !advice.gain && !rule.points.empty())
            readout.rules.back().chart.subtitle = Shown::tr("not yet known");
        if (rule.name == deciding && deciding != "ms") {
            readout.decidingChart = readout.rules.back().chart;
            readout.decidingChart->markers = marked.markers;
        }
    }
    readout.scoreChart = scoreChartOf(
        marked, status,
        advice.aimsAtF1 ? ScoreReadout{macroF1Measure, status.macroF1, status.accuracySample, status.testFile}
                        : readout.score);
    // The stop is marked only on a curve that has decided it.
    readout.stabilityChart = stabilityChartOf(deciding == "ms" ? marked : plain, status);
    goalText(status.goal).describe(readout, status);
    if (status.setback != Setback::None && !advice.advisesStop())
        readout.advice.sentence += ' ' + setbackText(status);
    if (readout.goalRows.empty() && advice.kind == Stop && hasRareClass(status)) {
        readout.offersSearch = true;
        readout.advice.sentence +=
            Shown::tr(" Items of a rare class may remain unread: to see them all, make that the goal.");
    }
    for (ChartData::Marker& marker : changeMarkers(status.changes)) {
        readout.scoreChart.markers.push_back(marker);
        marker.name.clear();
        readout.stabilityChart.markers.push_back(marker);
        if (readout.decidingChart)
            readout.decidingChart->markers.push_back(marker);
    }
    return readout;
}

} // namespace plateau
