#pragma once

#include "core/models/FitRequest.h"
#include "core/models/Model.h"
#include "core/models/kernel/Covariance.h"

namespace plateau {

/// Gaussian process regression: μ(x) = k·α with α = (K + s²I)⁻¹y, and v(x) = K(x, x) − k·b with
/// b = (K + s²I)⁻¹k.
///
/// A label y for x would move α by (μ − y) / (v + s²) × [b; −1] (Zhang et al. 2017, eq. 56). Taking
/// y ~ Normal(μ, v), which is ours, the expected model change is √(2v/π) · √(1 + ‖b‖²) / (v + s²).
/// Scores::confidence is the standard deviation of a new label, and Scores::gap is −v.
class GaussianProcess final : public Model
{
public:
    /// The most labels that it learns from. Past that it takes an even spread of them.
    static constexpr std::size_t labelLimit = 3000;

    /// The process models (target − centre) / spread, less the part that another model's guess explains.
    struct Scale
    {
        double centre = 0;
        double spread = 1;
        double meanGuess = 0;
        double guessSlope = 0;
        double unexplained = 1; ///< The share of the labels' variance that the guesses leave.

        /// What the guess for a row adds to its target.
        [[nodiscard]] double shiftOf(const Dataset& data, Eigen::Index row) const;
    };

    /// If `previous` has the same covariance and its items begin these, its Cholesky factor is extended.
    GaussianProcess(const Dataset& data, const Examples& examples, Covariance covariance, Scale scale,
                    const GaussianProcess* previous = nullptr);

    /// Standardises the targets. The covariance is the warm start's; with FitRequest::retune, or if there is
    /// none, it is fitted by marginal likelihood on up to 500 of the labels.
    [[nodiscard]] static std::shared_ptr<const GaussianProcess> fit(const FitRequest& request);

    [[nodiscard]] const Vector& alpha() const { return m_alpha; }

    /// The share of the labels' variance that is explained when each is predicted from the others.
    [[nodiscard]] std::optional<double> explainedShare() const override;

    /// A process's variance does not depend on the labels, so it can be worked out as if the pool had them.
    /// Past 1,200 items it is extrapolated along a power law.
    [[nodiscard]] std::optional<Outlook> errorOutlook(const Dataset& data, std::span<const ItemId> pool,
                                                      std::uint64_t seed) const override;

    [[nodiscard]] std::shared_ptr<const Model> leaning(std::span<const float> offsets) const override;
    [[nodiscard]] DenseRows outputs(const Dataset& data, Eigen::Index first,
                                    Eigen::Index count) const override;
    [[nodiscard]] const DenseRows* heldOutOutputs() const override { return &m_heldOut; }
    [[nodiscard]] bool isSlow() const override { return true; }
    [[nodiscard]] WarmStart warmStart() const override;
    [[nodiscard]] Description describe() const override;

protected:
    void scoreRows(const Dataset& data, Eigen::Index first, Eigen::Index count,
                   Scores& scores) const override;

private:
    std::vector<ItemId> m_items;
    Dataset m_rows;
    Covariance m_covariance;
    Scale m_scale;
    Matrix m_factor; ///< L⁻¹, where LL′ = K + s²I.
    Vector m_alpha;
    DenseRows m_heldOut;
};

} // namespace plateau
