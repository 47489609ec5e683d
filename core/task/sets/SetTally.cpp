#include "core/task/sets/SetTally.h"

#include <algorithm>
#include <cmath>

namespace plateau {

void SetTally::add(const ClassSet& truth, const ClassSet& predicted, const ClassSet& unknown)
{
    Pairs& item = m_byItem.emplace_back(Pairs{0, double(truth.size()), double(predicted.size())});
    for (const ClassId id : truth) {
        const double isShared = std::ranges::binary_search(predicted, id) ? 1 : 0;
        item.both += isShared;
        m_byClass[id].both += isShared;
        ++m_byClass[id].truths;
    }
    for (const ClassId id : predicted)
        ++m_byClass[id].predictions;
    for (const ClassId id : unknown)
        ++m_byClass[id].unknown;
}

Interval SetTally::microF1() const
{
    double hits = 0;
    double all = 0;
    double items = 0;
    for (const Pairs& item : m_byItem) {
        hits += 2 * item.both;
        all += item.truths + item.predictions;
        items += item.truths + item.predictions > 0 ? 1 : 0;
    }
    if (all == 0)
        return {0, 0, 1};
    const double f1 = hits / all;
    double variance = 0;
    for (const Pairs& item : m_byItem)
        variance += std::pow((2 * item.both - f1 * (item.truths + item.predictions)) / all, 2);
    const double pairs =
        std::round(variance > 1e-12 ? std::clamp(f1 * (1 - f1) / variance, 1.0, all) : items);
    const Interval rounded = wilson(std::size_t(std::round(f1 * pairs)), std::size_t(pairs));
    return {f1, std::min(rounded.low, f1), std::max(rounded.high, f1)};
}

double SetTally::macroF1() const
{
    double sum = 0;
    double classes = 0;
    for (const auto& [id, pairs] : m_byClass) {
        const std::optional<double> f1 = f1Of(of(id));
        sum += f1.value_or(0);
        classes += f1 ? 1 : 0;
    }
    return sum / std::max(1.0, classes);
}

Confusion SetTally::of(ClassId id) const
{
    const auto found = m_byClass.find(id);
    const Pairs pairs = found == m_byClass.end() ? Pairs() : found->second;
    Confusion confusion(2);
    confusion.add(1, 1, pairs.both);
    confusion.add(1, 0, pairs.truths - pairs.both);
    confusion.add(0, 1, pairs.predictions - pairs.both);
    confusion.add(0, 0, double(m_byItem.size()) - pairs.unknown - confusion.total());
    return confusion;
}

std::optional<double> f1Of(const Confusion& confusion)
{
    const double all = 2 * confusion.count(1, 1) + confusion.count(1, 0) + confusion.count(0, 1);
    return all > 0 ? std::optional(2 * confusion.count(1, 1) / all) : std::nullopt;
}

} // namespace plateau
