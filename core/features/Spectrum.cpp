#include "core/features/Spectrum.h"

#include <Eigen/Eigenvalues>

namespace plateau {

Spectrum spectrumOf(const DenseRows& symmetric)
{
    const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver(symmetric.cast<double>());
    return {solver.eigenvalues().reverse().cwiseMax(0).cast<float>(),
            solver.eigenvectors().rowwise().reverse().cast<float>()};
}

} // namespace plateau
