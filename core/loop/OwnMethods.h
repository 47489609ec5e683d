#pragma once

#include "core/criteria/StoppingCriterion.h"
#include "core/models/FitRequest.h"
#include "core/samplers/Sampler.h"

#include <map>
#include <string>

namespace plateau {

/// A program's own algorithms, for Settings::own. The settings choose them by name, as they do built-in ones.
///
/// Several threads may call them at once, and also on samples of the data, to cross-validate and to tune η.
struct OwnMethods
{
    std::map<std::string, Fitter> models;
    std::map<std::string, std::shared_ptr<const Sampler>> samplers;
    std::map<std::string, std::shared_ptr<const StoppingCriterion>> rules;
};

} // namespace plateau
