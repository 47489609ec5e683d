#include "core/models/Model.h"

#include "core/data/Parallel.h"

namespace plateau {

void Scores::resize(std::size_t rows)
{
    for (std::vector<float>* list : {&prediction, &confidence, &gap, &lead, &margin, &change, &entropy})
        list->resize(rows);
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
