#pragma once

#include "core/base/Ids.h"

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace plateau {

struct OwnMethods;

inline constexpr std::string_view builtInEncoder = "builtin";
/// Stands for the encoder that suits the data, until the data is known.
inline constexpr std::string_view automaticEncoder = "auto";

/// How a project learns and when it advises stopping. Names are those of the Registry.
/// A new member goes at the end, and has a row in SettingTable.cpp.
struct Settings
{
    Task task = {}; ///< One class an item, unless it is set. Start from defaultSettings() for any other.
    std::string model = "auto";
    std::string kernel = "linear"; ///< Or "rbf" or "poly". A Gaussian process always has its own RBF.
    bool preimage =
        false; ///< The paper's kernel form, with weights in input space, in place of Nyström features.
    std::optional<double> kernelWidth; ///< σ; unset to take it from the data.
    std::size_t degree = 3;            ///< Of the polynomial kernel.
    std::string sampler = "mixed";
    std::vector<std::string> rules{"auto"}; ///< The rules that give the advice.
    bool allRules = false;  ///< The stop is advised once all of them have fired, not once any has.
    double tolerance = 0.5; ///< For `auto`: the points of accuracy or macro-F1 that the user will give up.
    /// The same for numbers: the RMSE, in their own units. Unset for SmallGain::errorShare of the error.
    std::optional<double> errorTolerance;
    std::size_t budget = 500;  ///< For `budget`: the number of labels.
    std::optional<double> eta; ///< The threshold of the stability score; unset for automatic.
    std::optional<double> c;   ///< The weight of the loss against the penalty; unset for automatic.
    std::size_t batch = 5;     ///< The fewest labels between rounds; see labelsBetweenRounds().
    std::size_t checks = 100;  ///< One question in five is a check item until this many are labeled.
    std::size_t checksNow = 0; ///< Every question is a check item until this many are labeled.
    std::uint64_t seed = 1;
    /// A program's own algorithms; may be null. Never stored in a file.
    std::shared_ptr<const OwnMethods> own;
    std::string goal = "train";
    /// The pretrained encoder that is wanted: a name, or a folder. A project goes on with the features that
    /// it has until the vectors are ready; see LabelLog::encoder().
    std::string encoder{builtInEncoder};
    std::vector<std::string> watched =
        {}; ///< Rules that get a curve and a marker, but have no say in the advice.

    std::optional<double> target = {}; ///< The goal's recall or accuracy, as a share; unset for its default.
    std::string findClass = {};        ///< Empty to leave it to wantedClass().
    std::string description = {};      ///< Of what is to be found, for the first questions.

    [[nodiscard]] bool hasKernel() const { return kernel != "linear"; }

    bool operator==(const Settings&) const = default;
};

/// What every interface starts from for that kind of label.
[[nodiscard]] Settings defaultSettings(Task task);

/// Logistic regression: the model of the paper's protocol, and the one that takes a kernel that was chosen.
inline constexpr std::string_view linearModel = "lr";

[[nodiscard]] inline bool sameKernel(const Settings& a, const Settings& b)
{
    return a.kernel == b.kernel && a.preimage == b.preimage && a.kernelWidth == b.kernelWidth &&
           a.degree == b.degree;
}

/// @throws Error naming a setting that is wrong and what it may be, or one that differs from its default but
/// would have no effect.
void validate(const Settings& settings);

/// The same for a change. A setting that has lost its effect may stay as it was, for when it applies again.
void validate(const Settings& settings, const Settings& before);

/// @throws Error if one of the named settings differs from its default. `because` ends the sentence.
void refuseSettings(const Settings& settings, std::initializer_list<std::string_view> names,
                    std::string_view because);

/// The same settings, with the default in place of each that would have no effect.
[[nodiscard]] Settings withoutIdle(Settings settings);

/// The same settings for another task, with its defaults in place of those that do not suit it.
[[nodiscard]] Settings withTask(Settings settings, Task task);

} // namespace plateau
