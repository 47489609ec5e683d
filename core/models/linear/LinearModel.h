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

    [[nodiscard]] DenseRows outputs(const Dataset& data, Eigen::Index first,
                                    Eigen::Index count) const override;

    /// See leaning(); empty if there are none.
    [[nodiscard]] const std::vector<float>& offsets() const { return m_offsets; }

    [[nodiscard]] WarmStart warmStart() const override;
    [[nodiscard]] Description describe() const override;
    [[nodiscard]] bool isAdditive() const override { return true; }

protected:
    explicit LinearModel(Matrix weights);

    template <typename Self>
    [[nodiscard]] static std::shared_ptr<const Model> withOffsets(Self copy, std::span<const float> offsets)
    {
        copy.m_offsets.assign(offsets.begin(), offsets.end());
        return std::make_shared<Self>(std::move(copy));
    }

private:
    Matrix m_weights;
    DenseRows m_slopes;
    Eigen::RowVectorXf m_bias;
    std::vector<float> m_offsets;
};

} // namespace plateau
