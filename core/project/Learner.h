#pragma once

#include "core/base/Cached.h"
#include "core/base/Progress.h"
#include "core/loop/Round.h"
#include "core/project/Snapshot.h"

#include <atomic>
#include <functional>
#include <memory>
#include <mutex>

namespace plateau {

class Dataset;
class FeatureMap;
class NystromMap;
class Project;
struct ProjectFeatures;

struct Prediction
{
    Target target = 0;
    double confidence =
        0; ///< The probability of that class, or of exactly those; for a number, its standard deviation.
};

/// One for each row of `data`, by a model of `labels`.
[[nodiscard]] std::vector<Prediction> predictionsOf(const Model& model, const Dataset& data,
                                                    const Labels& labels);

/// The slow work on one project. It only reads the file, so it may run on any threads while the Project is
/// in use. It loads the features once; keep it for as long as the project is open.
class Learner
{
public:
    using RankingHandler = std::function<void(const std::vector<Question>&)>;

    Learner() = default;
    /// For a project whose features are in memory already.
    explicit Learner(std::shared_ptr<const ProjectFeatures> features);

    /// Runs the rounds that are due in `snapshot`, in order, and hands each to `deliver`. Before that,
    /// `onRanked` gets the round's ranking as soon as it is known, for Project::offerRanking().
    /// @throws Error, Cancelled.
    void catchUp(Snapshot snapshot, const std::function<void(std::shared_ptr<const Round>)>& deliver,
                 const Progress& progress = {}, const RankingHandler& onRanked = {});

    /// Runs the rounds that are due and stores them, on this thread.
    void catchUp(Project& project, const Progress& progress = {});

    /// The model of all the training labels so far.
    /// @throws Error if there are too few labels for a model.
    [[nodiscard]] std::shared_ptr<const Model> model(const Snapshot& snapshot, const Progress& progress = {});

    /// Its prediction for each item.
    /// @throws Error if there are too few labels for a model.
    [[nodiscard]] std::vector<Prediction> predict(const Snapshot& snapshot, const Progress& progress = {});

    /// All the items that the goal would ask, in its order.
    [[nodiscard]] std::vector<Question> ranking(const Snapshot& snapshot, const Progress& progress = {});

    /// If the file's cache of features was absent or outdated and they had to be rebuilt, caches them again.
    /// Call it on the project's thread. It does not wait for calls on other threads.
    void saveFeatures(Project& project);

    /// Loads the features, or computes them, on the first call. Calls that wait for that can be cancelled
    /// too.
    [[nodiscard]] std::shared_ptr<const ProjectFeatures> features(const Snapshot& snapshot,
                                                                  const Progress& progress);

    /// The same without any pretrained encoder's vectors.
    [[nodiscard]] std::shared_ptr<const ProjectFeatures> builtInFeatures(const Snapshot& snapshot,
                                                                         const Progress& progress);
    /// What made those, for new data and for explanations.
    [[nodiscard]] std::shared_ptr<const FeatureMap> featureMap(const Snapshot& snapshot,
                                                               const Progress& progress);

private:
    struct Encoded
    {
        Revision since = 0;
        std::shared_ptr<const ProjectFeatures> features;
    };

    /// The features that the settings' model learns from.
    struct Space
    {
        Settings settings;
        std::shared_ptr<const NystromMap> map; ///< Null if they are the plain ones.
        std::shared_ptr<const ProjectFeatures> features;
        std::shared_ptr<const ProjectFeatures> plain;
    };

    /// The model and pool of the last round. The next round starts from them, which only saves time.
    struct Leftovers
    {
        std::shared_ptr<const Model> model;
        std::vector<ItemId> pool;
        Revision revision = 0; ///< Of the pool.
    };

    /// As RoundRequest::leads: by the classes' names, and by the description of what is to be found.
    [[nodiscard]] std::vector<std::vector<ItemId>> leads(const Snapshot& snapshot, const Labels& labels,
                                                         const Progress& progress);
    [[nodiscard]] Space space(const Snapshot& snapshot, const Progress& progress);
    /// Those of space(), unless the goal has its own.
    [[nodiscard]] std::shared_ptr<const ProjectFeatures> roundFeatures(const Snapshot& snapshot,
                                                                       const Progress& progress);
    Leftovers swapLeftovers(Leftovers leftovers);

    Cached<ProjectFeatures> m_features;
    Cached<Encoded> m_encoded;
    Cached<FeatureMap> m_map;
    Cached<Space> m_space;
    Cached<ProjectFeatures> m_topics;
    std::atomic<bool> m_rebuilt = false; ///< The features are newer than the file's cache of them.
    std::mutex m_leftoversMutex;
    Leftovers m_leftovers;
};

} // namespace plateau
