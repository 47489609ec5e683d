#pragma once

#include "core/experiment/ExperimentGrid.h"
#include "core/io/Source.h"

namespace plateau {

/// Reads one data set with its options and embeddings, and keeps every class. @throws Error, Cancelled.
[[nodiscard]] Source readGridSource(const GridData& data, const Progress& progress = {}, Task task = {});

/// A source for each data set of `grid`, cut down to its classes.
/// @param warnings gets those from reading, each naming its file.
/// @throws Error, Cancelled.
[[nodiscard]] std::vector<Source> readGridSources(const ExperimentGrid& grid,
                                                  std::vector<std::string>& warnings,
                                                  const Progress& progress = {});

/// A fingerprint of all that a model can see: the roles, the cells, the pictures and the embeddings.
[[nodiscard]] QString sourcePrint(const Source& source, const Progress& progress = {});

} // namespace plateau
