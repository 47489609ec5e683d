#include "app/cli/commands/StreamReport.h"

#include "app/cli/Terminal.h"
#include "core/project/stream/StreamProject.h"
#include "core/wording/StreamReadout.h"

#include <QJsonArray>
#include <QJsonObject>

#include <cmath>

namespace plateau::cli {
namespace {

std::string streamPhaseName(const StreamProject& project)
{
    if (project.question())
        return "asking";
    return project.phase() == StreamPhase::Ended ? "ended" : "reading";
}

} // namespace

QJsonObject streamProjectJson(const StreamProject& project)
{
    const StreamRecord& record = project.record();
    const StreamTally& tally = record.tally;
    const auto known = [](double value) { return std::isfinite(value) ? QJsonValue(value) : QJsonValue(); };
    QJsonArray curve;
    for (const StreamCurvePoint& sample : record.curve)
        curve.append(QJsonObject{{"seen", qint64(sample.tally.seen)},
                                 {"labeled", qint64(sample.tally.labeled)},
                                 {"margin", known(sample.margin)},
                                 {"threshold", known(sample.threshold)},
                                 {"stability", known(sample.stability)}});
    QJsonValue accuracy;
    if (const std::optional<Interval> now = tally.accuracy())
        accuracy = QJsonObject{{"value", now->value}, {"low", now->low}, {"high", now->high}};
    return {{"stream", project.sourcePath()},
            {"state", jsonText(streamPhaseName(project))},
            {"classes", jsonTexts(project.setup().classes)},
            {"seen", qint64(tally.seen)},
            {"labeled", qint64(tally.labeled)},
            {"skipped", qint64(tally.skipped)},
            {"predicted", qint64(tally.predicted)},
            {"checks", qint64(tally.checks)},
            {"bad_lines", qint64(record.badLines)},
            {"accuracy", accuracy},
            {"stable_at", tally.stableAt > 0 ? QJsonValue(qint64(tally.stableAt)) : QJsonValue()},
            {"curve", curve}};
}

void reportStreamProject(const Arguments& arguments)
{
    const StreamProject project(arguments.path(0), Opening::Read);
    if (arguments.json()) {
        printJson(streamProjectJson(project));
        return;
    }
    const StreamRecord& record = project.record();
    const StreamTally& tally = record.tally;
    TextRows rows{{"Stream", project.sourcePath().toStdString()}, {"State", streamPhaseName(project)}};
    for (const CountReadout& state : streamReadout(project).counts)
        rows.push_back({state.title.toStdString(), std::to_string(state.count)});
    if (record.badLines > 0)
        rows.push_back({"Bad lines", fmt::format("{}. {}", record.badLines, record.lastBadLine)});
    if (const std::optional<Interval> now = tally.accuracy())
        rows.push_back(
            {"Accuracy", fmt::format("{:.1f}% (95% interval {:.1f} to {:.1f}, on {})", 100 * now->value,
                                     100 * now->low, 100 * now->high, counted(tally.checks, "check"))});
    if (!record.curve.empty() && std::isfinite(record.curve.back().stability))
        rows.push_back({"Stability score",
                        fmt::format("{:.3g} (η = {:.3g})", record.curve.back().stability, record.eta)});
    if (tally.stableAt > 0)
        rows.push_back({"Stable since", fmt::format("item {}", tally.stableAt)});
    printTable(rows);
}

} // namespace plateau::cli
