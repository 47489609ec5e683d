#include "core/loop/SettingTable.h"

#include "core/base/Error.h"
#include "core/criteria/SmallGain.h"
#include "core/goals/Goal.h"

#include <algorithm>

namespace plateau {
namespace {

template <auto Member>
constexpr Setting::Access memberAccess()
{
    using Held = std::remove_cvref_t<decltype(Settings().*Member)>;
    using Value = std::conditional_t<std::is_same_v<Held, std::size_t>, std::uint64_t, Held>;
    return {[](const Settings& settings) { return SettingValue(Value(settings.*Member)); },
            [](Settings& settings, const SettingValue& value) { settings.*Member = std::get<Value>(value); }};
}

std::vector<Method> kernelChoices()
{
    return {{"linear", "None (linear)", {}, Suits::AnyTask},
            {"rbf", "RBF", {}, Suits::AnyTask},
            {"poly", "Polynomial"}};
}

std::vector<Method> kernelForms()
{
    return {{"nystrom", "Nyström features"},
            {"preimage", "Weights in input space (Zhang et al.)", {}, Suits::OneClass}};
}

std::vector<Method> ruleCombinations()
{
    return {{"any", "Any of the rules says so", {}, Suits::AnyTask},
            {"all", "All of the rules have said so", {}, Suits::AnyTask}};
}

bool usesRule(const Settings& settings, std::string_view rule)
{
    return std::ranges::count(settings.rules, rule) + std::ranges::count(settings.watched, rule) > 0;
}

std::vector<Setting> settingRows()
{
    using enum Setting::Offer;
    constexpr auto hasKernel = [](const Settings& settings) { return settings.hasKernel(); };
    constexpr std::string_view noKernel = "no kernel is chosen";
    constexpr auto forecasts = [](const Settings& settings) { return usesRule(settings, "auto"); };
    constexpr std::string_view noForecast = "the rule auto is not in use";
    return {
        {.key = "goal",
         .name = "goal",
         .title = "Goal",
         .help = "What you want to get.",
         .access = memberAccess<&Settings::goal>(),
         .choices = goalCatalog,
         .restarts = true,
         .offer = CommandLineOnly},
        {.key = "target",
         .name = "target",
         .title = "Target",
         .help = "The recall to find (0.95), the accuracy of the whole set (0.98), or the margin to measure "
                 "to (0.03), as a share.",
         .access = memberAccess<&Settings::target>(),
         .suits = Suits::AnyTask,
         .needsGoal = true,
         .restarts = true,
         .offer = CommandLineOnly},
        {.key = "find_class",
         .name = "find-class",
         .title = "Class to find",
         .help = "Unless named: one called relevant, include, yes or 1; else the first, or in a simulation "
                 "the rarest.",
         .access = memberAccess<&Settings::findClass>(),
         .suits = Suits::AnyClasses,
         .needsGoal = true,
         .offer = CommandLineOnly},
        {.key = "description",
         .name = "describe",
         .title = "Description",
         .help = "A sentence on what is to be found. Texts like it are asked until the first find.",
         .access = memberAccess<&Settings::description>(),
         .suits = Suits::AnyClasses,
         .needsGoal = true,
         .restarts = true,
         .offer = CommandLineOnly},
        {.key = "encoder",
         .name = "encoder",
         .title = "Encoder",
         .help =
             "A pretrained model for texts or pictures, which saves many labels: builtin for none, auto for "
             "the one that suits the data, a name that `encoder list` shows, or a model's folder. Naming one "
             "allows its download.",
         .access = memberAccess<&Settings::encoder>(),
         .offer = CommandLineOnly},
        {.key = "tolerance",
         .name = "tolerance",
         .title = "Smallest gain worth labeling for",
         .help = "In percentage points of accuracy. The stop is advised once all the remaining items would "
                 "add less than this. Lower means more labeling.",
         .access = memberAccess<&Settings::tolerance>(),
         .least = 0.01,
         .most = 20,
         .suits = Suits::AnyClasses,
         .needsGoal = true,
         .needs = forecasts,
         .lacking = noForecast,
         .offer = Basic},
        {.key = "error_tolerance",
         .name = "tolerance",
         .title = "Error you will accept",
         .help = fmt::format("The stop is advised once all the remaining items would lower the error (RMSE) "
                             "by less than this, in the labels’ units. Automatic is {:g}% of the error.",
                             100 * SmallGain::errorShare),
         .access = memberAccess<&Settings::errorTolerance>(),
         .suits = Suits::Numbers,
         .needsGoal = true,
         .needs = forecasts,
         .lacking = noForecast,
         .offer = Basic},
        {.key = "rules",
         .name = "stop",
         .title = "Stopping rules",
         .help = "These decide the stop.",
         .access = memberAccess<&Settings::rules>(),
         .choices = ruleCatalog,
         .needsGoal = true},
        {.key = "all_rules",
         .name = "combine",
         .title = "Stop when",
         .help = "How several rules make one advice.",
         .access = memberAccess<&Settings::allRules>(),
         .choices = ruleCombinations,
         .needsGoal = true},
        {.key = "watched",
         .name = "watch",
         .title = "Also watch",
         .help = "These get a curve and a marker, but have no say in the stop.",
         .access = memberAccess<&Settings::watched>(),
         .choices = ruleCatalog,
         .needsGoal = true,
         .offer = ProjectsOnly},
        {.key = "budget",
         .name = "budget",
         .title = "Budget",
         .help = "The number of labels at which the Budget rule stops.",
         .access = memberAccess<&Settings::budget>(),
         .least = 1,
         .needsGoal = true,
         .needs = [](const Settings& settings) { return usesRule(settings, "budget"); },
         .lacking = "the rule budget is not in use"},
        {.key = "eta",
         .name = "eta",
         .title = "Stability threshold",
         .help = "The model counts as stable once its score falls below this, which Zhang et al. call η. "
                 "Lower stops later.",
         .access = memberAccess<&Settings::eta>(),
         .restarts = true},
        {.key = "model",
         .name = "model",
         .title = "Model",
         .help = "What learns from the labels.",
         .access = memberAccess<&Settings::model>(),
         .choices = modelCatalog,
         .restarts = true},
        {.key = "kernel",
         .name = "kernel",
         .title = "Kernel",
         .help = "Lets a linear model learn curved boundaries.",
         .access = memberAccess<&Settings::kernel>(),
         .choices = kernelChoices,
         .suits = Suits::AnyClasses,
         .restarts = true},
        {.key = "preimage",
         .name = "kernel-form",
         .title = "Kernel form",
         .help = "Nyström features suit large pools and every rule.",
         .access = memberAccess<&Settings::preimage>(),
         .choices = kernelForms,
         .suits = Suits::OneClass,
         .needs = hasKernel,
         .lacking = noKernel,
         .restarts = true},
        {.key = "kernel_width",
         .name = "kernel-width",
         .title = "Kernel width",
         .help = "In the units of the features. Automatic takes it from the data.",
         .access = memberAccess<&Settings::kernelWidth>(),
         .least = 1e-3,
         .most = 1e6,
         .suits = Suits::AnyClasses,
         .needs = hasKernel,
         .lacking = noKernel,
         .restarts = true},
        {.key = "degree",
         .name = "degree",
         .title = "Degree",
         .help = "Of the polynomial kernel.",
         .access = memberAccess<&Settings::degree>(),
         .least = 1,
         .most = 6,
         .suits = Suits::AnyClasses,
         .needs = [](const Settings& settings) { return settings.kernel == "poly"; },
         .lacking = "the kernel is not poly",
         .restarts = true},
        {.key = "sampler",
         .name = "sampler",
         .title = "Sampler",
         .help = "Which items to ask about.",
         .access = memberAccess<&Settings::sampler>(),
         .choices = samplerCatalog,
         .needsGoal = true,
         .restarts = true},
        {.key = "c",
         .name = "c",
         .title = "Loss weight C",
         .help = "The weight of the loss against the penalty; higher follows the labels more closely.",
         .access = memberAccess<&Settings::c>(),
         .least = 1e-6,
         .most = 1e6,
         .suits = Suits::AnyClasses,
         .needs = [](const Settings& settings) { return settings.model != "trees"; },
         .lacking = "trees have no penalty",
         .restarts = true},
        {.key = "batch",
         .name = "batch",
         .title = "Labels between rounds",
         .help = "Each round updates the model and the curves. With many labels, rounds are further apart.",
         .access = memberAccess<&Settings::batch>(),
         .least = 1,
         .most = 10'000},
        {.key = "checks",
         .name = "checks",
         .title = "Check items",
         .help = "Random items, one question in five, that measure the model. More narrow the band.",
         .access = memberAccess<&Settings::checks>()},
        {.key = "checks_now",
         .name = "checks-now",
         .title = "Check items due",
         .help = "Every question is a check item until this many are labeled.",
         .access = memberAccess<&Settings::checksNow>(),
         .needsGoal = true,
         .offer = Never},
        {.key = "seed",
         .name = "seed",
         .title = "Seed",
         .help = "The same seed gives the same results.",
         .access = memberAccess<&Settings::seed>(),
         .offer = CommandLineOnly},
    };
}

} // namespace

std::vector<std::string> Setting::chosen(const Settings& settings) const
{
    const SettingValue value = access.get(settings);
    if (const auto* second = std::get_if<bool>(&value))
        return {std::string(choices().at(*second ? 1 : 0).name)};
    if (const auto* one = std::get_if<std::string>(&value))
        return {*one};
    return std::get<std::vector<std::string>>(value);
}

void Setting::choose(Settings& settings, const std::string& choice) const
{
    SettingValue value = access.get(settings);
    if (auto* list = std::get_if<std::vector<std::string>>(&value)) {
        if (std::ranges::count(*list, choice) == 0)
            list->push_back(choice);
    } else if (std::holds_alternative<bool>(value)) {
        value = choice == choices().back().name;
    } else {
        value = choice;
    }
    access.set(settings, value);
}

std::string Setting::whyIdle(const Settings& settings) const
{
    if (!fits(settings.task))
        return fmt::format("the labels are {}", traitsOf(settings.task).answers);
    if (const Goal& goal = goalNamed(settings.goal); needsGoal && !goal.takes(name))
        return fmt::format("the goal is {} (“{}”)", goal.method.name, goal.method.title);
    return needs && !needs(settings) ? std::string(lacking) : "";
}

void Setting::checkApplies(const Settings& settings) const
{
    if (const std::string reason = whyIdle(settings); !reason.empty())
        refuse(reason);
}

void Setting::refuse(std::string_view because) const
{
    throw Error("The setting \"{}\" would have no effect, because {}. Leave it out.", name, because);
}

void settleNamed(Settings& settings, std::span<const Setting* const> named)
{
    if (std::ranges::count(named, "budget", &Setting::name) > 0 && !usesRule(settings, "budget"))
        settings.rules.emplace_back("budget");
    for (const Setting* setting : named)
        setting->checkApplies(settings);
}

std::span<const Setting> settingTable()
{
    static const std::vector<Setting> table = settingRows();
    return table;
}

const Setting& settingNamed(std::string_view name, Task task)
{
    const std::span<const Setting> table = settingTable();
    auto row = std::ranges::find_if(
        table, [&](const Setting& each) { return each.name == name && each.fits(task); });
    if (row == table.end())
        row = std::ranges::find(table, name, &Setting::name);
    if (row == table.end())
        throw Error("There is no setting \"{}\".", name);
    return *row;
}

} // namespace plateau
