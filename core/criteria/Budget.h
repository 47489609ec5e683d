#pragma once

#include "core/criteria/StoppingCriterion.h"

namespace plateau {

/// Stops at a given number of labels, check labels included.
class Budget final : public StoppingCriterion
{
public:
    explicit Budget(std::size_t labels)
        : m_labels(labels)
    {
    }

    [[nodiscard]] Verdict evaluate(std::span<const RoundSummary> history) const override;

private:
    std::size_t m_labels;
};

} // namespace plateau
