#pragma once

#include "core/base/Ids.h"
#include "core/base/Random.h"

#include <numeric>
#include <vector>

namespace plateau {

/// Labeled rows of a Dataset. Here a class is its position from 0, not its ClassId.
struct Examples
{
    std::vector<ItemId> items;
    std::vector<double> targets;
    std::size_t classCount = 0;       ///< Declared classes, with or without an example; 0 for regression.
    std::vector<double> weights = {}; ///< Empty if all count fully; else each is at most 1.
    /// Where items may have several classes, these take the place of `targets`: a row of `classCount` an
    /// item.
    enum class Member : std::int8_t { No, Yes, Unknown };
    std::vector<Member> members = {};

    [[nodiscard]] std::size_t size() const { return items.size(); }

    void add(ItemId item, double target)
    {
        items.push_back(item);
        targets.push_back(target);
    }

    /// Takes one of another list, with its weight.
    void add(const Examples& others, std::size_t at)
    {
        add(others.items[at], others.targets[at]);
        if (!others.weights.empty())
            weights.push_back(others.weights[at]);
        for (std::size_t position = 0; !others.members.empty() && position < classCount; ++position)
            members.push_back(others.memberOf(at, position));
    }

    [[nodiscard]] Member memberOf(std::size_t at, std::size_t position) const
    {
        if (!members.empty())
            return members[at * classCount + position];
        return targets[at] == double(position) ? Member::Yes : Member::No;
    }

    [[nodiscard]] bool has(std::size_t at, std::size_t position) const
    {
        return memberOf(at, position) == Member::Yes;
    }

    [[nodiscard]] double weightOf(std::size_t at) const { return weights.empty() ? 1 : weights[at]; }

    /// `count` of them at random; all, in their order, if there are no more.
    [[nodiscard]] Examples sample(std::size_t count, std::uint64_t seed) const
    {
        if (size() <= count)
            return *this;
        std::vector<std::size_t> positions(size());
        std::iota(positions.begin(), positions.end(), 0);
        Examples some{.classCount = classCount};
        for (const std::size_t at : Random(seed).sample(std::move(positions), count))
            some.add(*this, at);
        return some;
    }

    [[nodiscard]] std::vector<std::size_t> perClass() const
    {
        std::vector<std::size_t> counts(classCount);
        for (std::size_t i = 0; classCount > 0 && members.empty() && i < size(); ++i)
            ++counts[std::size_t(targets[i])];
        for (std::size_t i = 0; classCount > 0 && i < members.size(); ++i)
            counts[i % classCount] += members[i] == Member::Yes ? 1 : 0;
        return counts;
    }
};

} // namespace plateau
