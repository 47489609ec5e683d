#pragma once

#include "core/criteria/DrawnSample.h"

namespace plateau {

class Frame;

/// The items that are worth only half a chance of being asked (ours, after Neyman's allocation).
///
/// Suppose that the share q of the items with the least doubt, Σ p(1 − p), holds the share e of the guesses'
/// squared errors. Asking half of them multiplies the variance by 1 + e and the questions by 1 − q/2. The
/// sample so far gives e for each q, and the q with the least product is taken if it saves enough. So a model
/// whose doubt says nothing of its errors changes nothing.
///
/// Items whose turn has come keep what they had. The result is in the frame's order.
[[nodiscard]] std::vector<ItemId> sureItems(const Frame& frame, const DrawnSample& drawn, double margin);

} // namespace plateau
