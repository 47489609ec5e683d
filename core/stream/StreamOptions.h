#pragma once

#include "core/loop/Catalog.h"

#include <cstdint>
#include <optional>
#include <string>

namespace plateau {

/// How a stream is learned. docs/measurements/streams.md explains each choice.
struct StreamOptions
{
    std::string learner = "idt";       ///< A name in streamLearnerCatalog().
    double rate = 0.2;                 ///< The share of items that `random` asks for.
    std::optional<std::size_t> budget; ///< Nothing is asked after so many labels, checks included.
    double checkShare = 0;             ///< The share of items asked at random, to measure accuracy.
    /// Learns afresh when the check items show that accuracy fell. Raises `checkShare` to `guardCheckShare`.
    bool driftGuard = false;
    std::uint64_t seed = 0;
    double stabilityThreshold = 0.05; ///< For StreamStatus::stability.
    bool stopWhenStable = false;      ///< Once stable, ask only for check items.
    bool queriedMean = false;         ///< Centre on the asked items alone, as Liu et al. do.

    static constexpr double guardCheckShare = 0.02;

    bool operator==(const StreamOptions&) const = default;
};

/// The online learners, the default first.
[[nodiscard]] std::vector<Method> streamLearnerCatalog();

/// @throws Error if the learner is unknown or a number is out of range.
void checkStreamOptions(const StreamOptions& options);

} // namespace plateau
