#pragma once

#include "core/features/NystromMap.h"
#include "core/models/Model.h"

namespace plateau {

/// A model of Nyström features, made to take the rows that they come from.
class KernelModel final : public Model
{
public:
    KernelModel(std::shared_ptr<const NystromMap> map, std::shared_ptr<const Model> inner);

    [[nodiscard]] std::shared_ptr<const Model> leaning(std::span<const float> offsets) const override;
    [[nodiscard]] DenseRows outputs(const Dataset& data, Eigen::Index first,
                                    Eigen::Index count) const override;
    [[nodiscard]] WarmStart warmStart() const override { return m_inner->warmStart(); }
    [[nodiscard]] DenseRows probabilities(const Dataset& data, Eigen::Index first,
                                          Eigen::Index count) const override;
    [[nodiscard]] std::optional<float> setThreshold() const override { return m_inner->setThreshold(); }
    [[nodiscard]] Description describe() const override;

protected:
    void scoreRows(const Dataset& data, Eigen::Index first, Eigen::Index count,
                   Scores& scores) const override;

private:
    std::shared_ptr<const NystromMap> m_map;
    std::shared_ptr<const Model> m_inner;
    /// If that is a logistic regression: the same with the projection folded in, which takes the kernel's
    /// values.
    std::shared_ptr<const Model> m_ofKernel;
};

} // namespace plateau
