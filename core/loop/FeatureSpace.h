#pragma once

#include "core/base/Cached.h"
#include "core/base/Progress.h"
#include "core/data/Guesses.h"
#include "core/features/VectorMap.h"
#include "core/loop/Settings.h"

namespace plateau {

class FeatureMap;
class NystromMap;
class Smoothing;

/// The items of a loop, as numbers.
struct LoopFeatures
{
    Dataset items;
    Dataset checks = {}; ///< The rows of the test file, or else of the reserve.
    /// What made the built-in features. Null if that is not at hand; see Learner::featureMap().
    std::shared_ptr<const FeatureMap> map = {};
    /// Set if a pretrained encoder's vectors stand beside them.
    std::optional<VectorMap> vectorMap = {};
    ItemVectors names = {}; ///< That encoder's vectors of the classes' names.
    /// For an ActiveLearner to start from; null if there are none. A project has its own.
    std::shared_ptr<const Guesses> guesses = {};
};

/// The features that the settings' model learns from.
struct FeatureSpace
{
    /// Puts `features` through the settings' kernel, if they have one. @throws Cancelled.
    FeatureSpace(std::shared_ptr<const LoopFeatures> features, const Settings& settings,
                 const Progress& progress);

    std::shared_ptr<const LoopFeatures> plain;
    std::shared_ptr<const NystromMap> kernel; ///< Null if the model learns from the plain features.
    std::shared_ptr<const LoopFeatures> learned;
    std::function<std::vector<ItemId>()> described; ///< As in RoundRequest.
    /// Of the plain features. Copies share it, and the first round that needs it fills it in.
    std::shared_ptr<Cached<Smoothing>> smoothing = std::make_shared<Cached<Smoothing>>();
};

/// Whether the model draws on the unlabeled items: the default one does, on texts, pictures and vectors.
[[nodiscard]] bool smooths(const Settings& settings, const Dataset& data);

/// Features of Scaling::Topics, for a goal that ranks by them. @throws Error, Cancelled.
[[nodiscard]] std::shared_ptr<const LoopFeatures> topicFeatures(const Table& items, const Progress& progress);

/// The items whose words are most like `description`, best first. `map` made `items` from a table with
/// `columns`. It is empty if the features have no words.
[[nodiscard]] std::vector<ItemId> itemsLike(const std::string& description, const FeatureMap& map,
                                            const std::vector<Column>& columns, const Dataset& items);

} // namespace plateau
