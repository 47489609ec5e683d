#pragma once

#include "core/models/Model.h"

#include <optional>

namespace plateau {

/// What a model makes of a pool.
struct Survey
{
    bool constant = false; ///< Every row, in the pool or not, has the same prediction.
    // The rest is over the pool, and 0 if that is empty.
    double maxChange = 0;
    double maxEntropy = 0;
    double meanEntropy = 0;
    double meanError = 0; ///< The mean of 1 − confidence.
    double minMargin = 0;
    std::vector<ItemId> doubtful; ///< The items with the smallest gaps, ascending; a tie goes to the earlier.
    std::optional<Scores> scores; ///< Of every row, if they were wanted.
};

struct SurveyOptions
{
    std::size_t doubtful = 0; ///< How many such items to list.
    bool keepsScores = false;
};

/// One pass over the data, on all cores: each block of rows is scored and summed up while it is in the cache.
/// `pool` is ascending.
[[nodiscard]] Survey surveyPool(const Model& model, const Dataset& data, std::span<const ItemId> pool,
                                SurveyOptions options);

} // namespace plateau
