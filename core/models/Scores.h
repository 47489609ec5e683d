#pragma once

#include "core/base/Ids.h"

#include <span>
#include <vector>

namespace plateau {

/// A model's view of some rows; each list has one entry a row.
struct Scores
{
    /// For predictions, a model may leave `change` unfilled.
    enum class Use { Ranking, Predicting };

    std::vector<float> prediction; ///< A class position, or the number.
    std::vector<float> confidence; ///< The probability of the predicted class.
    std::vector<float> gap;        ///< How clear the prediction is; 0 on the boundary between two classes.
    std::vector<float> margin;     ///< The distance to the nearest boundary, in the model's own output.
    std::vector<float> lead; ///< The log-odds by which the prediction beats the next class, offsets included.
    std::vector<float> change;  ///< The expected model change of a label for the row.
    std::vector<float> entropy; ///< Of the class probabilities, in nats.
    Use use = Use::Ranking;

    void resize(std::size_t rows);
    /// Copies `part` in, from entry `first` on.
    void paste(const Scores& part, std::size_t first);
    [[nodiscard]] Scores subset(std::span<const ItemId> items) const;
};

} // namespace plateau
