#pragma once

#include "core/models/Model.h"

namespace plateau {

/// A classifier that gives probabilities first. Its outputs are their log-odds for two classes, and else
/// their logarithms, so it is scored as a logistic regression is.
class ProbabilityModel : public Model
{
public:
    [[nodiscard]] DenseRows probabilities(const Dataset& data, Eigen::Index first,
                                          Eigen::Index count) const override = 0;
    [[nodiscard]] DenseRows outputs(const Dataset& data, Eigen::Index first, Eigen::Index count) const final;
    [[nodiscard]] bool isSlow() const final { return true; }

protected:
    void scoreRows(const Dataset& data, Eigen::Index first, Eigen::Index count,
                   Scores& scores) const override;

    template <typename Self>
    [[nodiscard]] static std::shared_ptr<const Model> withOffsets(Self copy, std::span<const float> offsets)
    {
        copy.m_offsets.assign(offsets.begin(), offsets.end());
        return std::make_shared<Self>(std::move(copy));
    }

    [[nodiscard]] Property describeOffsets(std::size_t classCount) const;

private:
    std::vector<float> m_offsets;
};

[[nodiscard]] DenseRows outputsOfProbabilities(const DenseRows& probabilities);
/// The inverse, which also serves a logistic regression's outputs.
[[nodiscard]] DenseRows probabilitiesOfOutputs(const DenseRows& outputs);

} // namespace plateau
