#include "core/loop/History.h"

#include "core/loop/LabelsToGo.h"
#include "core/loop/Registry.h"

#include <cmath>

namespace plateau {
namespace {

/// How much of the way from its farthest value to its threshold a rule has come. Most rules slow down as they
/// near it, so distances count by their square roots.
double nearness(const RuleCurve& curve)
{
    if (curve.stopAt || curve.current().empty())
        return curve.stopAt ? 1 : 0;
    const RulePoint& last = curve.points.back();
    double farthest = 0;
    for (const RulePoint& point : curve.current())
        farthest = std::max(farthest, std::abs(point.value - last.threshold));
    return farthest > 0 ? std::min(0.95, 1 - std::sqrt(std::abs(last.value - last.threshold) / farthest)) : 0;
}

/// Whether the rule's latest word since the last change of basis is stop, with or without every class.
bool isMet(const std::string& rule, std::span<const RoundSummary> history, const Settings& settings)
{
    const std::vector<Verdict> verdicts = ruleOf(rule, settings)->trace(history);
    for (std::size_t end = history.size(); end > 0 && history[end - 1].basis == history.back().basis; --end) {
        const std::size_t at = end - 1;
        if (verdicts[at].stop || verdicts[at].value)
            return verdicts[at].stop && !history[at].constant;
    }
    return false;
}

} // namespace

void appendRound(std::vector<RoundSummary>& history, RoundSummary round)
{
    while (!history.empty() && history.back().labels >= round.labels)
        history.pop_back();
    history.push_back(std::move(round));
}

bool canStopAt(const RoundSummary& round)
{
    return round.fitted && round.allClasses && !round.constant;
}

std::size_t overtakenRounds(const Labels& labels, std::span<const RoundSummary> history)
{
    // Mending a few slips, as in Review, leaves the stop where it is.
    constexpr std::size_t fewestChanges = 5;
    constexpr std::size_t labelsForEachChange = 10;
    std::vector<Mark> changed;
    std::ranges::copy_if(labels.marks(), std::back_inserter(changed), &Mark::corrected);
    for (std::size_t count = std::max<std::size_t>(1, history.size()) - 1;
         count > 0 && changed.size() >= fewestChanges; --count) {
        const RoundSummary& round = history[count - 1];
        const auto since = std::size_t(std::ranges::count_if(changed, [&](const Mark& mark) {
            return mark.turn < round.revision && mark.event >= round.revision;
        }));
        if (since >= std::max(fewestChanges, round.labeled / labelsForEachChange))
            return count;
    }
    return 0;
}

RuleCurve traceRule(const std::string& name, std::span<const RoundSummary> history, const Settings& settings,
                    std::size_t overtaken)
{
    if (overtaken > 0) {
        RuleCurve curve = traceRule(name, history.subspan(overtaken), settings);
        const std::vector<RulePoint> before = traceRule(name, history.first(overtaken), settings).points;
        curve.points.insert(curve.points.begin(), before.begin(), before.end());
        curve.outdated += before.size();
        return curve;
    }
    const std::vector<Verdict> verdicts = ruleOf(name, settings)->trace(history);
    RuleCurve curve{.name = name};
    for (std::size_t at = 0; at < history.size(); ++at) {
        const RoundSummary& round = history[at];
        const Verdict& verdict = verdicts[at];
        if (verdict.value)
            curve.points.push_back({round.labeled, *verdict.value, verdict.threshold});
        if (round.basis != history.back().basis)
            curve.outdated = curve.points.size();
        if (verdict.stop && !curve.stopAt && round.basis == history.back().basis && canStopAt(round))
            curve.stopAt = round.labeled;
    }
    return curve;
}

Advice advise(std::span<const RoundSummary> history, const Settings& settings)
{
    Advice advice;
    if (history.empty() || !history.back().fitted)
        return advice;
    const RoundSummary& latest = history.back();
    advice.aimsAtF1 = latest.aimsAtF1;
    advice.kernelBetter = latest.kernelBetter;
    const RuleCurve forecast = traceRule("auto", history, settings);
    if (!forecast.current().empty())
        advice.gain = forecast.points.back().value;

    if (settings.rules.empty())
        return {.kind = Advice::Kind::KeepGoing};

    // The rule that decides: with "any" the one that is farthest along, with "all" the one that is least so.
    std::vector<RuleCurve> curves;
    curves.reserve(settings.rules.size());
    for (const std::string& rule : settings.rules)
        curves.push_back(traceRule(rule, history, settings));
    const auto lateness = [](const RuleCurve& curve) {
        return std::pair(curve.stopAt.value_or(SIZE_MAX), -nearness(curve));
    };
    auto chosen = settings.allRules ? std::ranges::max_element(curves, {}, lateness)
                                    : std::ranges::min_element(curves, {}, lateness);
    // On noise the other rules' stops mean nothing, but a spent budget is still spent.
    if (const auto budget = std::ranges::find(curves, "budget", &RuleCurve::name);
        latest.notLearning && !settings.allRules && budget != curves.end() && budget->stopAt)
        chosen = budget;
    const RuleCurve& deciding = *chosen;
    advice.rule = deciding.name;

    if (!latest.allClasses) {
        advice.kind = Advice::Kind::MissingClass;
        advice.waitsForClasses = isMet(advice.rule, history, settings);
    } else if (latest.notLearning && !(deciding.name == "budget" && deciding.stopAt)) {
        advice.kind = Advice::Kind::NotLearning;
    } else if (latest.constant) {
        advice.kind = Advice::Kind::OneClass;
    } else {
        advice.kind = deciding.stopAt ? Advice::Kind::Stop : Advice::Kind::KeepGoing;
        advice.stopAt = deciding.stopAt;
        advice.progress = nearness(deciding);
        if (!deciding.stopAt)
            advice.labelsToGo = labelsToGo(deciding, history);
        if (const auto& more = advice.labelsToGo)
            advice.progress =
                double(latest.labeled) / (double(latest.labeled) + std::sqrt(double(more->low * more->high)));
    }
    return advice;
}

} // namespace plateau
