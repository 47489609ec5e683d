#include "core/loop/Settings.h"

#include "core/loop/Registry.h"

#include <cmath>

namespace plateau {

Settings defaultSettings(Task task)
{
    return task == Task::Classify ? Settings()
                                  : Settings{.task = task, .model = "gpr", .sampler = "variance"};
}

void validate(const Settings& settings)
{
    const auto check = [&](const Method& method, const std::vector<Method>& others) {
        if (method.fits(settings.task))
            return;
        std::string names;
        for (const Method& other : others)
            names +=
                other.fits(settings.task) ? fmt::format("{}{}", names.empty() ? "" : ", ", other.name) : "";
        throw Error("\"{}\" does not work with labels that are {}. Choose one of: {}.", method.name,
                    settings.task == Task::Classify ? "classes" : "numbers", names);
    };
    const OwnMethods& own = ownMethods(settings);
    if (!own.models.contains(settings.model))
        check(modelNamed(settings.model).method, modelCatalog());
    if (!own.samplers.contains(settings.sampler))
        check(samplerNamed(settings.sampler).method, samplerCatalog());
    if (settings.rules.empty())
        throw Error("Choose at least one stopping rule.");
    for (const std::string& rule : settings.rules) {
        if (!own.rules.contains(rule))
            check(ruleNamed(rule).method, ruleCatalog());
    }
    if (settings.kernel != "linear" && settings.kernel != "rbf" && settings.kernel != "poly")
        throw Error("There is no kernel \"{}\". Choose one of: linear, rbf, poly.", settings.kernel);
    if (settings.task == Task::Regress && settings.kernel == "poly")
        throw Error("The Gaussian process has an RBF kernel, not a polynomial one. Leave the kernel out.");
    if (settings.kernelWidth && !(*settings.kernelWidth >= 1e-3 && *settings.kernelWidth <= 1e6))
        throw Error("The kernel's width is {}, but must be between 0.001 and 1000000, or auto.",
                    *settings.kernelWidth);
    if (settings.degree < 1 || settings.degree > 6)
        throw Error("The polynomial's degree is {}, but must be between 1 and 6.", settings.degree);
    if (settings.errorTolerance && !(*settings.errorTolerance > 0 && std::isfinite(*settings.errorTolerance)))
        throw Error("The tolerance is {}, but must be a number above 0.", *settings.errorTolerance);
    if (settings.eta && !(*settings.eta > 0 && std::isfinite(*settings.eta)))
        throw Error("η is {}, but must be a number above 0, or auto.", *settings.eta);
    if (settings.c && !(*settings.c >= 1e-6 && *settings.c <= 1e6))
        throw Error("C is {}, but must be between 0.000001 and 1000000, or auto.", *settings.c);
    if (!(settings.tolerance >= 0.01 && settings.tolerance <= 20))
        throw Error("The tolerance is {}, but must be between 0.01 and 20 points.", settings.tolerance);
    if (settings.budget < 1)
        throw Error("The budget must be at least one label.");
    if (settings.batch < 1 || settings.batch > 10'000)
        throw Error("The batch is {}, but must be between 1 and 10000.", settings.batch);
}

} // namespace plateau
