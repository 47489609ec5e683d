#include "core/wording/Readout.h"

#include "core/criteria/SmallGain.h"
#include "core/encoders/EncoderCatalog.h"
#include "core/loop/Registry.h"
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

QString latestRange(const ScoreReadout& score)
{
    const Interval& now = score.curve.back().value;
    return rangeText(now.low, now.high, score.measure.isShare);
}

QString percentText(double share)
{
    return QString::number(std::lround(100 * share)) + '%';
}

void addRuleLines(ChartData& data, const RuleCurve& rule, const QString& valueName,
                  const QString& thresholdName, const QString& caption)
{
    ChartData::Line value{valueName};
    ChartData::Line threshold{thresholdName, {}, ChartData::Style::Dashed};
    threshold.caption = caption.arg(chartNumber(rule.points.back().threshold));
    for (const RulePoint& point : rule.points) {
        value.points.append({double(point.labeled), point.value});
        threshold.points.append({double(point.labeled), point.threshold});
    }
    // It is drawn right across, to show where the curve is heading.
    threshold.points.prepend({data.xRange->low, rule.points.front().threshold});
    threshold.points.append({data.xRange->high, rule.points.back().threshold});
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
             : Shown::tr(
                   "The model’s %1 on check items, which are picked at random and which it has not seen, "
                   "with a 95% band; the dashes are the forecast."))
            .arg(QString::fromUtf8(score.measure.name));
    if (const Measure plain = plainMeasure(score.measure); plain.name != score.measure.name)
        data.explanation.prepend(
            Shown::tr("“%1” is known as %2. ")
                .arg(QString::fromUtf8(plain.title), QString::fromUtf8(score.measure.name)));
    constexpr double visibleLead = 0.02;
    if (status.advice.aimsAtF1) {
        data.note = Shown::tr("%1 is rare, so this counts each class equally, unlike accuracy.")
                        .arg(classList({&status.rarestClass, 1}));
    } else if (score.measure.isShare && score.hasEvidence() && status.rest &&
               status.rest->value.value > score.curve.back().value.value + visibleLead) {
        data.note = Shown::tr("The unlabeled items score higher, as you were asked the hard ones.");
    }
    if (const Advice& advice = status.advice; advice.gain && advice.labelsToGo && score.hasEvidence()) {
        const QPointF now = data.lines.front().points.last();
        const double later = score.measure.isShare ? now.y() + *advice.gain / 100 : now.y() - *advice.gain;
        data.lines.push_back({.name = Shown::tr("Forecast"),
                              .points = {now, {data.xRange->high, later}},
                              .style = ChartData::Style::Dashed,
                              .caption = Shown::tr("Forecast")});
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

/// What the score is, which depends on the task and the model.
QString stabilityExplanation(const Status& status, const Settings& settings)
{
    const TaskTraits& task = traitsOf(status.task);
    // A search ranks with a model of its own, whose score is always about the weights.
    const bool ofOutputs =
        task.hasSets || (task.hasClasses && !status.search && modelOf(settings).isFlexible);
    const QString score =
        ofOutputs
            ? Shown::tr("How far a label would move the model’s predictions for the items that it is least "
                        "sure of. This is Zhang’s score, taken on the outputs; a coin toss between two "
                        "classes scores 0.5.")
            : Shown::tr("The most that one more label is expected to move the model’s weights. This is "
                        "Zhang’s score.");
    return score + ' ' +
           (status.etaTunedAt > 0 ? Shown::tr("The dashes are its threshold η, tuned on %1 labels.")
                                        .arg(countText(status.etaTunedAt))
                                  : Shown::tr("The dashes are its threshold η."));
}

/// Why the stability curve and the advice do not stop at the same place; empty if they do.
QString stabilityNote(const Status& status)
{
    using enum Advice::Kind;
    const Advice& advice = status.advice;
    const std::optional<std::size_t> stableAt = status.stability.stopAt;
    const RulePoint& now = status.stability.points.back();
    const bool isStable = stableAt || now.value <= now.threshold;
    const bool stops = advice.kind == Stop;
    // On the shared axis, stops that are nearer than this look like one.
    constexpr double sameStop = 1.1;
    const auto isWellBefore = [](auto first, auto second) {
        return first && second && sameStop * double(*first) < double(*second);
    };
    const bool cameEarlier = isWellBefore(stableAt, advice.stopAt);
    const bool cameLater = isWellBefore(advice.stopAt, stableAt);
    if (advice.kind == Finished || (!isStable && !stops))
        return {};
    if (status.goal != Settings().goal)
        return Shown::tr("The advice goes by your goal, and not by stability.");
    if (isStable && stops && !cameEarlier && !cameLater)
        return {};
    if (advice.kind == MissingClass)
        return Shown::tr("The model looks stable, but a class still has no example.");
    if (!stops && (advice.kind != KeepGoing || !stableAt))
        return Shown::tr("The model looks stable, but has not yet shown that it learns.");
    if (advice.rule != "auto")
        return Shown::tr("The advice goes by the rule “%1”, and not by stability.")
            .arg(ruleTitle(advice.rule));
    if (stops && cameEarlier)
        return Shown::tr("The model was stable sooner, but the advice waits for the gain to be small.");
    if (stops)
        return isStable ? Shown::tr("The stop came first, as the last close calls add little.")
                        : Shown::tr("Close calls still move the model, but settling them would add little.");
    return advice.gain ? Shown::tr("One label moves the model little, but many are still forecast to help.")
                       : Shown::tr("The model is stable, but what more labels would add is not known yet.");
}

ChartData stabilityChartOf(ChartData data, const Status& status, const Settings& settings)
{
    data.title = Shown::tr("Model stability");
    data.explanation = stabilityExplanation(status, settings);
    data.emptyText =
        status.advice.kind == Advice::Kind::Finished
            ? Shown::tr("Every item is labeled or discarded, so none is left that could change the model.")
            : Shown::tr(
                  "How much one more label could change the model: lower is steadier. Appears once there "
                  "is a model.");
    if (status.stability.points.empty())
        return data;

    addRuleLines(data, status.stability, Shown::tr("Expected change"), Shown::tr("Stable below"),
                 Shown::tr("Stable below %1"));
    data.subtitle =
        Shown::tr("%1 (lower is steadier)").arg(chartNumber(status.stability.points.back().value));
    data.note = stabilityNote(status);
    if (const auto stop = status.stability.stopAt;
        stop && (status.advice.rule != "ms" || stop != status.advice.stopAt))
        data.markers.push_back({Shown::tr("Stable at %1").arg(countText(*stop)), double(*stop), false});
    return data;
}

RuleReadout ruleReadout(ChartData chart, const RuleCurve& rule, const Measure& aim, const Settings& settings)
{
    QString valueName = Shown::tr("Value");
    QString thresholdName = Shown::tr("Threshold");
    QString caption = Shown::tr("The rule is met at %1");
    if (rule.name == "auto") {
        valueName = (aim.isShare ? Shown::tr("Points of %1 to gain") : Shown::tr("Forecast fall in %1"))
                        .arg(QString::fromUtf8(plainMeasure(aim).name));
        thresholdName = Shown::tr("Too little to go on for");
        caption = Shown::tr("Little to gain below %1");
    }
    chart.title = ruleTitle(rule.name);
    chart.explanation = ruleDescription(rule.name, aim, settings);
    chart.emptyText =
        rule.name == "auto"
            ? Shown::tr(
                  "What labeling all the rest would add. Appears once the model has learned for a while.")
            : Shown::tr("This rule has no value yet. %1").arg(chart.explanation);
    if (!rule.points.empty()) {
        addRuleLines(chart, rule, valueName, thresholdName, caption);
        const RulePoint& now = rule.points.back();
        const QString unit = rule.name != "auto" ? QString("%1")
                             : aim.isShare       ? Shown::tr("%1 points from labeling all the rest")
                                                 : Shown::tr("%1 less error from labeling all the rest");
        chart.subtitle = rule.current().empty()
                             ? Shown::tr("not yet known")
                             : unit.arg(QLocale().toString(now.value, 'g', now.value < 100 ? 2 : 6));
        // The forecast starts at many times its threshold.
        chart.yScale = rule.name == "auto" ? ChartData::Scale::Log : ChartData::Scale::Linear;
    }
    if (rule.stopAt)
        chart.markers = {ruleMarker(rule, *rule.stopAt)};
    return {rule, chart.title, ruleDescription(rule.name, aim, settings), chart};
}

/// A forecast is withdrawn, or cut to size, where the measured score leaves no room for it.
void explainForecast(ChartData& chart, const RuleCurve& rule, const Status& status, const ScoreReadout& score)
{
    const Advice& advice = status.advice;
    if (!rule.points.empty() && !advice.gain)
        chart.subtitle = Shown::tr("not yet known");
    else if (!rule.points.empty() && *advice.gain < rule.points.back().value && score.measure.isShare)
        chart.subtitle = Shown::tr("under %1 points from labeling all the rest")
                             .arg(chartNumber(rule.points.back().threshold));
    const bool isWithdrawn = !advice.gain && advice.labelsToGo;
    if (!score.measure.isShare || !score.hasEvidence() ||
        (!isWithdrawn && score.curve.back().value.value < 1))
        return;
    chart.note = Shown::tr("Forecasts that would take the score past 100% are not shown.");
    chart.emptyText = chart.note;
}

bool hasRareClass(const Status& status)
{
    constexpr double fewestChecks = 20;
    const Confusion& checks = status.confusion;
    const bool isLopsided = checks.classCount() == 2 && checks.total() >= fewestChecks &&
                            std::abs((checks.count(0, 0) + checks.count(0, 1)) / checks.total() - 0.5) >= 0.3;
    return isLopsided || status.advice.aimsAtF1;
}

std::vector<Offer> offersOf(const Status& status, const Settings& settings)
{
    using enum Advice::Kind;
    const Advice& advice = status.advice;
    if (advice.kernelBetter && advice.kind != Finished && !settings.hasKernel())
        return {{Offer::Kind::UseKernel, Shown::tr("Use a kernel model")}};
    std::vector<Offer> offers;
    if (advice.advisesStop() && status.counts.conflicts > 0)
        offers.push_back({Offer::Kind::SettleConflicts, Shown::tr("Settle conflicts")});
    if (advice.advisesStop())
        offers.push_back({Offer::Kind::Export, Shown::tr("Export…")});
    if (status.narrowing && !status.narrowing->isUnderWay)
        offers.push_back(
            {Offer::Kind::CheckMore, Shown::tr("Check %1 more").arg(countText(status.narrowing->answers))});
    if (!status.classNames.empty() &&
        (advice.kind == Starting || advice.kind == MissingClass || advice.kind == OneClass))
        offers.push_back({Offer::Kind::Search, Shown::tr("Search for an example")});
    if (const auto unused = unusedClasses(status);
        advice.kind == MissingClass && advice.waitsForClasses && !unused.empty())
        offers.push_back({Offer::Kind::RemoveClasses,
                          unused.size() == 1
                              ? Shown::tr("Remove “%1”").arg(shortText(unused.front(), 16))
                              : Shown::tr("Remove the %1 unused classes").arg(countText(unused.size()))});
    return offers;
}

} // namespace

std::vector<CountReadout> countsOf(const Counts& counts)
{
    return {{"labeled", Shown::tr("Labeled"), Shown::tr("%1 labeled"), counts.labeled},
            {"shared", Shown::tr("Duplicates of those"), Shown::tr("%1 more as duplicates"), counts.shared},
            {"later", Shown::tr("Later"), Shown::tr("%1 put off"), counts.later},
            {"excluded", Shown::tr("Excluded"), Shown::tr("%1 discarded"), counts.excluded},
            {"conflicts", Shown::tr("Conflicts"), Shown::tr("%1 in conflict"), counts.conflicts},
            {"conflict_duplicates", Shown::tr("Duplicates in conflict"),
             Shown::tr("%1 more as their duplicates"), counts.conflictCopies},
            {"elsewhere", Shown::tr("In other shares"), Shown::tr("%1 in other shares"), counts.elsewhere},
            {"left", Shown::tr("Left"), Shown::tr("%1 left"), counts.left, counts.leftCopies}};
}

QString CountReadout::aboutCopies() const
{
    return copies > 0 ? " (" + copiesText(copies) + ')' : QString();
}

QString CountReadout::text() const
{
    return phrase.arg(countText(count)) + aboutCopies();
}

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
        return Shown::tr("How right the predictions are is not known: too few random items have a label.");
    const double value = score.curve.back().value.value;
    if (!score.measure.isShare)
        return Shown::tr("Predictions for the unlabeled items are typically off by about %1 (likely %2).")
            .arg(chartNumber(value), latestRange(score));
    // No sample shows that every prediction is right.
    return (score.measure.key == microF1Measure.key
                ? Shown::tr("Predictions for the unlabeled items match yours by about %1 (likely %2).")
                : Shown::tr("Predictions for the unlabeled items are about %1 right (likely %2)."))
        .arg(percentText(std::min(value, 0.99)), latestRange(score));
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
    chart.title = QString::fromUtf8(plainMeasure(score.measure).title);
    chart.yScale = scaleOf(score.measure);
    if (score.curve.empty())
        return;
    ChartData::Line line{chart.title};
    for (const auto& [labeled, value] : score.curve) {
        line.points.append({double(labeled), value.value});
        line.band.push_back({value.low, value.high});
    }
    chart.lines.push_back(std::move(line));

    if (!score.hasEvidence()) {
        chart.subtitle =
            score.testFile ? Shown::tr("needs a larger test file") : Shown::tr("too early to tell");
        return;
    }
    // 100% is kept for a model that made no mistake.
    const double now = score.curve.back().value.value;
    chart.title +=
        ' ' + (score.measure.isShare ? percentText(now < 1 ? std::min(now, 0.99) : 1) : chartNumber(now));
    chart.subtitle =
        (score.testFile ? Shown::tr("(%1) on %2 test items") : Shown::tr("(%1) on %2 random items"))
            .arg(latestRange(score), countText(score.sample));
}

Readout readoutOf(const Status& status, const Settings& settings)
{
    using enum Advice::Kind;
    const TaskTraits& task = traitsOf(status.task);
    const Advice& advice = status.advice;
    constexpr double nearlyThere = 0.95;
    Readout readout{.offers = offersOf(status, settings),
                    .progress = advice.advisesStop()     ? 1
                                : advice.waitsForClasses ? nearlyThere
                                                         : advice.progress,
                    .isAtStop = advice.advisesStop(),
                    .score = {task.measure, measured(status), status.accuracySample, status.testFile},
                    .aim = aimOf(status),
                    .counts = countsOf(status.counts)};

    if (status.rest)
        readout.rest = {task.measure, {{status.counts.labeled, status.rest->value}}, status.rest->sample};
    readout.predictionQuality = predictionQualityOf(readout.rest);
    readout.advice = adviceText(status, readout.rest.hasEvidence() ? readout.predictionQuality : QString());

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
        marked.markers = {{Shown::tr("Stop at %1").arg(countText(*advice.stopAt)), double(*advice.stopAt)}};

    const ScoreReadout aimed =
        advice.aimsAtF1 ? ScoreReadout{macroF1Measure, status.macroF1, status.accuracySample, status.testFile}
                        : readout.score;
    const std::string deciding = advice.rule.empty() ? settings.rules.front() : advice.rule;
    for (const RuleCurve& rule : status.rules) {
        readout.rules.push_back(ruleReadout(plain, rule, readout.aim, settings));
        if (rule.name == "auto")
            explainForecast(readout.rules.back().chart, rule, status, aimed);
        if (rule.name == deciding && deciding != "ms") {
            readout.decidingChart = readout.rules.back().chart;
            readout.decidingChart->markers = marked.markers;
        }
    }
    readout.scoreChart = scoreChartOf(marked, status, aimed);
    // The stop is marked only on a curve that has decided it.
    readout.stabilityChart = stabilityChartOf(deciding == "ms" ? marked : plain, status, settings);
    goalText(status.goal).describe(readout, status);
    if (status.setback != Setback::None && !advice.advisesStop())
        readout.advice.sentence += ' ' + setbackText(status);
    if (readout.goalTitle.isEmpty() && advice.kind == Stop && hasRareClass(status)) {
        readout.advice.sentence += Shown::tr(" Some items of the rare class %1 may be missed.")
                                       .arg(classList({&status.rarestClass, 1}));
        readout.offers.push_back({Offer::Kind::FindAll, Shown::tr("Find them all…")});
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
