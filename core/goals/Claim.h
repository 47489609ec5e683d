#pragma once

#include "core/loop/LoopState.h"

// A claim stands while its goal advises the stop. These functions say, for every goal alike, what takes one
// away.
namespace plateau {

/// If the stop was set back, puts into `status` why, and how many answers it will take.
void explainSetback(const LoopState& state, Status& status);

struct ClaimLoss
{
    Status before;             ///< With the claim.
    Status after;              ///< With the setback, and the answers that will regain the claim.
    bool outlastsUndo = false; ///< The evidence is void, so taking the action back does not help.
};

/// Whether an action is worth a call of claimLoss(). An answer for one item, an undo and a redo never are,
/// so that they stay quick.
[[nodiscard]] bool putsClaimAtRisk(std::span<const Event> action, const Settings& settings);

/// Nothing unless a claim stands in `before` and not in `after`, which is the same project some events later
/// or a share of it.
[[nodiscard]] std::optional<ClaimLoss> claimLoss(const LoopState& before, const LoopState& after);

} // namespace plateau
