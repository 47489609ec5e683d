#pragma once

#include "core/base/Cached.h"
#include "core/base/Progress.h"
#include "core/loop/RoundRunner.h"
#include "core/project/Snapshot.h"

#include <atomic>
#include <functional>
#include <memory>

namespace plateau {

class FeatureMap;
class Project;
struct LoopFeatures;

/// The slow work on one project. It only reads the file, so it may run on any threads while the Project is
/// in use. It loads the features once; keep it for as long as the project is open.
class Learner
{
public:
    Learner() = default;
    /// For a project whose features are in memory already.
    explicit Learner(std::shared_ptr<const LoopFeatures> features);

    /// Runs the rounds that are due in `snapshot`, in order, and hands each to `deliver`. Before that,
    /// `onRanked` gets the round's ranking as soon as it is known, for Project::offerRanking().
    /// @throws Error, Cancelled.
    void catchUp(Snapshot snapshot, const RoundRunner::RoundHandler& deliver, const Progress& progress = {},
                 const RoundRunner::RankingHandler& onRanked = {});

    /// Runs the rounds that are due and stores them, on this thread.
    void catchUp(Project& project, const Progress& progress = {});

    /// The model of all the labels so far. It is fitted once for each state of the project.
    /// @throws Error if there are too few labels for a model.
    [[nodiscard]] std::shared_ptr<const Model> model(const Snapshot& snapshot, const Progress& progress = {});

    /// Its prediction for each item.
    /// @throws Error if there are too few labels for a model.
    [[nodiscard]] std::vector<Prediction> predict(const Snapshot& snapshot, const Progress& progress = {});

    /// As guessesFor().
    [[nodiscard]] std::vector<float> guesses(const Snapshot& snapshot, std::span<const ItemId> items,
                                             const Progress& progress);

    /// All the items that the goal would ask, in its order.
    [[nodiscard]] std::vector<Question> ranking(const Snapshot& snapshot, const Progress& progress = {});

    /// If the file's cache of features was absent or outdated and they had to be rebuilt, caches them again.
    /// Call it on the project's thread. It does not wait for calls on other threads.
    void saveFeatures(Project& project);

    /// Loads the features, or computes them, on the first call. Calls that wait for that can be cancelled
    /// too.
    [[nodiscard]] std::shared_ptr<const LoopFeatures> features(const Snapshot& snapshot,
                                                               const Progress& progress);

    /// The same as the model of a round takes them.
    [[nodiscard]] std::shared_ptr<const LoopFeatures> roundFeatures(const Snapshot& snapshot,
                                                                    const Progress& progress);

    /// The same without any pretrained encoder's vectors, or guesses.
    [[nodiscard]] std::shared_ptr<const LoopFeatures> builtInFeatures(const Snapshot& snapshot,
                                                                      const Progress& progress);
    /// What made those, for new data and for explanations.
    [[nodiscard]] std::shared_ptr<const FeatureMap> featureMap(const Snapshot& snapshot,
                                                               const Progress& progress);

private:
    struct Encoded
    {
        Revision since = 0;
        std::shared_ptr<const LoopFeatures> features;
    };

    /// Features with the guesses, in the classes of one basis.
    struct Guessed
    {
        std::shared_ptr<const LoopFeatures> plain;
        std::shared_ptr<const Guesses> guesses;
        std::size_t classNames = 0;
        Revision basis = 0;
        std::shared_ptr<const LoopFeatures> features;
    };

    struct Space;
    struct Fitted;

    [[nodiscard]] std::shared_ptr<const LoopFeatures> encodedFeatures(const Snapshot& snapshot,
                                                                      const Progress& progress);
    [[nodiscard]] static std::shared_ptr<const LoopFeatures>
    guessed(Cached<Guessed>& cache, std::shared_ptr<const LoopFeatures> plain, const Snapshot& snapshot,
            const Progress& progress);

    [[nodiscard]] FeatureSpace space(const Snapshot& snapshot, const Progress& progress);
    /// The same, unless the goal ranks by features of its own.
    [[nodiscard]] FeatureSpace roundSpace(const Snapshot& snapshot, const Progress& progress);

    Cached<LoopFeatures> m_features;
    Cached<Encoded> m_encoded;
    Cached<FeatureMap> m_map;
    Cached<Space> m_space;
    Cached<Fitted> m_fitted;
    Cached<LoopFeatures> m_topics;
    Cached<Guessed> m_guessed;
    Cached<Guessed> m_guessedTopics;
    std::atomic<bool> m_rebuilt = false; ///< The features are newer than the file's cache of them.
    RoundRunner m_runner;
};

} // namespace plateau
