#include "core/analysis/OutputChange.h"

#include <algorithm>

namespace plateau {

Eigen::VectorXf outputChanges(const DenseRows& probabilities)
{
    Eigen::VectorXf changes(probabilities.rows());
    for (Eigen::Index row = 0; row < changes.size(); ++row) {
        const auto chances = probabilities.row(row).array();
        changes[row] = (chances * ((chances.square().sum() + 1 - 2 * chances).max(0) / 2).sqrt()).sum();
    }
    return changes;
}

double stabilityOf(Eigen::VectorXf changes)
{
    const Eigen::Index count = std::min<Eigen::Index>(10, changes.size());
    std::partial_sort(changes.data(), changes.data() + count, changes.data() + changes.size(),
                      std::greater());
    return count == 0 ? 0 : changes.head(count).mean();
}

} // namespace plateau
