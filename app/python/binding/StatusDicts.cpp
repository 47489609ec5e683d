#include "app/python/binding/Binding.h"

#include "core/criteria/RoundFields.h"

namespace plateau::python {
namespace {

py::dict bandDict(const std::vector<MeasurePoint>& points)
{
    std::vector<Interval> values(points.size());
    std::ranges::transform(points, values.begin(), &MeasurePoint::value);
    return py::dict("labels"_a = listOf(points, &MeasurePoint::labeled),
                    "value"_a = listOf(values, &Interval::value), "low"_a = listOf(values, &Interval::low),
                    "high"_a = listOf(values, &Interval::high));
}

} // namespace

py::dict roundDict(const RoundSummary& round)
{
    const py::dict fields;
    summaryFields(round, [&]<typename T>(const char* name, const T& value) {
        if constexpr (isNumberList<T>)
            fields[name] = arrayOf(std::span(value));
        else
            fields[name] = value;
    });
    return fields;
}

py::dict adviceDict(const Advice& advice)
{
    constexpr std::array states{"starting",   "missing_class", "one_class", "not_learning",
                                "keep_going", "stop",          "finished"};
    const auto& more = advice.labelsToGo;
    return py::dict("stop"_a = advice.advisesStop(), "state"_a = states.at(std::size_t(advice.kind)),
                    "rule"_a = advice.rule, "stop_at"_a = advice.stopAt, "progress"_a = advice.progress,
                    "gain"_a = advice.gain,
                    "labels_to_go"_a = more ? std::optional(std::pair(more->low, more->high)) : std::nullopt);
}

py::dict ruleDict(const RuleCurve& curve)
{
    return py::dict("labels"_a = listOf(curve.points, &RulePoint::labeled),
                    "value"_a = listOf(curve.points, &RulePoint::value),
                    "threshold"_a = listOf(curve.points, &RulePoint::threshold));
}

py::dict statusDict(const Status& status)
{
    const py::dict curves;
    if (const std::vector<MeasurePoint> points = measured(status); !points.empty())
        curves[py::str(traitsOf(status.task).measure.key)] = bandDict(points);
    const auto addRule = [&](const std::string& name, const RuleCurve& curve) {
        if (!curve.points.empty())
            curves[py::str(name)] = ruleDict(curve);
    };
    if (status.goalCurve.points.empty()) {
        addRule("stability", status.stability);
        for (const RuleCurve& curve : status.rules)
            addRule(curve.name, curve);
    }
    const py::dict fields = adviceDict(status.advice);
    if (const auto& search = status.search) {
        fields["found"] = search->finds.size();
        fields["at_most_left"] = search->atMostLeft;
        curves["found"] =
            py::dict("labels"_a = search->finds, "value"_a = itemsBetween(1, std::ssize(search->finds) + 1));
        for (const Screener& screener : search->screeners)
            curves[py::str("found by " + screener.name)] = py::dict(
                "labels"_a = screener.finds, "value"_a = itemsBetween(1, std::ssize(screener.finds) + 1));
    }
    if (const auto& agreement = status.agreement)
        fields["agreement"] = py::dict("overlap"_a = agreement->overlap, "agreed"_a = agreement->agreed,
                                       "kappa"_a = agreement->kappa, "conflicts"_a = agreement->conflicts);
    addRule("goal", status.goalCurve);
    if (status.wholeSet)
        fields["certified"] = status.wholeSet->certified;
    fields["rest"] = py::none();
    if (const auto& rest = status.rest)
        fields["rest"] = py::make_tuple(rest->value.value, rest->value.low, rest->value.high);
    if (status.guesses && status.guesses->value) {
        const Interval& score = *status.guesses->value;
        fields["guess_score"] = py::make_tuple(score.value, score.low, score.high);
    }
    py::list proportions;
    for (const Estimate& estimate : status.proportions.estimates)
        proportions.append(py::make_tuple(estimate.value, estimate.low, estimate.high));
    fields["proportions"] = proportions;
    fields["curves"] = curves;
    return fields;
}

} // namespace plateau::python
