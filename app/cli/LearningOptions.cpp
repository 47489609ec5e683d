#include "app/cli/LearningOptions.h"

#include "app/cli/Terminal.h"
#include "core/data/NumberLabels.h"
#include "core/loop/Catalog.h"

#include <QStringList>

#include <algorithm>

namespace plateau::cli {
namespace {

std::string methodChoices(const std::vector<Method>& methods, const std::vector<std::string>& defaults)
{
    std::string names;
    for (const Method& method : methods) {
        const bool isDefault = std::ranges::find(defaults, method.name) != defaults.end();
        names += fmt::format("{}{}{}", names.empty() ? "" : ", ", method.name, isDefault ? " (default)" : "");
    }
    return names + ".";
}

/// @return whether the value is `second`.
bool requireOneOf(const Value& value, std::string_view option, std::string_view first,
                  std::string_view second)
{
    if (value.text != first && value.text != second)
        throw UsageError("{} takes {} or {}, not \"{}\".", option, first, second, value.text);
    return value.text == second;
}

void addRules(Settings& settings, const Value& value)
{
    for (const QString& word : QString::fromStdString(value.text).split(',')) {
        const std::string rule = word.trimmed().toStdString();
        if (std::ranges::find(settings.rules, rule) == settings.rules.end())
            settings.rules.push_back(rule);
    }
}

std::vector<OptionRow<Settings>> learningRows()
{
    const Settings usual;
    return {
        {{"--model", "NAME", methodChoices(modelCatalog(), {usual.model})},
         [](Settings& settings, const Value& value) { settings.model = value.text; }},
        {{"--kernel", "linear|rbf|poly", "Lets lr and svm learn curved boundaries (default linear)."},
         [](Settings& settings, const Value& value) { settings.kernel = value.text; }},
        {{"--kernel-form", "nystrom|preimage",
          "Nystrom features (default), or the weight vector in input space of Zhang et al."},
         [](Settings& settings, const Value& value) {
             settings.preimage = requireOneOf(value, "--kernel-form", "nystrom", "preimage");
         }},
        {{"--kernel-width", "X|auto", "The kernel's width, in the units of the features."},
         [](Settings& settings, const Value& value) { settings.kernelWidth = value.numberOrAuto(); }},
        {{"--degree", "N", fmt::format("The degree of the polynomial kernel (default {}).", usual.degree)},
         [](Settings& settings, const Value& value) { settings.degree = value.whole(1); }},
        {{"--sampler", "NAME", methodChoices(samplerCatalog(), {usual.sampler})},
         [](Settings& settings, const Value& value) { settings.sampler = value.text; }},
        {{"--stop", "RULE[,RULE...]", methodChoices(ruleCatalog(), usual.rules)}, addRules},
        {{"--tolerance", "POINTS",
          fmt::format("For the auto rule: the points of accuracy that you will give up (default {}).\n"
                      "For numbers: the RMSE, in their units, or auto (default) for 3% of the error.",
                      usual.tolerance)},
         [](Settings& settings, const Value& value) {
             if (settings.task == Task::Regress)
                 settings.errorTolerance = value.numberOrAuto();
             else
                 settings.tolerance = value.number();
         }},
        {{"--budget", "N",
          fmt::format("Adds the budget rule, which stops at N labels (default {}).", usual.budget)},
         [](Settings& settings, const Value& value) { settings.budget = value.whole(1); }},
        {{"--combine", "any|all", "Stop once any of the rules says so (default), or once all have."},
         [](Settings& settings, const Value& value) {
             if (value.text != "any" && value.text != "all")
                 value.refuse("any or all");
             settings.allRules = value.text == "all";
         }},
        {{"--eta", "X|auto", "The threshold of the stability score; lower stops later."},
         [](Settings& settings, const Value& value) { settings.eta = value.numberOrAuto(); }},
        {{"--c", "X|auto",
          "The weight of the loss against the penalty; higher fits the labels more closely."},
         [](Settings& settings, const Value& value) { settings.c = value.numberOrAuto(); }},
        {{"--batch", "N", fmt::format("Labels between rounds of training (default {}).", usual.batch)},
         [](Settings& settings, const Value& value) { settings.batch = value.whole(1); }},
        {{"--seed", "N", fmt::format("The same seed gives the same results (default {}).", usual.seed)},
         [](Settings& settings, const Value& value) { settings.seed = value.whole(0, UINT64_MAX); }},
    };
}

bool leavesTaskOpen(const Arguments& arguments)
{
    return !arguments.has("--task") && !arguments.has("--model") && !arguments.has("--class");
}

} // namespace

OptionGroup learningOptions()
{
    return groupOf("Learning options", learningRows());
}

Settings settingsFrom(const Arguments& arguments)
{
    const auto says = [&](const char* option, const char* word) {
        return arguments.has(option) && arguments.value(option)->text == word;
    };
    const bool numbers = says("--task", "regress") || (says("--model", "gpr") && !arguments.has("--task"));
    return changedSettings(arguments, defaultSettings(numbers ? Task::Regress : Task::Classify));
}

Settings settingsFor(const Arguments& arguments, const Table& table)
{
    if (!leavesTaskOpen(arguments) || !looksContinuous(table))
        return settingsFrom(arguments);
    printMessage("plateau-cli: the labels look continuous, so they are taken as numbers. For classes, give "
                 "--task classify.");
    return changedSettings(arguments, defaultSettings(Task::Regress));
}

void checkLearningOptions(const Arguments& arguments)
{
    try {
        (void)settingsFrom(arguments);
    } catch (const UsageError& forClasses) {
        if (!leavesTaskOpen(arguments))
            throw;
        try {
            (void)changedSettings(arguments, defaultSettings(Task::Regress));
        } catch (const UsageError&) {
            throw UsageError("{}", forClasses.what());
        }
    }
}

Settings changedSettings(const Arguments& arguments, Settings settings)
{
    if (arguments.has("--stop"))
        settings.rules.clear();
    settings = applyRows(arguments, learningRows(), settings);
    // A budget that no rule watched would be ignored in silence.
    if (arguments.has("--budget"))
        addRules(settings, {"--budget", "budget"});
    asUsage([&] { validate(settings); });
    return settings;
}

} // namespace plateau::cli
