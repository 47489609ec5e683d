#include "core/loop/History.h"

#include "core/loop/Registry.h"

namespace plateau {

void appendRound(std::vector<RoundSummary>& history, RoundSummary round)
{
    while (!history.empty() && history.back().labels >= round.labels)
        history.pop_back();
    history.push_back(std::move(round));
}

RuleCurve traceRule(const std::string& name, std::span<const RoundSummary> history, const Settings& settings)
{
    const auto rule = ruleNamed(name).create(settings);
    RuleCurve curve{.name = name};
    for (std::size_t end = 1; end <= history.size(); ++end) {
        const RoundSummary& round = history[end - 1];
        const Verdict verdict = rule->evaluate(history.first(end));
        if (verdict.value)
            curve.points.push_back({round.labeled, *verdict.value, verdict.threshold});
        if (verdict.stop && !curve.stopAt && round.basis == history.back().basis && round.allClasses &&
            !round.constant)
            curve.stopAt = round.labeled;
    }
    return curve;
}

Advice advise(std::span<const RoundSummary> history, const Settings& settings)
{
    Advice advice;
    if (history.empty() || !history.back().fitted)
        return advice;
    advice.kind = !history.back().allClasses ? Advice::Kind::MissingClass
                  : history.back().constant  ? Advice::Kind::OneClass
                                             : Advice::Kind::KeepGoing;
    const RuleCurve curve = traceRule(settings.rules.front(), history, settings);
    advice.rule = curve.name;
    if (advice.kind == Advice::Kind::KeepGoing && curve.stopAt) {
        advice.kind = Advice::Kind::Stop;
        advice.stopAt = curve.stopAt;
        advice.progress = 1;
    } else if (!curve.points.empty()) {
        advice.progress = std::min(1.0, curve.points.back().threshold / curve.points.back().value);
    }
    return advice;
}

} // namespace plateau
