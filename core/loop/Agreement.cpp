#include "core/loop/Agreement.h"

#include "core/goals/Goal.h"
#include "core/labels/Decisions.h"

#include <algorithm>
#include <tuple>

namespace plateau {
namespace {

Agreement agreementOf(const Decisions& decisions, const Labels& labels, const Status& status)
{
    Agreement agreement{.conflicts = status.counts.conflicts};
    std::vector<CheckedPrediction> pairs;
    for (const auto& [item, said] : decisions.byItem) {
        const std::size_t before = pairs.size();
        bool agrees = true;
        for (std::size_t second = 0; second < said.size(); ++second) {
            for (std::size_t first = 0; first < second; ++first) {
                if (!said[first].isIndependent || !said[second].isIndependent)
                    continue;
                pairs.push_back({said[first].label, said[second].label});
                agrees = agrees && said[first].label == said[second].label;
            }
        }
        agreement.overlap += pairs.size() > before ? 1 : 0;
        agreement.agreed += pairs.size() > before && agrees ? 1 : 0;
    }
    if (!pairs.empty())
        agreement.kappa = traitsOf(status.task).kappas(labels, pairs).overall;
    return agreement;
}

std::vector<Screener> screenersOf(const Decisions& decisions, const LabelLog& log, ClassId wanted)
{
    // The time keeps a person's order through any chain of merges. The log orders answers of one moment.
    std::vector<std::tuple<std::int64_t, std::size_t, const Decision*>> answers;
    for (const auto& [item, said] : decisions.byItem) {
        for (const Decision& decision : said)
            answers.emplace_back(log.events()[decision.event].time, decision.event, &decision);
    }
    std::ranges::sort(answers);
    std::vector<Screener> screeners;
    screeners.reserve(decisions.people.size());
    for (const std::string& name : decisions.people)
        screeners.push_back({.name = name});
    for (const auto& [time, position, decision] : answers) {
        Screener& screener = screeners[decision->person];
        ++screener.read;
        if (decision->label.has(wanted))
            screener.finds.push_back(screener.read);
    }
    return screeners;
}

} // namespace

void compareAnnotators(const LoopState& state, Status& status)
{
    const LabelLog& log = state.log;
    const auto isMerge = [&](std::size_t position) {
        return log.events()[position].kind == EventKind::Merge;
    };
    if (std::ranges::count(log.events(), EventKind::Merge, &Event::kind) == 0 ||
        std::ranges::none_of(standingEvents(log), isMerge))
        return;
    const Decisions decisions = decisionsOf(log);
    status.agreement = agreementOf(decisions, log.labels(), status);
    const LabelClass* wanted = wantedClass(log.labels(), state.settings);
    if (status.search && wanted != nullptr && decisions.people.size() > 1)
        status.search->screeners = screenersOf(decisions, log, wanted->id);
}

} // namespace plateau
