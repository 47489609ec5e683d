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
    std::vector<float> margin;     ///< The distance to the nearest boundary, in the model's own output.
    std::vector<float> lead; ///< The log-odds by which the prediction beats the next class, offsets included.
    std::vector<float> change;  ///< The expected model change of a label for the row.
    std::vector<float> entropy; ///< Of the class probabilities, in nats.

    void resize(std::size_t rows);
    /// Copies `part` in, from entry `first` on.
    void paste(const Scores& part, std::size_t first);
};

/// A fitted model. It is read-only, so threads can share it.
class Model
{
public:
    virtual ~Model() = default;

    /// Scores every row, on all cores.
    [[nodiscard]] Scores score(const Dataset& data) const;

    /// The same model, but with `offsets` (in the shape of its outputs) added before it picks a class.
    /// Its probabilities, and so the sampling and the stability score, stay as they are.
    [[nodiscard]] virtual std::shared_ptr<const Model> leaning(std::span<const float> offsets) const = 0;

    /// One row for each of rows [first, first + count): a single score for two classes (positive for the
    /// second), else one a class.
    [[nodiscard]] virtual DenseRows outputs(const Dataset& data, Eigen::Index first,
                                            Eigen::Index count) const = 0;

    [[nodiscard]] virtual WarmStart warmStart() const = 0;

protected:
    /// Fills entries [first, first + count) of `scores`.
    virtual void scoreRows(const Dataset& data, Eigen::Index first, Eigen::Index count,
                           Scores& scores) const = 0;
};

} // namespace plateau
