#include "app/cli/LearningOptions.h"

#include "app/cli/ProgressLine.h"
#include "app/cli/Terminal.h"
#include "core/encoders/EncoderCatalog.h"
#include "core/encoders/SourceVectors.h"
#include "core/goals/Goal.h"
#include "core/loop/Registry.h"
#include "core/loop/SettingTable.h"
#include "core/task/TaskTraits.h"

#include <QJsonArray>
#include <QStringList>
#include <QVariant>

#include <algorithm>
#include <array>

namespace plateau::cli {
namespace {

std::string flagOf(const Setting& setting)
{
    return fmt::format("--{}", setting.name);
}

/// Of several rows with one name, only the one for `task`.
bool isOffered(const Setting& setting, Task task)
{
    return setting.offer != Setting::Offer::Never && &setting == &settingNamed(setting.name, task);
}

QJsonValue settingJson(const Setting& setting, const Settings& settings)
{
    const SettingValue value = setting.access.get(settings);
    if (const auto* names = std::get_if<std::vector<std::string>>(&value))
        return jsonTexts(*names);
    if (setting.choices || std::holds_alternative<std::string>(value))
        return jsonText(setting.chosen(settings).front());
    if (const auto* whole = std::get_if<std::uint64_t>(&value))
        return setting.name == "seed" ? QJsonValue(QString::number(*whole)) : QJsonValue(qint64(*whole));
    if (const auto* orAuto = std::get_if<std::optional<double>>(&value))
        return *orAuto ? QJsonValue(**orAuto) : QJsonValue("auto");
    return std::get<double>(value);
}

Option optionOf(const Setting& setting)
{
    static constexpr std::array<const char*, std::variant_size_v<SettingValue>> shapes{
        "NAME", "X", "X|auto", "N", "NAME", "NAME[,NAME...]"};
    Option option{flagOf(setting), shapes.at(setting.access.get({}).index()), {}};
    for (const Setting& row : settingTable()) {
        if (row.name == setting.name)
            option.help += fmt::format("{}{}{} Default: {}.", option.help.empty() ? "" : "\n", row.help,
                                       row.choices ? " One of: " + methodNames(row.choices()) + "." : "",
                                       settingText(settingJson(row, {})));
    }
    return option;
}

void applyOption(const Setting& setting, const Value& value, Settings& settings)
{
    const SettingValue now = setting.access.get(settings);
    if (std::holds_alternative<std::vector<std::string>>(now)) {
        for (const QString& word : QString::fromStdString(value.text).split(',')) {
            if (setting.name != "watch" || word != "none")
                setting.choose(settings, word.trimmed().toStdString());
        }
    } else if (setting.choices) {
        const std::vector<Method> choices = setting.choices();
        if (std::holds_alternative<bool>(now) && std::ranges::count(choices, value.text, &Method::name) == 0)
            value.refuse(fmt::format("{} or {}", choices.front().name, choices.back().name));
        setting.choose(settings, value.text);
    } else if (setting.name == "encoder") {
        settings.encoder = asUsage([&] { return encoderNamed(value.text); });
    } else if (std::holds_alternative<std::string>(now)) {
        setting.access.set(settings, value.text);
    } else if (std::holds_alternative<std::uint64_t>(now)) {
        setting.access.set(settings, value.whole(std::uint64_t(setting.least),
                                                 setting.name == "seed" ? UINT64_MAX : INT32_MAX));
    } else {
        setting.access.set(settings, std::holds_alternative<double>(now) ? SettingValue(value.number())
                                                                         : value.numberOrAuto());
    }
}

bool leavesTaskOpen(const Arguments& arguments)
{
    return !arguments.has("--find-class") && !arguments.has("--task") && !arguments.has("--model") &&
           !arguments.has("--class");
}

} // namespace

OptionGroup learningOptions(bool forProject)
{
    OptionGroup group{"Learning options", {}};
    for (const Setting& setting : settingTable()) {
        if (isOffered(setting, Settings().task) &&
            (forProject || setting.offer != Setting::Offer::ProjectsOnly))
            group.options.push_back(optionOf(setting));
    }
    return group;
}

QJsonObject settingsJson(const Settings& settings)
{
    QJsonObject json{{"task", QString::fromUtf8(traitsOf(settings.task).name)}};
    for (const Setting& setting : settingTable()) {
        if (isOffered(setting, settings.task))
            json[QString::fromUtf8(setting.name).replace('-', '_')] = settingJson(setting, settings);
    }
    if (goalNamed(settings.goal).defaultTarget > 0)
        json["target"] = targetOf(settings);
    // A Gaussian process has its own kernel.
    if (!settingNamed("kernel", settings.task).fits(settings.task))
        json["kernel"] = "rbf";
    return json;
}

std::string settingText(const QJsonValue& value)
{
    if ((value.isArray() && value.toArray().isEmpty()) || value == QJsonValue(""))
        return "none";
    return (value.isArray() ? value.toVariant().toStringList().join(',') : value.toVariant().toString())
        .toStdString();
}

Settings settingsFrom(const Arguments& arguments)
{
    const TaskTraits* task = findTask(arguments.valueOr("--task").text);
    return changedSettings(
        arguments, defaultSettings(task ? task->task : taskOfModel(arguments.valueOr("--model").text)));
}

Settings settingsFor(const Arguments& arguments, const Table& table)
{
    const TaskTraits& likely = likelyTask(table);
    if (&likely == &setTask && !arguments.has("--task"))
        return changedSettings(arguments, defaultSettings(likely.task));
    if (&likely != &numberTask || !leavesTaskOpen(arguments))
        return settingsFrom(arguments);
    printMessage("plateau-cli: the labels look continuous, so they are taken as numbers. For classes, give "
                 "--task classify.");
    return changedSettings(arguments, defaultSettings(numberTask.task));
}

void checkLearningOptions(const Arguments& arguments)
{
    if (const auto encoder = arguments.value("--encoder");
        encoder && encoder->text != builtInEncoder && arguments.has("--embeddings"))
        throw UsageError("Give --encoder or --embeddings, not both.");
    try {
        (void)settingsFrom(arguments);
    } catch (const UsageError& forClasses) {
        if (!leavesTaskOpen(arguments))
            throw;
        try {
            (void)changedSettings(arguments, defaultSettings(numberTask.task));
        } catch (const UsageError&) {
            throw UsageError("{}", forClasses.what());
        }
    }
}

Settings changedSettings(const Arguments& arguments, const Settings& before)
{
    Settings settings = before;
    if (arguments.has("--stop"))
        settings.rules.clear();
    // One goal's target is no target for another.
    if (const auto goal = arguments.value("--goal"); goal && goal->text != settings.goal)
        settings.target.reset();
    if (arguments.has("--watch"))
        settings.watched.clear();
    std::vector<const Setting*> named;
    for (const Setting& setting : settingTable()) {
        if (!isOffered(setting, settings.task))
            continue;
        for (const Value& value : arguments.values(flagOf(setting))) {
            applyOption(setting, value, settings);
            named.push_back(&setting);
        }
    }
    asUsage([&] {
        settleNamed(settings, named);
        validate(settings, before);
    });
    return settings;
}

void prepareChosenEncoder(Settings& settings, const Table& rows)
{
    settings.encoder = prepareEncoder(settings.encoder, rows, ProgressLine().progress());
}

} // namespace plateau::cli
