#include "core/models/Model.h"

#include "core/base/Parallel.h"
#include "core/models/blend/ProbabilityModel.h"

#include <algorithm>

namespace plateau {

Scores Model::score(const Dataset& data, Scores::Use use) const
{
    Scores scores;
    scores.resize(std::size_t(data.rows()));
    scoreBlocks(data, [&](const Scores& block, std::size_t first) { scores.paste(block, first); }, use);
    return scores;
}

void Model::scoreBlocks(const Dataset& data, const BlockHandler& take, Scores::Use use) const
{
    // A thread is worth starting for half a million values.
    const auto rowsWorthAThread = std::size_t((1 << 19) / std::max<Eigen::Index>(1, data.columns()));
    const std::size_t blocks = isSlow() ? 1 : std::max<std::size_t>(4, rowsWorthAThread / blockRows);
    parallelChunks(std::size_t(data.rows()), blocks * blockRows, [&](std::size_t first, std::size_t end) {
        Scores block;
        block.use = use;
        for (; first < end; first += blockRows) {
            const std::size_t count = std::min(blockRows, end - first);
            block.resize(count);
            scoreRows(data, Eigen::Index(first), Eigen::Index(count), block);
            take(block, first);
        }
    });
}

DenseRows Model::probabilities(const Dataset& data, Eigen::Index first, Eigen::Index count) const
{
    return probabilitiesOfOutputs(outputs(data, first, count));
}

} // namespace plateau
