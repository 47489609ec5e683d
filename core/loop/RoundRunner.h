#pragma once

#include "core/base/Error.h"
#include "core/base/Progress.h"
#include "core/loop/LoopState.h"
#include "core/loop/Round.h"

#include <mutex>

namespace plateau {

struct FeatureSpace;

/// Runs the rounds of one loop. It keeps only what saves time, and threads may share it.
class RoundRunner
{
public:
    using RoundHandler = std::function<void(std::shared_ptr<const Round>)>;
    using RankingHandler = std::function<void(const std::vector<Question>&)>;

    /// Runs the rounds that are due, in order. Each goes into `state` and then to `deliver`. Before that,
    /// `onRanked` gets its ranking as soon as it is known. Either may be null.
    /// @throws Error, Cancelled. The rounds that had ended stay.
    void catchUp(LoopState& state, const FeatureSpace& space, Purpose purpose, const Progress& progress,
                 const RoundHandler& deliver = {}, const RankingHandler& onRanked = {});

private:
    /// The model and the pool of the last round.
    struct Leftovers
    {
        std::shared_ptr<const Model> model;
        std::vector<ItemId> pool;
        Revision revision = 0; ///< Of the pool.
    };

    Leftovers swapLeftovers(Leftovers leftovers);

    std::mutex m_mutex;
    Leftovers m_leftovers;
};

/// The `count` items that the goal would ask first, by a model of all the labels so far.
[[nodiscard]] std::vector<Question> rankingOf(const LoopState& state, const FeatureSpace& space,
                                              std::size_t count, const Progress& progress);

/// There are too few labels for a model.
class NoModelYet : public Error
{
public:
    using Error::Error;
};

/// The model of all the labels so far, check labels included. It takes plain features. @throws NoModelYet.
[[nodiscard]] std::shared_ptr<const Model> modelFor(const LoopState& state, const FeatureSpace& space,
                                                    const Progress& progress);

/// As crossFittedGuesses(), from all the labels so far, with one row after another.
[[nodiscard]] std::vector<float> guessesFor(const LoopState& state, const FeatureSpace& space,
                                            std::span<const ItemId> items, const Progress& progress);

} // namespace plateau
