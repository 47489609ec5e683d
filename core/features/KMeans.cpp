#include "core/features/KMeans.h"

namespace plateau {

DenseRows sphericalKMeans(const DenseRows& rows, DenseRows centres, int iterations, Polarity polarity,
                          const Progress& progress)
{
    for (int iteration = 0; iteration < iterations; ++iteration) {
        progress.check();
        centres.rowwise().normalize();
        const DenseRows matches = rows * DenseRows(centres.transpose());
        for (Eigen::Index row = 0; row < rows.rows(); ++row) {
            Eigen::Index best = 0;
            if (polarity == Polarity::Ignored)
                matches.row(row).cwiseAbs().maxCoeff(&best);
            else
                matches.row(row).maxCoeff(&best);
            centres.row(best) += matches(row, best) * rows.row(row);
        }
    }
    return centres.rowwise().normalized();
}

} // namespace plateau
