#include "core/wording/StreamReadout.h"

#include "core/project/stream/StreamProject.h"
#include "core/wording/Phrases.h"

#include <QCoreApplication>

#include <cmath>

namespace plateau {
namespace {

struct StreamWords
{
    Q_DECLARE_TR_FUNCTIONS(plateau::Readout)
};

ChartData steadinessChart(const StreamRecord& record)
{
    ChartData data = streamChart(record, StreamWords::tr("Model stability"),
                                 StreamWords::tr("How far the model moved over the last %1 items: lower is "
                                                 "steadier. Appears after that many, if the budget lasts.")
                                     .arg(StreamLearner::stabilityWindow));
    ChartData::Line score{StreamWords::tr("Recent change")};
    for (const StreamCurvePoint& point : record.curve) {
        // After a drift there is no score for a while, and a line across that gap would invent one.
        if (std::isfinite(point.stability) && point.tally.seen >= record.tally.driftAt)
            score.points.append({double(point.tally.seen), point.stability});
    }
    if (score.points.isEmpty())
        return data;
    data.lines = {score,
                  {StreamWords::tr("Stable below"),
                   {{data.xRange->low, record.eta}, {data.xRange->high, record.eta}},
                   ChartData::Style::Dashed}};
    data.legend = true;
    data.lines[1].caption = StreamWords::tr("Stable below %1").arg(chartNumber(record.eta));
    data.subtitle = StreamWords::tr("%1 (lower is steadier)").arg(chartNumber(score.points.back().y()));
    if (const std::size_t stop = record.tally.stableAt; stop > 0)
        data.markers.push_back({StreamWords::tr("Stable at %1").arg(countText(stop)), double(stop)});
    return data;
}

} // namespace

ChartData streamChart(const StreamRecord& record, const QString& title, const QString& emptyText)
{
    ChartData data = labelsChart(record.tally.seen);
    data.title = title;
    data.xTitle = StreamWords::tr("Items seen");
    data.emptyText = emptyText;
    if (record.tally.driftAt > 0)
        data.markers.push_back({StreamWords::tr("Drift"), double(record.tally.driftAt), false});
    return data;
}

Readout streamReadout(const StreamProject& project)
{
    const StreamRecord& record = project.record();
    const StreamTally& tally = record.tally;
    Readout readout{
        .score = {.sample = tally.checks},
        .scoreChart = streamChart(
            record, {},
            StreamWords::tr(
                "Appears with the first check: an item picked at random, to test its prediction.")),
        .stabilityChart = steadinessChart(record),
        .counts = {
            {"seen", StreamWords::tr("Seen"), StreamWords::tr("%1 seen"), tally.seen},
            {"labeled", StreamWords::tr("Labeled"), StreamWords::tr("%1 labeled"), tally.labeled},
            {"predicted", StreamWords::tr("Predicted"), StreamWords::tr("%1 predicted"), tally.predicted}}};
    // A drift starts the checks afresh, and until the next one the old score must not pass for the present.
    for (const StreamCurvePoint& point : record.curve) {
        if (const std::optional<Interval> accuracy = point.tally.accuracy(); accuracy && tally.checks > 0)
            readout.score.curve.push_back({point.tally.seen, *accuracy});
    }
    addScore(readout.scoreChart, readout.score);
    readout.predictionQuality = predictionQualityOf(readout.score);
    readout.scoreChart.explanation =
        StreamWords::tr("How often the prediction was right on items picked at random, with a 95% band.");
    readout.stabilityChart.explanation = StreamWords::tr(
        "How far the model has moved lately, which counts as stable below the dashes, its threshold η.");
    if (project.phase() == StreamPhase::Ended)
        readout.advice = {StreamWords::tr("Nothing is left to label"),
                          StreamWords::tr("Export your labels, and the predictions.")};
    else if (tally.stableAt > 0)
        readout.advice = {StreamWords::tr("Stable since item %1").arg(countText(tally.stableAt)),
                          StreamWords::tr("Recent labels have barely changed the model.")};
    readout.isAtStop = !readout.advice.headline.isEmpty();
    if (readout.isAtStop)
        readout.offers = {{Offer::Kind::Export, StreamWords::tr("Export…")}};
    return readout;
}

} // namespace plateau
