#include "app/cli/LearningOptions.h"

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
        {{"--sampler", "NAME", methodChoices(samplerCatalog(), {usual.sampler})},
         [](Settings& settings, const Value& value) { settings.sampler = value.text; }},
        {{"--stop", "RULE[,RULE...]", methodChoices(ruleCatalog(), usual.rules)}, addRules},
        {{"--tolerance", "POINTS",
          fmt::format("For the auto rule: the points of accuracy that you will give up (default {}).",
                      usual.tolerance)},
         [](Settings& settings, const Value& value) { settings.tolerance = value.number(); }},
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

} // namespace

OptionGroup learningOptions()
{
    return groupOf("Learning options", learningRows());
}

Settings settingsFrom(const Arguments& arguments)
{
    Settings settings;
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
