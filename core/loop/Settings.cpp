#include "core/loop/Settings.h"

#include "core/loop/Registry.h"

#include <cmath>

namespace plateau {

void validate(const Settings& settings)
{
    static_cast<void>(modelNamed(settings.model));
    static_cast<void>(samplerNamed(settings.sampler));
    if (settings.rules.empty())
        throw Error("Choose at least one stopping rule.");
    for (const std::string& rule : settings.rules)
        static_cast<void>(ruleNamed(rule).create(settings));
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
