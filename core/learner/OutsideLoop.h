#pragma once

#include "core/data/Dataset.h"
#include "core/loop/Status.h"
#include "core/models/Examples.h"

namespace plateau {

/// The stopping rules alone, for a loop that has its own model and sampler. It sees only predictions.
class OutsideLoop
{
public:
    /// @throws Error if a rule needs the model itself, as `ms`, `quire`, `margin` and `committee` do.
    explicit OutsideLoop(Settings settings = {});

    /// Takes one round.
    /// @param probabilities a column a class, and a row for each of the same items in every round.
    /// @param labels all that the model has learned from: those of the last round, then the new ones.
    /// @throws Error if these do not fit, and then changes nothing.
    Advice update(const DenseRows& probabilities, const Examples& labels);

    [[nodiscard]] std::span<const RoundSummary> history() const { return m_history; }

private:
    Settings m_settings;
    std::vector<RoundSummary> m_history;
    std::vector<ItemId> m_labeled;
    DenseRows m_last; ///< The probabilities of the last round.
};

} // namespace plateau
