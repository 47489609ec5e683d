#pragma once

#include "core/models/FitRequest.h"
#include "core/models/linear/LinearModel.h"
#include "core/models/linear/Platt.h"

namespace plateau {

/// The hinge-loss support vector machine; one against the rest for more than two classes. Probabilities come
/// from Platt scaling of three-fold cross-validated outputs. The outputs alone decide the prediction, so near
/// the boundary the predicted class may not be the most probable one.
///
/// The expected model change of x is ‖x‖ inside a margin, |f(x)| < 1, and 0 outside (Zhang et al. 2017,
/// eq. 20). Taking the largest over the classes is ours.
class LinearSvm final : public LinearModel
{
public:
    /// `scalings` has one entry an output. `duals` is only handed on by warmStart().
    LinearSvm(Matrix weights, std::vector<Platt> scalings, WarmStart duals = {});

    [[nodiscard]] static std::shared_ptr<const LinearSvm> fit(const FitRequest& request);

    [[nodiscard]] WarmStart warmStart() const override { return m_duals; }
    [[nodiscard]] DenseRows probabilities(const Dataset& data, Eigen::Index first,
                                          Eigen::Index count) const override;
    [[nodiscard]] Description describe() const override;

    [[nodiscard]] std::shared_ptr<const Model> leaning(std::span<const float> offsets) const override
    {
        return withOffsets(*this, offsets);
    }

protected:
    void scoreRows(const Dataset& data, Eigen::Index first, Eigen::Index count,
                   Scores& scores) const override;

private:
    /// Turns outputs into the probabilities of their classes.
    void scale(DenseRows& values) const;

    std::vector<Platt> m_scalings;
    WarmStart m_duals;
};

} // namespace plateau
