#pragma once

#include "core/base/Progress.h"
#include "core/data/Dataset.h"
#include "core/loop/FeatureSpace.h"
#include "core/project/Snapshot.h"
#include "core/project/file/Database.h"

#include <optional>

namespace plateau {

/// Raise it whenever FeatureMap gives other features for the same table: older caches are then rebuilt.
inline constexpr int featureCacheVersion = 2;

/// Learns a FeatureMap from `items`, and applies it to them and to `test`, which may have no rows.
[[nodiscard]] LoopFeatures buildFeatures(const Snapshot& snapshot, const Table& items, const Table& test,
                                         const Progress& progress);

/// Replaces the cache. The caller holds the transaction.
void writeFeatures(Database& database, const Snapshot& snapshot, const LoopFeatures& features,
                   const Progress& progress);

/// Reads the cache, holding the file for only one chunk at a time.
/// @return nothing if it is absent, outdated or incomplete.
[[nodiscard]] std::optional<LoopFeatures> readFeatures(const Database& database, const Snapshot& snapshot,
                                                       const Progress& progress);

/// The map that made the cached features; null if the cache has none that is sound.
[[nodiscard]] std::shared_ptr<const FeatureMap>
readFeatureMap(const Database& database, const Snapshot& snapshot, const Progress& progress);

/// `builtIn` with the stored vectors of the log's encoder. @throws Error, Cancelled.
[[nodiscard]] LoopFeatures withVectors(const Database& database, const Snapshot& snapshot,
                                       const LoopFeatures& builtIn, const Progress& progress);

/// The smoothing is that of the features which the log has had since a revision; see
/// LabelLog::featuresSince().
void writeSmoothing(Database& database, Revision featuresSince, const Smoothing& smoothing);
/// Null if the cache has none for these features.
[[nodiscard]] std::shared_ptr<const Smoothing> readSmoothing(const Database& database, Revision featuresSince,
                                                             const Dataset& items);

[[nodiscard]] bool hasFeatureMap(const Database& database);

} // namespace plateau
