#pragma once

#include "core/criteria/RoundSummary.h"

#include <optional>
#include <span>

namespace plateau {

struct Verdict
{
    bool stop = false;
    std::optional<double> value; ///< What the rule watches; nothing if it has no opinion on this round.
    double threshold = 0;
};

/// A stopping rule. It has no hidden state, so a reopened project gets the same verdict.
class StoppingCriterion
{
public:
    virtual ~StoppingCriterion() = default;

    /// Judges the last round of `history`, which may be empty.
    [[nodiscard]] virtual Verdict evaluate(std::span<const RoundSummary> history) const = 0;
};

} // namespace plateau
