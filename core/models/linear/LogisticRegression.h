#pragma once

#include "core/models/FitRequest.h"
#include "core/models/linear/GuessPrior.h"
#include "core/models/linear/LinearModel.h"

namespace plateau {

/// L2-regularised logistic regression; softmax for more than two classes.
///
/// The expected model change of x is 2p(1 − p)‖x‖ (Zhang et al. 2017, eq. 16). Its softmax form,
/// ‖x‖ Σₖ pₖ ‖p − eₖ‖ / √2, is ours. The gap is that between the two highest probabilities.
class LogisticRegression final : public LinearModel
{
public:
    explicit LogisticRegression(Matrix weights, GuessPrior prior = {});

    [[nodiscard]] const GuessPrior& prior() const { return m_prior; }
    [[nodiscard]] DenseRows outputs(const Dataset& data, Eigen::Index first,
                                    Eigen::Index count) const override;

    /// Lets a typical row reach a confident score: c‖x‖² = 20, and never under the usual c = 1.
    [[nodiscard]] static double defaultC(const Dataset& data, std::size_t classCount);

    /// Minimises LogisticLoss by Newton's method.
    [[nodiscard]] static std::shared_ptr<const LogisticRegression> fit(const FitRequest& request);

    [[nodiscard]] const LogisticRegression* logistic() const override { return this; }

    [[nodiscard]] std::shared_ptr<const Model> leaning(std::span<const float> offsets) const override
    {
        return withOffsets(*this, offsets);
    }

protected:
    void scoreRows(const Dataset& data, Eigen::Index first, Eigen::Index count,
                   Scores& scores) const override;

private:
    GuessPrior m_prior;
};

} // namespace plateau
