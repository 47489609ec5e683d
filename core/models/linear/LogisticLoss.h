#pragma once

#include "core/models/FitRequest.h"
#include "core/models/linear/DesignMatrix.h"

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

} // namespace plateau
