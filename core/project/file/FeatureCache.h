#pragma once

#include "core/base/Progress.h"
#include "core/data/Dataset.h"
#include "core/features/maps/VectorMap.h"
#include "core/project/Snapshot.h"
#include "core/project/file/Database.h"

#include <optional>

namespace plateau {

class FeatureMap;

/// Raise it whenever FeatureMap gives other features for the same table: older caches are then rebuilt.
inline constexpr int featureCacheVersion = 2;

struct ProjectFeatures
{
    Dataset items;
    Dataset checks; ///< The rows of the test file, or else of the reserve.
    /// What made the built-in features. Null if they were read from the cache; see Learner::featureMap().
    std::shared_ptr<const FeatureMap> map = {};
    /// Set if a pretrained encoder's vectors stand beside them.
    std::optional<VectorMap> vectorMap = {};
    ItemVectors names = {}; ///< That encoder's vectors of the classes' names.
};

/// Learns a FeatureMap from `items`, and applies it to them and to `test`, which may have no rows.
[[nodiscard]] ProjectFeatures buildFeatures(const Snapshot& snapshot, const Table& items, const Table& test,
                                            const Progress& progress);

/// Replaces the cache. The caller holds the transaction.
void writeFeatures(Database& database, const Snapshot& snapshot, const ProjectFeatures& features,
                   const Progress& progress);

/// Reads the cache, holding the file for only one chunk at a time.
/// @return nothing if it is absent, outdated or incomplete.
[[nodiscard]] std::optional<ProjectFeatures> readFeatures(const Database& database, const Snapshot& snapshot,
                                                          const Progress& progress);

/// The map that made the cached features; null if the cache has none that is sound.
[[nodiscard]] std::shared_ptr<const FeatureMap>
readFeatureMap(const Database& database, const Snapshot& snapshot, const Progress& progress);

/// `builtIn` with the stored vectors of the log's encoder. @throws Error, Cancelled.
[[nodiscard]] ProjectFeatures withVectors(const Database& database, const Snapshot& snapshot,
                                          const ProjectFeatures& builtIn, const Progress& progress);

[[nodiscard]] bool hasFeatureMap(const Database& database);

} // namespace plateau
