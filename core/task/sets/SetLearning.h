#pragma once

#include "core/task/TaskTraits.h"

namespace plateau {

// The members of TaskTraits that need a model, for sets of classes.

[[nodiscard]] Round runSetRound(const RoundRequest& request, const Progress& progress);

[[nodiscard]] std::vector<Prediction> setPredictions(const Model& model, const Dataset& rows,
                                                     const Labels& labels);

[[nodiscard]] std::vector<SecondOpinion> setOpinions(const Dataset& rows, const Examples& examples,
                                                     const Settings& settings, const Labels& labels,
                                                     const Progress& progress);

} // namespace plateau
