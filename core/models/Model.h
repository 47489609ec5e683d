#pragma once

#include "core/data/Dataset.h"
#include "core/models/Scores.h"
#include "core/models/WarmStart.h"

#include <functional>
#include <memory>

namespace plateau {

/// A fitted model. It is read-only, so threads can share it.
class Model
{
public:
    virtual ~Model() = default;

    /// Scores every row, on all cores.
    [[nodiscard]] Scores score(const Dataset& data) const;

    /// Gets the scores of up to `blockRows` rows, from row `first` on. Several threads call it at once.
    using BlockHandler = std::function<void(const Scores& block, std::size_t first)>;
    static constexpr std::size_t blockRows = 512;

    /// The same, but hands the scores over a block at a time and keeps none.
    void scoreBlocks(const Dataset& data, const BlockHandler& take) const;

    /// The same model, but with `offsets` (in the shape of its outputs) added before it picks a class.
    /// Its probabilities, and so the sampling and the stability score, stay as they are.
    [[nodiscard]] virtual std::shared_ptr<const Model> leaning(std::span<const float> offsets) const = 0;

    /// One row for each of rows [first, first + count): a single score for two classes (positive for the
    /// second), else one a class.
    [[nodiscard]] virtual DenseRows outputs(const Dataset& data, Eigen::Index first,
                                            Eigen::Index count) const = 0;

    [[nodiscard]] virtual WarmStart warmStart() const = 0;

protected:
    /// Fills `scores`, which has `count` entries, for rows [first, first + count).
    virtual void scoreRows(const Dataset& data, Eigen::Index first, Eigen::Index count,
                           Scores& scores) const = 0;
};

} // namespace plateau
