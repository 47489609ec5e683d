#pragma once

#include "core/data/Ids.h"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace plateau {

/// How a project learns and when it advises stopping. Names are those of the Registry.
struct Settings
{
    Task task = Task::Classify;
    std::string model = "lr";
    std::string sampler = "mixed";
    std::vector<std::string> rules{"auto"}; ///< The rules that give the advice.
    bool allRules = false;     ///< The stop is advised once all of them have fired, not once any has.
    double tolerance = 0.5;    ///< For `auto`: the points of accuracy or macro-F1 that the user will give up.
    std::size_t budget = 500;  ///< For `budget`: the number of labels.
    std::optional<double> eta; ///< The threshold of the stability score; unset for automatic.
    std::optional<double> c;   ///< The weight of the loss against the penalty; unset for automatic.
    std::size_t batch = 5;     ///< Labels between rounds.
    std::size_t checks = 100;  ///< One question in five is a check item until this many are labeled.
    std::size_t checksNow = 0; ///< Every question is a check item until this many are labeled.
    std::uint64_t seed = 1;

    bool operator==(const Settings&) const = default;
};

/// @throws Error naming the setting that is wrong and what it may be.
void validate(const Settings& settings);

} // namespace plateau
