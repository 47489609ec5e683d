#pragma once

#include "core/models/Model.h"

namespace plateau {

/// A classifier whose outputs are x·W + b: one output for two classes (positive for the second), else one a
/// class. It predicts the class with the highest output.
class LinearModel : public Model
{
public:
    /// One row a feature, and a last row for the bias.
    [[nodiscard]] const Matrix& weights() const { return m_weights; }

    [[nodiscard]] DenseRows outputs(const Dataset& data, Eigen::Index first, Eigen::Index count) const;

    [[nodiscard]] WarmStart warmStart() const override;

protected:
    explicit LinearModel(Matrix weights);

    /// Fills `prediction` and `gap`, the difference between the two highest outputs.
    static void decide(const DenseRows& outputs, Eigen::Index first, Scores& scores);

    /// Fills `confidence` and `entropy` from probabilities in the shape of the outputs, after decide().
    static void describe(const DenseRows& probabilities, Eigen::Index first, Scores& scores);

private:
    Matrix m_weights;
    DenseRows m_slopes;
    Eigen::RowVectorXf m_bias;
};

} // namespace plateau
