#include "core/loop/Frame.h"

#include "core/base/Random.h"
#include "core/criteria/RoundSummary.h"
#include "core/loop/Settings.h"

namespace plateau {

Frame::Frame(const Labels& labels, Task task, std::optional<std::uint64_t> seed)
    : m_labels(labels)
    , m_task(traitsOf(task))
    , m_seed(seed)
{
    for (const Mark& mark : labels.marks()) {
        if (mark.asked == Reason::Drawn)
            m_firstDraw = std::min(m_firstDraw, mark.turn);
    }
}

Frame Frame::ofChecks(const Labels& labels, Task task)
{
    return {labels, task, std::nullopt};
}

Frame Frame::ofLots(const Labels& labels, const Settings& settings, std::span<const RoundSummary> history)
{
    Frame frame(labels, settings.task, settings.seed);
    if (!history.empty())
        frame.setSure(history.back().drawn.sure);
    return frame;
}

void Frame::setSure(std::span<const ItemId> items)
{
    // A stretch that was asked in full, as in one large batch, counts in full. Labels from a search do not
    // make it so, since which items they reach depends on the answers.
    constexpr std::size_t stretch = 20;
    m_sure.clear();
    for (std::size_t first = 0; first < items.size(); first += stretch) {
        const auto some = items.subspan(first, std::min(stretch, items.size() - first));
        std::size_t passed = 0;
        std::size_t seen = 0;
        std::size_t drawn = 0;
        for (const ItemId item : some) {
            if (std::size_t(item) >= m_labels.items().count() || !losesSecondLot(item))
                continue;
            ++passed;
            seen += isUnseen(item) ? 0 : 1;
            drawn += wasDrawn(m_labels.markOf(item)) ? 1 : 0;
        }
        if (seen < passed || 2 * drawn <= passed)
            m_sure.insert(some.begin(), some.end());
    }
}

bool Frame::losesSecondLot(ItemId item) const
{
    const std::uint64_t seed = Random(~m_seed.value_or(0), std::uint64_t(Reason::Drawn)).next();
    return Random(seed, std::uint64_t(item)).below(2) == 0;
}

bool Frame::isSettled(const Mark& mark) const
{
    const bool isDecided = mark.state == Mark::State::Labeled || mark.state == Mark::State::Excluded;
    return isDecided && (m_seed ? mark.turn < m_firstDraw : mark.asked == Reason::Given);
}

bool Frame::isUnseen(ItemId item) const
{
    const Mark mark = m_labels.markOf(item);
    return mark.state == Mark::State::Open && mark.event == 0;
}

std::vector<ItemId> Frame::order(std::size_t more) const
{
    const auto isOutside = [&](ItemId item) {
        return !m_labels.isAssigned(item) || isSettled(m_labels.markOf(item));
    };
    if (!m_seed) {
        std::vector<ItemId> reserve = m_labels.items().reserve;
        std::erase_if(reserve, isOutside);
        return reserve;
    }
    // The queue has lots of its own, which these must not repeat.
    const std::uint64_t seed = Random(*m_seed, std::uint64_t(Reason::Drawn)).next();
    std::vector<std::pair<std::uint64_t, ItemId>> lots;
    for (ItemId item = 0; item < ItemId(m_labels.items().count()); ++item) {
        if (isOutside(item))
            continue;
        lots.emplace_back(Random(seed, std::uint64_t(item)).next(), item);
        more += endsSample(item) ? 0 : 1;
    }
    std::vector<ItemId> items(std::min(more, lots.size()));
    const auto end = lots.begin() + std::ssize(items);
    std::nth_element(lots.begin(), end, lots.end());
    std::sort(lots.begin(), end);
    std::transform(lots.begin(), end, items.begin(), [](const auto& lot) { return lot.second; });
    return items;
}

Census Frame::emptyCensus(std::size_t items) const
{
    const Census::Counts none{0, std::vector<double>(columns()), std::vector<double>(columns())};
    return {.items = double(items), .frame = double(items), .labeled = none, .settled = none};
}

void Frame::count(Census& census, const Mark& mark, double items) const
{
    census.frame -= isSettled(mark) ? items : 0;
    census.discarded += mark.state == Mark::State::Excluded ? items : 0;
    if (mark.state == Mark::State::Excluded && !isSettled(mark) && items > 0)
        census.discardTimes.insert(census.discardTimes.end(), std::size_t(items), mark.event);
    if (mark.state != Mark::State::Labeled)
        return;
    const auto addTo = [&](Census::Counts& counts) {
        counts.items += items;
        if (mark.label.isNumber())
            counts.totals[0] += items * mark.label.number();
        for (const ClassId id : mark.label.classes())
            counts.totals[*m_labels.classIndex(id)] += items;
        for (const ClassId id : m_task.unknown(m_labels, mark))
            counts.unknown[*m_labels.classIndex(id)] += items;
    };
    addTo(census.labeled);
    if (isSettled(mark))
        addTo(census.settled);
    if (mark.label.isNumber()) {
        census.lowest = std::min(census.lowest, mark.label.number());
        census.highest = std::max(census.highest, mark.label.number());
    }
}

Census Frame::census() const
{
    // As in countLabels(), a shared mark counts all its copies, and those with their own are taken off again.
    Census census = emptyCensus(m_labels.assignedCount());
    for (const Mark& mark : m_labels.marks()) {
        if (!m_labels.isAssigned(mark.item))
            continue;
        const Mark shared = m_labels.sharedMark(mark.item);
        if (shared.item == mark.item) {
            count(census, mark, double(m_labels.copies(mark.item)));
        } else if (!mark.waits()) {
            count(census, shared, -1);
            count(census, mark, 1);
        }
    }
    return census;
}

Census Frame::census(std::span<const ItemId> items) const
{
    Census census = emptyCensus(items.size());
    for (const ItemId item : items)
        count(census, m_labels.markOf(item), 1);
    return census;
}

} // namespace plateau
