#pragma once

#include "core/base/Progress.h"
#include "core/data/Dataset.h"
#include "core/features/Kernel.h"
#include "core/models/Examples.h"
#include "core/models/WarmStart.h"

#include <cstdint>
#include <functional>
#include <memory>

namespace plateau {

class Model;
class Smoothing;

struct FitRequest
{
    const Dataset& data;
    const Examples& examples;
    double c = 1; ///< The weight of the summed loss against ½‖w‖², as in LIBLINEAR and scikit-learn.
    const WarmStart* warmStart = nullptr;
    bool probabilities = true; ///< False lets a model skip work that only its probabilities need.
    std::uint64_t seed = 1;
    Progress progress;
    std::optional<Kernel> kernel;    ///< Set for the kernel form whose weights lie in input space.
    const Model* previous = nullptr; ///< The last model of the same data, which a fit may build on.
    bool retune = false;             ///< Whether to fit hyperparameters again.

    const Smoothing* smoothing = nullptr; ///< Of the data. Only logistic regression draws on it.

    /// By ClassId: the position in the examples' classes that a guess of that class speaks for, or -1. If it
    /// is empty, a classifier takes no notice of Dataset::guesses(). Only logistic regression ever does.
    std::span<const int> guessPositions = {};

    std::span<const float> memberWeights =
        {}; ///< A blend that is given these does not weigh its members again.

    [[nodiscard]] bool usesGuesses() const { return !guessPositions.empty() && !data.guesses().empty(); }

    /// The request for a side model of `others`, which is wanted for its outputs alone.
    [[nodiscard]] FitRequest with(const Examples& others) const
    {
        return {data,     others, c,       warmStart, false,     seed,
                progress, kernel, nullptr, false,     smoothing, guessPositions};
    }
};

/// Fits one kind of model.
using Fitter = std::function<std::shared_ptr<const Model>(const FitRequest&)>;

} // namespace plateau
