#pragma once

#include "core/loop/Frame.h"
#include "core/loop/LoopState.h"

namespace plateau {

/// Tells the items whose answers measure something, now or once their turn comes: the reserve, a random
/// sample, an audit, and the items on which annotators are compared.
///
/// People lean towards a suggestion, so such an item is shown with none. Nor is its label an example for
/// the model that makes the guesses.
class MeasuringItems
{
public:
    /// `state` must outlive this, unchanged.
    explicit MeasuringItems(const LoopState& state);

    [[nodiscard]] bool contains(ItemId item) const;

private:
    const Labels& m_labels;
    std::optional<Frame> m_lots;
    const RoundSummary* m_frozen;
};

/// The guess that a person may see for an item: nothing if it has none, or if it measures.
[[nodiscard]] std::optional<Label> guessToShow(const LoopState& state, ItemId item);

/// Whether the model's own prediction must be hidden too. It starts from the guess, and so would give that
/// away before the item is answered.
[[nodiscard]] bool hidesPrediction(const LoopState& state, const MeasuringItems& measuring, ItemId item);

} // namespace plateau
