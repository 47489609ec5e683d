#include "core/samplers/Exploration.h"

#include "core/base/RandomSample.h"
#include "core/simd/Products.h"

#include <algorithm>
#include <queue>

namespace plateau {

std::vector<ItemId> explore(const Dataset& data, std::span<const ItemId> pool,
                            std::span<const ItemId> labeled, std::size_t count, std::uint64_t seed)
{
    constexpr std::size_t sampleSize = 600;
    constexpr std::size_t mostCentres = 40;
    Random random(seed);
    std::vector<ItemId> order = sampleItems(random, pool, std::max(count, sampleSize));
    const std::vector<ItemId> sample(order.begin(),
                                     order.begin() + std::ptrdiff_t(std::min(order.size(), sampleSize)));
    if (sample.empty())
        return {};

    const Dataset rows = data.subset(sample);
    const DenseRows distances = rows.squaredDistances(rows);
    Eigen::RowVectorXf nearest = Eigen::RowVectorXf::Constant(
        rows.rows(), labeled.empty() ? distances.maxCoeff() : std::numeric_limits<float>::max());
    const DenseRows known = data.subset(sampleItems(random, labeled, 1000)).squaredDistances(rows);
    for (const auto row : known.rowwise())
        nearest = nearest.cwiseMin(row);

    // A candidate's gain only falls, so an old one is a bound: the leader wins if it still leads when
    // renewed.
    using Candidate = std::pair<float, Eigen::Index>; // The gain, and the negated position for ties.
    const auto judged = [&](Eigen::Index at) {
        // A text with no known word is near every other text, but stands for none.
        return Candidate(
            rows.norms()[at] == 0 ? 0 : simd::sumOfFalls({nearest.data(), sample.size()}, &distances(at, 0)),
            -at);
    };
    std::priority_queue<Candidate> candidates;
    for (Eigen::Index at = 0; at < rows.rows(); ++at)
        candidates.push(judged(at));
    for (std::size_t place = 0; place < std::min({count, mostCentres, sample.size()}); ++place) {
        for (Candidate leader; (leader = judged(-candidates.top().second)) < candidates.top();) {
            candidates.pop();
            candidates.push(leader);
        }
        const Eigen::Index best = -candidates.top().second;
        candidates.pop();
        nearest = nearest.cwiseMin(distances.row(best));
        std::swap(order[place], *std::ranges::find(order, sample[best]));
    }
    order.resize(std::min(count, order.size()));
    return order;
}

} // namespace plateau
