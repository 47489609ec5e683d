#pragma once

#include "core/base/Progress.h"
#include "core/models/linear/DesignMatrix.h"

#include <Eigen/Cholesky>

#include <optional>

namespace plateau {

/// The Hessian of LogisticLoss, with a weight for each row: Σ weightᵢ · xᵢxᵢ′ ⊗ (diag pᵢ − pᵢpᵢ′) +
/// diag(penalty), over the first rows of a design. It is formed only when it is small; otherwise conjugate
/// gradients apply it. With several outputs and many columns, the time goes on moving memory, so they work in
/// single precision.
class Curvature
{
public:
    /// `probabilities` and `weights` have one row for each row that counts.
    Curvature(const Design& design, Matrix probabilities, Vector weights, Vector penalty);

    [[nodiscard]] Matrix times(const Matrix& direction) const;
    /// The same for the Hessian with respect to the outputs.
    [[nodiscard]] Matrix timesOutputs(Matrix outputs) const;

    /// Solves H·x = right until the residual has shrunk by `tolerance`, in at most `maxSteps` steps.
    [[nodiscard]] Matrix solve(const Matrix& right, double tolerance, int maxSteps,
                               const Progress& progress) const;

private:
    /// times() without the penalty. `outputs` is room to work in.
    void timesInFloats(const DenseRows& direction, DenseRows& outputs, DenseRows& image) const;

    const Design& m_design;
    Matrix m_probabilities;
    Vector m_weights;
    Vector m_penalty;
    Vector m_variances; ///< weight · p(1 − p), as a mean over the outputs.
    Vector m_scales;    ///< The preconditioner, for each column.
    std::optional<Eigen::LLT<Eigen::MatrixXd>> m_factor;

    /// The probabilities as DenseBlock::thereAndBack() needs them. It is empty in double precision.
    std::vector<DenseRows> m_runs;
    SparseRows m_sparse; ///< The design's columns before its block.
    SparseRows m_sparseTransposed;
};

} // namespace plateau
