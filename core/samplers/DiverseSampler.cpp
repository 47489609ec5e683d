#include "core/samplers/DiverseSampler.h"

namespace plateau {
namespace {

constexpr std::size_t mostToSpread = 200;

} // namespace

std::optional<std::size_t> DiverseSampler::shortlist(std::size_t count) const
{
    return std::max(count, 3 * mostToSpread);
}

std::vector<ItemId> DiverseSampler::rank(const SamplerInput& input, std::size_t count) const
{
    std::vector<ItemId> order =
        smallestBy(input.pool, *shortlist(count), [&](ItemId item) { return input.scores.gap[item]; });
    const std::vector<ItemId> head(order.begin(),
                                   order.begin() + std::ptrdiff_t(std::min(order.size(), 3 * mostToSpread)));
    const Dataset rows = input.data.subset(head);
    const DenseRows distances = rows.squaredDistances(rows);

    // A distance of -1 marks an item that has been taken.
    Eigen::ArrayXf nearest = Eigen::ArrayXf::Constant(rows.rows(), std::numeric_limits<float>::max());
    const Eigen::ArrayXf discount =
        1 / (1 + Eigen::ArrayXf::LinSpaced(rows.rows(), 0, float(rows.rows() - 1)) / 10);
    for (std::size_t place = 0; place < std::min({count, mostToSpread, head.size()}); ++place) {
        Eigen::Index best = 0;
        (nearest * discount).maxCoeff(&best);
        nearest = nearest.min(distances.row(best).transpose().array());
        nearest[best] = -1;
        const auto found = std::ranges::find(order, head[best]);
        std::rotate(order.begin() + std::ptrdiff_t(place), found, found + 1);
    }
    order.resize(std::min(count, order.size()));
    return order;
}

} // namespace plateau
