#include "core/samplers/Exploration.h"

#include "core/data/Random.h"

#include <algorithm>

namespace plateau {

std::vector<ItemId> explore(const Dataset& data, std::span<const ItemId> pool,
                            std::span<const ItemId> labeled, std::size_t count, std::uint64_t seed)
{
    constexpr std::size_t sampleSize = 600;
    constexpr std::size_t mostCentres = 40;
    Random random(seed);
    std::vector<ItemId> order =
        random.sample(std::vector(pool.begin(), pool.end()), std::max(count, sampleSize));
    const std::vector<ItemId> sample(order.begin(),
                                     order.begin() + std::ptrdiff_t(std::min(order.size(), sampleSize)));
    if (sample.empty())
        return {};

    const Dataset rows = data.subset(sample);
    const DenseRows distances = rows.squaredDistances(rows);
    Eigen::RowVectorXf nearest = Eigen::RowVectorXf::Constant(rows.rows(), distances.maxCoeff());
    if (!labeled.empty()) {
        const auto known = random.sample(std::vector(labeled.begin(), labeled.end()), 1000);
        nearest = data.subset(known).squaredDistances(rows).colwise().minCoeff();
    }

    std::vector<bool> taken(sample.size());
    for (std::size_t place = 0; place < std::min({count, mostCentres, sample.size()}); ++place) {
        Eigen::Index best = -1;
        float bestGain = -1;
        for (Eigen::Index candidate = 0; candidate < rows.rows(); ++candidate) {
            // A text with no known word is near every other text, but stands for none.
            const float gain =
                rows.norms()[candidate] == 0 ? 0 : (nearest - distances.row(candidate)).cwiseMax(0).sum();
            if (!taken[candidate] && gain > bestGain) {
                best = candidate;
                bestGain = gain;
            }
        }
        if (best < 0)
            break;
        taken[best] = true;
        nearest = nearest.cwiseMin(distances.row(best));
        std::swap(order[place], *std::ranges::find(order, sample[best]));
    }
    order.resize(std::min(count, order.size()));
    return order;
}

} // namespace plateau
