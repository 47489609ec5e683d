#include "core/loop/Split.h"

#include "core/labels/Items.h"

#include <algorithm>
#include <numeric>
#include <set>

namespace plateau {

Split interactiveSplit(std::span<const ItemId> originals, Random& random)
{
    const std::vector<ItemId> distinct = distinctItems(originals);
    Split split{.pool = random.sample(distinct, distinct.size() * 7 / 10)};
    std::ranges::sort(split.pool);
    for (ItemId item = 0; item < ItemId(originals.size()); ++item) {
        if (!std::ranges::binary_search(split.pool, originals[item]))
            split.test.push_back(item);
    }
    return split;
}

Split paperSplit(std::span<const int> classes, Random& random)
{
    std::vector<ItemId> order(classes.size());
    std::iota(order.begin(), order.end(), 0);
    const std::size_t classCount = std::set(classes.begin(), classes.end()).size();
    const auto startSize = std::ptrdiff_t(std::max(classes.size() / 20, classCount));

    // Redrawing could take for ever with a very rare class; in the end its first item is moved forward.
    for (int draw = 0;; ++draw) {
        order = random.sample(std::move(order));
        std::set<int> seen;
        if (draw == 1000) {
            std::vector<bool> first(classes.size());
            for (const ItemId item : order)
                first[item] = seen.insert(classes[item]).second;
            std::ranges::stable_partition(order, [&](ItemId item) { return bool(first[item]); });
        }
        std::for_each(order.begin(), order.begin() + startSize,
                      [&](ItemId item) { seen.insert(classes[item]); });
        if (seen.size() == classCount)
            break;
    }
    const auto poolEnd =
        std::max(order.begin() + startSize, order.end() - std::ptrdiff_t((classes.size() + 2) / 5));
    Split split{{order.begin(), order.begin() + startSize},
                {order.begin() + startSize, poolEnd},
                {poolEnd, order.end()}};
    std::ranges::sort(split.pool);
    std::ranges::sort(split.test);
    return split;
}

} // namespace plateau
