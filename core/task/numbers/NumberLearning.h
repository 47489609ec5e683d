#pragma once

#include "core/task/TaskTraits.h"

namespace plateau {

// The members of TaskTraits that need a model, for numbers.

[[nodiscard]] Round runNumberRound(const RoundRequest& request, const Progress& progress);

[[nodiscard]] std::vector<Prediction> numberPredictions(const Model& model, const Dataset& rows,
                                                        const Labels& labels);

[[nodiscard]] std::vector<SecondOpinion> numberOpinions(const Dataset& rows, const Examples& examples,
                                                        const Settings& settings, const Labels& labels,
                                                        const Progress& progress);

} // namespace plateau
