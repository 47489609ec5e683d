#include "core/lab/RunJson.h"

#include "core/wording/ResultsText.h"

namespace plateau {
namespace {

QJsonObject runPointJson(const RunPoint& point)
{
    QJsonObject object{{"labels", qint64(point.labels)}, {"stability", point.stability}};
    object[QString::fromUtf8(point.measure().key)] = point.score();
    if (!point.rmse && !point.recall && !point.closeness)
        object["macro_f1"] = point.macroF1;
    if (point.forecast)
        object["forecast"] = *point.forecast;
    if (const auto& more = point.labelsToGo)
        object["labels_to_go"] = QJsonObject{{"low", qint64(more->low)}, {"high", qint64(more->high)}};
    return object;
}

} // namespace

QJsonObject runJson(const Run& run)
{
    QJsonArray curve;
    for (const RunPoint& point : run.curve)
        curve.append(runPointJson(point));
    QJsonObject stops;
    for (const auto& [rule, stop] : run.stops) {
        QJsonObject entry = runPointJson(stop.point);
        entry["fired"] = stop.fired;
        if (!run.proportions.empty())
            addEstimatesJson(entry, run.proportions);
        stops[QString::fromStdString(rule)] = entry;
    }
    QJsonObject object{
        {"curve", curve}, {"hpp", runPointJson(run.hpp)}, {"all", runPointJson(run.all)}, {"stops", stops}};
    if (run.items) {
        object["items"] = qint64(*run.items);
        object["hindsight"] = runPointJson(run.hpp);
        object["stop"] = stops.value("goal");
    }
    if (run.eta)
        object["eta"] = *run.eta;
    return object;
}

} // namespace plateau
