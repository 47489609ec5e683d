#include "core/analysis/OutOfTurn.h"

#include <algorithm>

namespace plateau {

namespace {

Eigen::RowVectorXf meanOfRows(const Dataset& data, std::span<const ItemId> items)
{
    Eigen::RowVectorXf sum = Eigen::RowVectorXf::Zero(data.columns());
    for (const ItemId item : items) {
        if (data.isSparse())
            sum += data.sparse().row(item);
        else
            sum += data.dense().row(item);
    }
    return sum / float(items.size());
}

} // namespace

bool looksRandom(const Dataset& data, std::span<const ItemId> items, std::uint64_t seed)
{
    constexpr std::size_t fewest = 5;
    constexpr std::size_t most = 300;
    constexpr int draws = 20;
    if (items.size() < fewest)
        return true;
    Random random(seed);
    const auto anyRows = [&](std::size_t count) {
        std::vector<ItemId> rows(count);
        std::ranges::generate(rows, [&] { return ItemId(random.below(std::size_t(data.rows()))); });
        return rows;
    };
    const std::vector<ItemId> some = random.sample(std::vector(items.begin(), items.end()), most);
    const Eigen::RowVectorXf middle = meanOfRows(data, anyRows(10 * most));
    float farthest = 0;
    for (int draw = 0; draw < draws; ++draw)
        farthest = std::max(farthest, (meanOfRows(data, anyRows(some.size())) - middle).squaredNorm());
    // Without the margin, one random sample in twenty would fail.
    return (meanOfRows(data, some) - middle).squaredNorm() <= 1.3F * farthest;
}

std::vector<double> balancingWeights(const Examples& examples, const std::vector<bool>& isOutOfTurn)
{
    // Each class starts from one, so that a class with no label in turn has a share too.
    Eigen::ArrayXd inTurn = Eigen::ArrayXd::Ones(Eigen::Index(examples.classCount));
    Eigen::ArrayXd all = inTurn;
    for (std::size_t at = 0; at < examples.size(); ++at) {
        ++all[Eigen::Index(examples.targets[at])];
        inTurn[Eigen::Index(examples.targets[at])] += isOutOfTurn[at] ? 0 : 1;
    }
    // The growth that at least half of the classes have had. A rare class that gets none holds nobody back.
    Eigen::ArrayXd growth = all / inTurn;
    std::ranges::sort(growth);
    const Eigen::ArrayXd allowed = growth[(growth.size() - 1) / 2] * inTurn.max(inTurn.mean());
    // They always count for a little, as some may show a mistake of the model.
    constexpr double leastShare = 0.1;
    const Eigen::ArrayXd shares =
        ((allowed - inTurn).max(leastShare * inTurn) / (all - inTurn).max(1)).min(1);

    std::vector<double> weights(examples.size());
    for (std::size_t at = 0; at < weights.size(); ++at)
        weights[at] = isOutOfTurn[at] ? shares[Eigen::Index(examples.targets[at])] : 1;
    return weights;
}

} // namespace plateau
