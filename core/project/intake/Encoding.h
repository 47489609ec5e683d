#pragma once

#include "core/project/Snapshot.h"
#include "core/project/file/StoreVectors.h"

#include <optional>

// The slow parts of changing what a project learns from. They write nothing, may run on any thread, and throw
// Error or Cancelled.

namespace plateau {

class PretrainedEncoder;
class Project;
struct LoopFeatures;

/// Some items from all over the project, enough to choose an encoder by.
[[nodiscard]] Table sampleRows(const Snapshot& snapshot);

/// The next moment's worth of the vectors that Settings::encoder still lacks, for Project::storeVectors().
/// It downloads nothing.
[[nodiscard]] VectorBatch nextVectors(const Snapshot& snapshot, const Progress& progress = {});

/// Vectors in place of the blanks that the encoder in use has for pictures which can be read now, for
/// Project::storeVectors(); nothing if there are none, or if the encoder is not on this computer.
[[nodiscard]] std::optional<VectorBatch> recoveredVectors(const Snapshot& snapshot,
                                                          const Progress& progress = {});

/// Computes and stores all of both kinds, on this thread. What was done before a Cancel is kept.
void finishVectors(Project& project, const Progress& progress = {});

/// The encoder whose vectors the model learns from; null if there is none.
/// @throws Error if it is not on this computer, or its weights or settings have changed.
[[nodiscard]] std::shared_ptr<const PretrainedEncoder> encoderInUse(const Snapshot& snapshot,
                                                                    const Progress& progress = {});

/// The user's own vectors, ready for Project::useEmbeddings().
struct OwnEmbeddings
{
    Embeddings items;
    Embeddings test;
    std::shared_ptr<const LoopFeatures> features;
};

/// @param path a .npy file with a row for each item; empty to learn from the columns again.
/// @param testPath the same for the labeled rows of the test file, if the project has one.
[[nodiscard]] OwnEmbeddings prepareEmbeddings(const Snapshot& snapshot, const QString& path,
                                              const QString& testPath, const Progress& progress = {});

} // namespace plateau
