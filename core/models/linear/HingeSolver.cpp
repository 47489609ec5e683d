#include "core/models/linear/HingeSolver.h"

#include <algorithm>
#include <limits>

namespace plateau {
namespace {

template <typename Rows>
Vector descendDual(const Rows& rows, const Vector& signs, const Vector& costs, Vector& duals,
                   double tolerance, Random& random, const Progress& progress)
{
    Vector weights = Vector::Zero(rows.cols());
    Vector squares(rows.rows());
    std::vector<Eigen::Index> all;
    for (Eigen::Index row = 0; row < rows.rows(); ++row) {
        duals[row] = std::clamp(duals[row], 0.0, costs[row]);
        if (costs[row] > 0)
            all.push_back(row);
        if (duals[row] > 0)
            weights += duals[row] * signs[row] * rows.row(row).transpose();
        squares[row] = rows.row(row).squaredNorm();
    }

    // Rows that sit firmly at a bound are set aside, and looked at again once the others have settled.
    constexpr double unbounded = std::numeric_limits<double>::infinity();
    const std::size_t budget = 1000 * all.size() + 100'000;
    std::vector<Eigen::Index> active = all;
    double firm = unbounded;
    for (std::size_t visits = 0; visits < budget;) {
        progress.check();
        const bool complete = active.size() == all.size();
        active = random.sample(std::move(active));
        visits += active.size();
        double worst = 0;
        std::erase_if(active, [&](Eigen::Index row) {
            const double slope = signs[row] * rows.row(row).dot(weights.transpose()) - 1;
            if ((duals[row] == 0 && slope > 0) || (duals[row] == costs[row] && slope < 0))
                return std::abs(slope) > firm;
            worst = std::max(worst, std::abs(slope));
            const double next = std::clamp(duals[row] - slope / squares[row], 0.0, costs[row]);
            weights += (next - duals[row]) * signs[row] * rows.row(row).transpose();
            duals[row] = next;
            return false;
        });
        firm = worst;
        if (worst <= tolerance) {
            if (complete)
                break;
            active = all;
        }
    }
    return weights;
}

} // namespace

Vector solveHinge(const Design& design, const Vector& signs, const Vector& costs, Vector& duals,
                  double tolerance, Random& random, const Progress& progress)
{
    return design.isSparse() ? descendDual(design.sparse(), signs, costs, duals, tolerance, random, progress)
                             : descendDual(design.dense(), signs, costs, duals, tolerance, random, progress);
}

} // namespace plateau
