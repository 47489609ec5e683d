#pragma once

#include "core/criteria/StoppingCriterion.h"
#include "core/loop/Catalog.h"
#include "core/loop/OwnMethods.h"
#include "core/loop/Settings.h"
#include "core/models/FitRequest.h"
#include "core/samplers/Sampler.h"

namespace plateau {

/// Work of a round that is done only if a sampler or rule wants it. The flags can be or-ed.
enum Needs : unsigned {
    NeedsNothing = 0,
    NeedsProbabilities = 1,
    NeedsCommittee = 2,
    NeedsQuire = 4,
    NeedsForecast = 8,
    NeedsEta = 16,
    NeedsQuireShare = 32,
    NeedsExploration = 64
};

/// How much of a forecast of the gain comes true, as measured on public data (docs/measurements/stops.md).
struct RealShares
{
    double ofPosterior = 1;
    double ofTrend = 1;
};

struct ModelEntry
{
    Method method;
    std::shared_ptr<const Model> (*fit)(const FitRequest&);
    /// The default of Settings::c, from the scale of the data; null if the model has no C.
    double (*defaultC)(const Dataset&, std::size_t classCount);
    double paperC = 10; ///< The C of Zhang et al.'s experiments.
    /// The most expected model change that a row of length 1 can have, over logistic regression's ½.
    double changeScale = 1;
    bool isFlexible = false; ///< It learns curved boundaries without a kernel being chosen.
    RealShares realShares = {0.4, 0.7};
};

struct SamplerEntry
{
    Method method;
    std::unique_ptr<Sampler> (*create)();
    unsigned needs = NeedsNothing;
    /// Multiplies the model's: a sampler that leaves doubtful items unasked has more left to gain than is
    /// forecast.
    RealShares shareFactors = {1, 1};
};

struct RuleEntry
{
    Method method;
    std::unique_ptr<StoppingCriterion> (*create)(const Settings&);
    unsigned needs = NeedsNothing;
};

/// Every algorithm. These tables feed the settings dialog, --help and the contract tests.
[[nodiscard]] std::span<const ModelEntry> modelEntries();
[[nodiscard]] std::span<const SamplerEntry> samplerEntries();
[[nodiscard]] std::span<const RuleEntry> ruleEntries();

/// @throws Error listing the known names.
[[nodiscard]] const ModelEntry& modelNamed(std::string_view name);
[[nodiscard]] const SamplerEntry& samplerNamed(std::string_view name);
[[nodiscard]] const RuleEntry& ruleNamed(std::string_view name);

/// The first task that a built-in model suits. Any other name counts as a model of classes.
[[nodiscard]] Task taskOfModel(std::string_view name);

/// Settings::own, or none.
[[nodiscard]] const OwnMethods& ownMethods(const Settings& settings);

/// What the settings choose: from the program's own algorithms if they have the name, else from the tables.
/// Fit with fitterOf(), as the entry of a program's own model has no `fit`. @throws Error.
[[nodiscard]] const ModelEntry& modelOf(const Settings& settings);
[[nodiscard]] Fitter fitterOf(const Settings& settings);
[[nodiscard]] std::shared_ptr<const Sampler> samplerOf(const Settings& settings);
[[nodiscard]] std::shared_ptr<const StoppingCriterion> ruleOf(const std::string& name,
                                                              const Settings& settings);

/// Settings::c if it is set; else the model's default for this data, or 1 if it has none.
[[nodiscard]] double cOf(const Settings& settings, const Dataset& data, std::size_t classCount);

/// For RoundSummary::realShare.
[[nodiscard]] double realShareOf(const Settings& settings, const Dataset& data, bool hasPosterior);

/// What the settings' sampler and rules need between them.
[[nodiscard]] unsigned needsOf(const Settings& settings);

} // namespace plateau
