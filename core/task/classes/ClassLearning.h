#pragma once

#include "core/task/TaskTraits.h"

namespace plateau {

// The members of TaskTraits that need a model, for one class an item.

[[nodiscard]] Round runClassRound(const RoundRequest& request, const Progress& progress);

[[nodiscard]] std::vector<Prediction> classPredictions(const Model& model, const Dataset& rows,
                                                       const Labels& labels);

[[nodiscard]] std::vector<SecondOpinion> classOpinions(const Dataset& rows, const Examples& examples,
                                                       const Settings& settings, const Labels& labels,
                                                       const Progress& progress);

/// The position in `classes`, which gains those that are new, of each of the names in a label column.
/// @throws Error if they come to too many.
[[nodiscard]] std::vector<ClassId> classPositions(std::span<const std::string> names, const Column& column,
                                                  std::vector<std::string>& classes);

} // namespace plateau
