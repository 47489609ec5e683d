#include "core/loop/Settings.h"

#include "core/goals/Goal.h"
#include "core/loop/Registry.h"
#include "core/loop/SettingTable.h"
#include "core/task/TaskTraits.h"

#include <utility>

namespace plateau {
namespace {

void checkChoices(const Setting& setting, const Settings& settings)
{
    const std::vector<std::string> chosen = setting.chosen(settings);
    const std::string_view what = setting.choices == ruleCatalog ? "stopping rule" : setting.name;
    if (chosen.empty() && setting.name != "watch")
        throw Error("Choose at least one {}.", what);
    std::vector<Method> methods = setting.choices();
    for (const std::string& name : chosen) {
        const OwnMethods& own = ownMethods(settings);
        const bool isOwn = (setting.name == "model" && own.models.contains(name)) ||
                           (setting.name == "sampler" && own.samplers.contains(name)) ||
                           (setting.name == "stop" && own.rules.contains(name));
        if (isOwn || methods[methodIndex(methods, name, what)].fits(settings.task))
            continue;
        std::erase_if(methods, [&](const Method& method) { return !method.fits(settings.task); });
        throw Error("\"{}\" does not work with labels that are {}. Choose one of: {}.", name,
                    traitsOf(settings.task).answers, methodNames(methods));
    }
}

void checkRange(const Setting& setting, const SettingValue& value)
{
    const auto* whole = std::get_if<std::uint64_t>(&value);
    const auto* orAuto = std::get_if<std::optional<double>>(&value);
    if (orAuto && !*orAuto)
        return;
    const double number = whole ? double(*whole) : orAuto ? **orAuto : std::get<double>(value);
    if (number >= setting.least && number <= setting.most && (whole || number > 0))
        return;
    std::string range = whole ? fmt::format("at least {}", setting.least) : "a number above 0";
    if (setting.most < std::numeric_limits<double>::max())
        range = fmt::format("between {} and {}", setting.least, setting.most);
    throw Error("“{}” is {}, but must be {}{}.", setting.title, number, range, orAuto ? ", or auto" : "");
}

} // namespace

Settings defaultSettings(Task task)
{
    const TaskTraits& traits = traitsOf(task);
    return {.task = task, .model = std::string(traits.model), .sampler = std::string(traits.sampler)};
}

Settings withTask(Settings settings, Task task)
{
    const bool changes = std::exchange(settings.task, task) != task;
    for (const Setting& setting : settingTable()) {
        const auto isUnfit = [&](const Method& method) {
            return !method.fits(task) && std::ranges::count(setting.chosen(settings), method.name) > 0;
        };
        if (!setting.fits(task) || (setting.choices && std::ranges::any_of(setting.choices(), isUnfit)))
            setting.access.set(settings, setting.access.get(defaultSettings(task)));
    }
    if (changes && settings.model == Settings().model)
        settings.model = defaultSettings(task).model;
    return settings;
}

Settings withoutIdle(Settings settings)
{
    for (const Setting& setting : settingTable()) {
        if (!setting.whyIdle(settings).empty())
            setting.access.set(settings, setting.access.get(defaultSettings(settings.task)));
    }
    return settings;
}

void validate(const Settings& settings)
{
    validate(settings, defaultSettings(settings.task));
}

void validate(const Settings& settings, const Settings& before)
{
    const Settings usual = defaultSettings(settings.task);
    for (const Setting& setting : settingTable()) {
        const SettingValue value = setting.access.get(settings);
        // The goal is the first row, so it is known to exist before any other is judged by it.
        if (value != setting.access.get(before) && value != setting.access.get(usual))
            setting.checkApplies(settings);
        if (setting.choices && setting.fits(settings.task))
            checkChoices(setting, settings);
        else if (!std::holds_alternative<std::string>(value) && !std::holds_alternative<bool>(value))
            checkRange(setting, value);
    }
    const Goal& goal = goalNamed(settings.goal);
    if (const double target = targetOf(settings);
        goal.takes("target") && (target < goal.leastTarget || target > goal.mostTarget))
        throw Error("“Target” is {}, but must be between {} and {}, or auto.", target, goal.leastTarget,
                    goal.mostTarget);
}

void refuseSettings(const Settings& settings, std::initializer_list<std::string_view> names,
                    std::string_view because)
{
    for (const std::string_view name : names) {
        const Setting& setting = settingNamed(name, settings.task);
        if (setting.access.get(settings) != setting.access.get(defaultSettings(settings.task)))
            setting.refuse(because);
    }
}

} // namespace plateau
