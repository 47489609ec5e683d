#include "core/goals/Goal.h"

#include "core/base/Error.h"

#include <algorithm>
#include <array>

namespace plateau {
namespace {

constexpr std::array goalTable{&trainGoal, &findGoal, &completeGoal, &measureGoal};

} // namespace

std::vector<Method> goalCatalog()
{
    std::vector<Method> methods(goalTable.size());
    std::ranges::transform(goalTable, methods.begin(), &Goal::method);
    return methods;
}

const Goal& goalNamed(std::string_view name)
{
    return *goalTable.at(methodIndex(goalCatalog(), name, "goal"));
}

double targetOf(const Settings& settings)
{
    return settings.target.value_or(goalNamed(settings.goal).defaultTarget);
}

bool ranksByTopic(const Settings& settings, std::span<const Column> columns, std::size_t items)
{
    constexpr std::size_t mostItems = 50'000;
    return goalNamed(settings.goal).likesTopics && settings.encoder == builtInEncoder &&
           !settings.hasKernel() && items <= mostItems && !columnsWith(columns, Role::Text).empty() &&
           columnsWith(columns, Role::Image).empty();
}

bool soundsWanted(std::string_view className)
{
    constexpr auto names =
        std::to_array<std::string_view>({"relevant", "Relevant", "include", "Include", "included", "Included",
                                         "yes", "Yes", "1", "true", "True"});
    return std::ranges::find(names, className) != names.end();
}

const LabelClass* wantedClass(const Labels& labels, const Settings& settings)
{
    if (const LabelClass* named = labels.classOnceNamed(settings.findClass))
        return named;
    for (const auto& [name, id] : labels.namesGiven()) {
        if (const std::optional<ClassId> now = soundsWanted(name) ? labels.successorOf(id) : std::nullopt)
            return labels.findClass(*now);
    }
    return labels.classes().empty() ? nullptr : &labels.classes().front();
}

void checkWantedClass(const Labels& labels, const Settings& settings)
{
    if (!settings.findClass.empty() && !labels.classOnceNamed(settings.findClass))
        throw Error("There is no class \"{}\" to find. Name one of the project's classes.",
                    settings.findClass);
}

const RoundSummary* frozenRound(std::span<const RoundSummary> history, Revision basis)
{
    const auto found = std::find_if(history.rbegin(), history.rend(), [&](const RoundSummary& round) {
        return round.audit && round.basis == basis;
    });
    return found == history.rend() ? nullptr : &*found;
}

void concludeGoal(Status& status, RulePoint now, double progress)
{
    std::vector<RulePoint>& points = status.goalCurve.points;
    std::erase_if(points, [&](const RulePoint& point) { return point.labeled >= now.labeled; });
    points.push_back(now);
    for (std::size_t at = points.size(); at > 0 && points[at - 1].value <= points[at - 1].threshold; --at)
        status.goalCurve.stopAt = points[at - 1].labeled;

    const bool stops = status.goalCurve.stopAt.has_value();
    status.advice = {.kind = stops ? Advice::Kind::Stop : Advice::Kind::KeepGoing,
                     .stopAt = status.goalCurve.stopAt,
                     .rule = status.goalCurve.name,
                     .progress = stops ? 1 : std::min(progress, 0.98)};
    if (status.counts.left == 0)
        status.advice.kind = Advice::Kind::Finished;
}

} // namespace plateau
