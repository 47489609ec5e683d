#pragma once

#include "core/base/Ids.h"

#include <vector>

namespace plateau {

/// Labeled rows of a Dataset. Here a class is its position from 0, not its ClassId.
struct Examples
{
    std::vector<ItemId> items;
    std::vector<double> targets;
    std::size_t classCount = 0; ///< Declared classes, with or without an example; 0 for regression.

    [[nodiscard]] std::size_t size() const { return items.size(); }

    void add(ItemId item, double target)
    {
        items.push_back(item);
        targets.push_back(target);
    }

    [[nodiscard]] std::vector<std::size_t> perClass() const
    {
        std::vector<std::size_t> counts(classCount);
        for (std::size_t i = 0; classCount > 0 && i < size(); ++i)
            ++counts[std::size_t(targets[i])];
        return counts;
    }
};

} // namespace plateau
