#pragma once

#include "core/base/Progress.h"
#include "core/stream/StreamLearner.h"

namespace plateau {

/// The learner after so many items and labels, scored on the test split.
struct StreamPoint
{
    std::size_t seen = 0;
    std::size_t labels = 0;
    double accuracy = 0;
    double macroF1 = 0;
};

struct StreamRun
{
    std::vector<StreamPoint> curve; ///< At label counts about a quarter apart; the last point is `end`.
    StreamPoint end;
    std::optional<StreamPoint> stable; ///< Where the stability score first said stop.
    double seconds = 0;                ///< Spent on the streamed items, scoring left out.
};

/// Shuffles fully labeled data, streams 80% and scores on the rest. A label is revealed only when asked for.
class StreamSimulation
{
public:
    /// `table` must outlive this.
    /// @param scalesColumns scales numbers to [0, 1] beforehand, in place of running statistics.
    /// @throws Error if an item has no label, or there are too few items or classes.
    StreamSimulation(const Table& table, bool scalesColumns);

    /// The order depends only on the seed and `repeat`, so that learners are compared on the same streams.
    /// @throws Error, Cancelled.
    [[nodiscard]] StreamRun run(const StreamOptions& options, std::size_t repeat,
                                const Progress& progress = {}) const;

    /// Repeats 0 to `repeats` - 1, on all cores.
    [[nodiscard]] std::vector<StreamRun> runAll(const StreamOptions& options, std::size_t repeats,
                                                const Progress& progress = {}) const;

private:
    [[nodiscard]] const Table& rows() const { return m_scaled ? *m_scaled : *m_table; }
    [[nodiscard]] StreamPoint score(StreamLearner& learner, std::span<const std::size_t> items) const;

    const Table* m_table;
    std::optional<Table> m_scaled;
    std::vector<ClassId> m_truths;
    std::size_t m_classCount = 0;
};

} // namespace plateau
