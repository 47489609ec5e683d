#pragma once

#include "core/base/Ids.h"

#include <memory>
#include <vector>

namespace plateau {

/// Predictions that were frozen before a random sample of them was audited. Nothing in it depends on the
/// audit's answers, which is what makes the claim valid.
struct AuditPlan
{
    std::vector<ItemId> order;      ///< The unlabeled items, surest first.
    std::vector<float> predictions; ///< A ClassId for each item; -1 if it is not in `order`.
    std::vector<float> confidence;  ///< For each item.
    std::vector<std::uint32_t>
        audited;                     ///< Positions in `order`, in the random order in which they are asked.
    std::size_t allowedErrors = 0;   ///< In the whole set.
    std::size_t toleratedErrors = 0; ///< Audited errors among the predictions that are kept.

    bool operator==(const AuditPlan&) const = default;
};

/// Histories are copied often, so they share their plans, but compare them by value.
struct SharedPlan : std::shared_ptr<const AuditPlan>
{
    bool operator==(const SharedPlan& other) const
    {
        return get() == other.get() || (*this && other && **this == *other);
    }
};

} // namespace plateau
