#pragma once

#include "core/models/FitRequest.h"
#include "core/models/blend/Forest.h"

#include <array>

namespace plateau {

/// The weighted mean of the probabilities of a logistic regression, an RBF model and a forest (ours). The
/// weights give the highest likelihood to the labels when each is predicted without itself.
///
/// The expected model change is that of the logistic regression.
class Blend final : public ProbabilityModel
{
public:
    static constexpr std::size_t memberCount = 3;
    using Weights = std::array<float, memberCount>;

    /// On texts and vectors it gives the logistic regression alone: they are all but separable as they are.
    [[nodiscard]] static std::shared_ptr<const Model> fit(const FitRequest& request);

    /// Whether the features are a table's, each of which means something by itself and is of about unit size.
    [[nodiscard]] static bool suits(const Dataset& data);

    /// By expectation maximisation, with two made-up labels for each member so that none is dropped early.
    /// @param likelihoods a row a label, and a column a member.
    [[nodiscard]] static Weights weigh(const DenseRows& likelihoods, const Examples& examples);

    [[nodiscard]] DenseRows probabilities(const Dataset& data, Eigen::Index first,
                                          Eigen::Index count) const override;
    [[nodiscard]] const DenseRows* heldOutOutputs() const override
    {
        return m_heldOut.rows() > 0 ? &m_heldOut : nullptr;
    }
    [[nodiscard]] std::vector<float> memberWeights() const override
    {
        return {m_weights.begin(), m_weights.end()};
    }
    [[nodiscard]] const LogisticRegression* logistic() const override { return m_members[0]->logistic(); }
    [[nodiscard]] WarmStart warmStart() const override { return m_members[0]->warmStart(); }
    [[nodiscard]] Description describe() const override;
    [[nodiscard]] std::shared_ptr<const Model> leaning(std::span<const float> offsets) const override
    {
        return withOffsets(*this, offsets);
    }

protected:
    void scoreRows(const Dataset& data, Eigen::Index first, Eigen::Index count,
                   Scores& scores) const override;

private:
    [[nodiscard]] static std::shared_ptr<Blend> fitMembers(const FitRequest& request);

    std::size_t m_classCount = 0;
    std::array<std::shared_ptr<const Model>, memberCount> m_members;
    Weights m_weights{0.2F, 0.3F, 0.5F};
    DenseRows m_heldOut;
};

} // namespace plateau
