#pragma once

#include "core/data/Dataset.h"
#include "core/models/WarmStart.h"

#include <memory>

namespace plateau {

/// A model's view of some rows; each list has one entry a row.
struct Scores
{
    std::vector<float> prediction; ///< A class position, or the number.
    std::vector<float> confidence; ///< The probability of the predicted class.
    std::vector<float> gap;        ///< How clear the prediction is; 0 on the boundary between two classes.
    std::vector<float> change;     ///< The expected model change of a label for the row.
    std::vector<float> entropy;    ///< Of the class probabilities, in nats.

    void resize(std::size_t rows);
};

/// A fitted model. It is read-only, so threads can share it.
class Model
{
public:
    virtual ~Model() = default;

    /// Scores every row, on all cores.
    [[nodiscard]] Scores score(const Dataset& data) const;

    [[nodiscard]] virtual WarmStart warmStart() const = 0;

protected:
    /// Fills entries [first, first + count) of `scores`.
    virtual void scoreRows(const Dataset& data, Eigen::Index first, Eigen::Index count, Scores& scores) const = 0;
};

} // namespace plateau
