#include "core/models/Scores.h"

#include <algorithm>
#include <array>

namespace plateau {
namespace {

constexpr std::array scoreLists{&Scores::prediction, &Scores::confidence, &Scores::gap,    &Scores::margin,
                                &Scores::lead,       &Scores::change,     &Scores::entropy};

} // namespace

void Scores::resize(std::size_t rows)
{
    for (const auto list : scoreLists)
        (this->*list).resize(rows);
}

void Scores::paste(const Scores& part, std::size_t first)
{
    for (const auto list : scoreLists)
        std::ranges::copy(part.*list, (this->*list).data() + first);
}

Scores Scores::subset(std::span<const ItemId> items) const
{
    Scores part;
    part.resize(items.size());
    for (const auto list : scoreLists)
        std::ranges::transform(items, (part.*list).begin(), [&](ItemId item) { return (this->*list)[item]; });
    return part;
}

} // namespace plateau
