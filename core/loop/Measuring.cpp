#include "core/loop/Measuring.h"

#include "core/goals/Goal.h"
#include "core/loop/Guessing.h"

#include <algorithm>

namespace plateau {

MeasuringItems::MeasuringItems(const LoopState& state)
    : m_labels(state.log.labels())
    , m_frozen(frozenRound(state.history, state.log.basis()))
{
    if (goalNamed(state.settings.goal).drawsLots)
        m_lots.emplace(Frame::ofLots(m_labels, state.settings, {}));
}

bool MeasuringItems::contains(ItemId item) const
{
    const Mark mark = m_labels.markOf(item);
    const Items& items = m_labels.items();
    if (m_labels.isReserved(item) || std::ranges::count(items.share.common, items.originals[item]) > 0 ||
        mark.asked == Reason::Check || mark.asked == Reason::Audit || mark.asked == Reason::Drawn)
        return true;
    // An answer that comes early counts once the item's lot comes up.
    if (m_lots && !m_lots->isSettled(mark))
        return true;
    return m_frozen && std::size_t(item) < m_frozen->audit->predictions.size() &&
           m_frozen->audit->predictions[item] >= 0;
}

std::optional<Label> guessToShow(const LoopState& state, ItemId item)
{
    const std::optional<Label> guess = guessOf(state, item);
    return guess && !MeasuringItems(state).contains(item) ? guess : std::nullopt;
}

bool hidesPrediction(const LoopState& state, const MeasuringItems& measuring, ItemId item)
{
    return state.guesses && state.log.labels().markOf(item).state != Mark::State::Labeled &&
           measuring.contains(item);
}

} // namespace plateau
