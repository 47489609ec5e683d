#pragma once

#include "core/models/FitRequest.h"
#include "core/models/linear/DesignMatrix.h"

#include <Eigen/Cholesky>

#include <optional>

namespace plateau {

/// Two classes share one output, the score of the second; more have one each.
[[nodiscard]] inline Eigen::Index outputsFor(std::size_t classCount)
{
    return classCount == 2 ? 1 : Eigen::Index(classCount);
}

/// The sigmoid of a single column, or the softmax of each row of several.
[[nodiscard]] Matrix probabilitiesOf(Matrix outputs);

/// The penalty on each row of the weights: 1/c, and a hundredth of that on the bias, which is then all but
/// free, yet stays finite for a class with no example. Beside guesses the bias is held back, or a class that
/// has had no example yet would never be predicted.
[[nodiscard]] Vector penaltyFor(const Design& design, const FitRequest& request);

[[nodiscard]] Vector weightsOf(const Examples& examples);

/// Σ −weightᵢ ln p(yᵢ | xᵢ) + ½ Σⱼ penaltyⱼ ‖Wⱼ‖², over the rows of a design.
class LogisticLoss
{
public:
    /// `design` holds the request's examples, and must outlive this object.
    LogisticLoss(const Design& design, const FitRequest& request);

    /// `outputs` is X·weights.
    [[nodiscard]] double value(const Matrix& weights, const Matrix& outputs) const;
    [[nodiscard]] Matrix gradient(const Matrix& weights, const Matrix& probabilities) const;

    /// The gradient with respect to the outputs.
    [[nodiscard]] Matrix residuals(const Matrix& probabilities) const;

    [[nodiscard]] const Vector& penalty() const { return m_penalty; }
    [[nodiscard]] const Vector& rowWeights() const { return m_rowWeights; }

private:
    const Design& m_design;
    Matrix m_targets; ///< One-hot, in the shape of the outputs.
    Vector m_penalty;
    Vector m_rowWeights;
};

/// The Hessian of that loss, with a weight for each row: Σ weightᵢ · xᵢxᵢ′ ⊗ (diag pᵢ − pᵢpᵢ′) +
/// diag(penalty), over the first rows of a design. It is formed only when it is small; otherwise conjugate
/// gradients apply it.
class Curvature
{
public:
    /// `probabilities` and `weights` have one row for each row that counts.
    Curvature(const Design& design, Matrix probabilities, Vector weights, const Vector& penalty);

    [[nodiscard]] Matrix times(const Matrix& direction) const;
    /// The same for the Hessian with respect to the outputs.
    [[nodiscard]] Matrix timesOutputs(Matrix outputs) const;

    /// Solves H·x = right until the residual has shrunk by `tolerance`, in at most `maxSteps` steps.
    [[nodiscard]] Matrix solve(const Matrix& right, double tolerance, int maxSteps,
                               const Progress& progress) const;

private:
    const Design& m_design;
    Matrix m_probabilities;
    Vector m_weights;
    Matrix m_penalties; ///< In the shape of the weights.
    Matrix m_variances; ///< weight · p(1 − p)
    Matrix m_scales;    ///< The preconditioner.
    std::vector<DenseRows>
        m_runs; ///< The probabilities as DenseBlock::thereAndBack() needs them, if it applies.
    std::optional<Eigen::LLT<Eigen::MatrixXd>> m_factor;
};

} // namespace plateau
