#pragma once

#include "core/criteria/StoppingCriterion.h"
#include "core/loop/Catalog.h"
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

struct ModelEntry
{
    Method method;
    std::shared_ptr<const Model> (*fit)(const FitRequest&);
    /// The default of Settings::c, from the scale of the data; null if the model has no C.
    double (*defaultC)(const Dataset&, std::size_t classCount);
};

struct SamplerEntry
{
    Method method;
    std::unique_ptr<Sampler> (*create)();
    unsigned needs = NeedsNothing;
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

/// What the settings' sampler and rules need between them.
[[nodiscard]] unsigned needsOf(const Settings& settings);

} // namespace plateau
