#pragma once

#include "core/labels/Labels.h"
#include "core/task/TaskTraits.h"

#include <limits>
#include <unordered_set>

namespace plateau {

struct RoundSummary;
struct Settings;

/// What the labels say for certain of some items.
struct Census
{
    struct Counts
    {
        double items = 0;            ///< With a label.
        std::vector<double> totals;  ///< For each class, the items that have it; or the sum of the numbers.
        std::vector<double> unknown; ///< For each class, the labels that say nothing of it.
    };

    double items = 0;
    double discarded = 0;
    double frame = 0;                      ///< The items that are not settled.
    std::vector<std::size_t> discardTimes; ///< For each discard in the frame, its position in the log.
    Counts labeled;
    Counts settled;
    double lowest = std::numeric_limits<double>::infinity(); ///< Of the numbers.
    double highest = -std::numeric_limits<double>::infinity();
};

/// The items that a random sample is drawn from, in a random order that is fixed beforehand.
///
/// The sample is that order up to the first item that nobody has seen. Every item before it counts, however
/// it came by its label, and no item after it does. So searching, labeling in bulk and working in shares
/// cannot bias it. Items that were decided before the first draw are *settled*: they are counted, and not
/// drawn.
///
/// An item that the model is *sure* of narrows the intervals little. A second lot, which nothing else depends
/// on, passes over half of those, and each of the others counts twice. That is two-phase sampling.
class Frame
{
public:
    /// The order is that of the reserve, whose items are asked as check items.
    [[nodiscard]] static Frame ofChecks(const Labels& labels, Task task);
    /// The order is by lots, of which each duplicate has its own. Added items fall in among the others.
    [[nodiscard]] static Frame ofLots(const Labels& labels, const Settings& settings,
                                      std::span<const RoundSummary> history);

    [[nodiscard]] const Labels& labels() const { return m_labels; }
    [[nodiscard]] const TaskTraits& task() const { return m_task; }
    /// One for each class, or one for numbers.
    [[nodiscard]] std::size_t columns() const { return m_task.hasClasses ? m_labels.classes().size() : 1; }

    /// The head of the order: the whole sample, and at least `more` items after it if there are so many.
    [[nodiscard]] std::vector<ItemId> order(std::size_t more) const;
    [[nodiscard]] bool isSettled(const Mark& mark) const;
    [[nodiscard]] bool isUnseen(ItemId item) const;
    /// Whether the sample ends before this item.
    [[nodiscard]] bool endsSample(ItemId item) const { return isUnseen(item) && !isPassedOver(item); }

    /// `items` are in the frame's order.
    void setSure(std::span<const ItemId> items);
    [[nodiscard]] bool isSure(ItemId item) const { return m_sure.contains(item); }
    [[nodiscard]] bool losesSecondLot(ItemId item) const;
    /// Whether it is no part of the sample, even if it has a label.
    [[nodiscard]] bool isPassedOver(ItemId item) const { return isSure(item) && losesSecondLot(item); }
    /// One over the chance that an item is asked when its turn comes.
    [[nodiscard]] double expansionOf(ItemId item) const { return isSure(item) ? 2 : 1; }

    /// Whether it was answered in its turn.
    [[nodiscard]] bool wasDrawn(const Mark& mark) const
    {
        return mark.asked == (m_seed ? Reason::Drawn : Reason::Check);
    }
    /// How many items one that was drawn stands for.
    [[nodiscard]] double weightOf(ItemId item) const { return m_seed ? 1 : double(m_labels.copies(item)); }

    /// Of all the items that this file asks for.
    [[nodiscard]] Census census() const;
    [[nodiscard]] Census census(std::span<const ItemId> items) const;

private:
    Frame(const Labels& labels, Task task, std::optional<std::uint64_t> seed);

    [[nodiscard]] Census emptyCensus(std::size_t items) const;
    void count(Census& census, const Mark& mark, double items) const;

    const Labels& m_labels;
    const TaskTraits& m_task;
    std::optional<std::uint64_t> m_seed; ///< Of the lots.
    std::size_t m_firstDraw = SIZE_MAX;  ///< A position in the log.
    std::unordered_set<ItemId> m_sure;
};

} // namespace plateau
