#pragma once

#include "core/project/Learner.h"

namespace plateau {

/// Picks a few classes for an item, where there are too many to give each a key. Making one is slow, and may
/// be done on any thread; using it is quick.
class LikelyClasses
{
public:
    /// It knows no model, and goes by the guess and the classes' names alone.
    LikelyClasses() = default;
    /// @param round the latest, if it is at hand and of the snapshot's basis. Its model saves fitting one.
    /// @throws Error if there are too few labels for a model; Cancelled.
    LikelyClasses(const Snapshot& snapshot, Learner& learner, const Round* round, const Progress& progress);

    /// The `count` likeliest by ascending id, so that the order tells neither the guess nor the prediction.
    /// None for an item that measures, or if nothing speaks for any class. @throws Error.
    [[nodiscard]] ClassSet of(const Project& project, ItemId item, std::size_t count) const;

private:
    std::shared_ptr<const Model> m_model;
    std::shared_ptr<const LoopFeatures> m_features;
    std::vector<ClassId> m_classes; ///< Of the model's columns.
};

} // namespace plateau
