#include "core/models/Model.h"

#include "core/data/Parallel.h"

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

Scores Model::score(const Dataset& data) const
{
    Scores scores;
    scores.resize(std::size_t(data.rows()));
    parallelChunks(std::size_t(data.rows()), 4096, [&](std::size_t first, std::size_t end) {
        scoreRows(data, Eigen::Index(first), Eigen::Index(end - first), scores);
    });
    return scores;
}

} // namespace plateau
