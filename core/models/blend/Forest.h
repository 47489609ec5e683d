#pragma once

#include "core/models/FitRequest.h"
#include "core/models/blend/ProbabilityModel.h"
#include "core/models/blend/Tree.h"

namespace plateau {

/// Trees that each learn from a random part of the examples. A class's probability is its share of their
/// votes, with half a vote added for all the classes together. Half of the trees search for their cuts, which
/// finds sharp limits, and half cut at random, which gives smooth boundaries.
///
/// Trees have no gradient. Their expected model change is logistic regression's formula, of their
/// probabilities.
class Forest final : public ProbabilityModel
{
public:
    /// Up to this many examples, it has held-out outputs.
    static constexpr std::size_t mostJudged = 30'000;

    [[nodiscard]] static std::shared_ptr<const Forest> fit(const FitRequest& request);

    [[nodiscard]] DenseRows probabilities(const Dataset& data, Eigen::Index first,
                                          Eigen::Index count) const override;
    /// From the trees that did not learn from each example.
    [[nodiscard]] const DenseRows* heldOutOutputs() const override
    {
        return m_heldOut.rows() > 0 ? &m_heldOut : nullptr;
    }
    [[nodiscard]] WarmStart warmStart() const override { return {}; }
    [[nodiscard]] Description describe() const override;
    [[nodiscard]] std::shared_ptr<const Model> leaning(std::span<const float> offsets) const override
    {
        return withOffsets(*this, offsets);
    }

private:
    void chooseColumns(const Dataset& examples);
    [[nodiscard]] DenseRows usedColumns(const Dataset& data, Eigen::Index first, Eigen::Index count) const;

    std::size_t m_classCount = 0;
    std::vector<std::int32_t> m_columns; ///< The data's column for each of the trees'.
    std::vector<std::int32_t> m_places;  ///< The inverse; -1 for a column that is not used.
    std::vector<Tree> m_trees;
    DenseRows m_heldOut;
};

} // namespace plateau
