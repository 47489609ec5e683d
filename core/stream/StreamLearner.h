#pragma once

#include "core/base/Ids.h"
#include "core/data/Table.h"
#include "core/stream/StreamOptions.h"

#include <memory>

namespace plateau {

/// What the learner made of one item, before any label of it.
struct Observation
{
    std::optional<ClassId> prediction; ///< Nothing before the first label.
    double margin = 0;                 ///< Half the gap between the two best scores: |w·z| for two classes.
    std::optional<double> threshold;   ///< The margin below which it asks, if the learner has such a bound.
    bool ask = false;                  ///< It wants the label, for either reason.
    bool isCheck = false;              ///< Drawn at random to measure accuracy; implies `ask`.
};

struct StreamStatus
{
    std::size_t seen = 0;
    std::size_t asked = 0;
    std::size_t labels = 0;
    std::size_t checks = 0; ///< Check items that were labeled since the last drift.
    std::size_t checksRight = 0;
    /// How far the weights moved over the last StreamLearner::stabilityWindow items, as a share of their
    /// length. Items whose label was wanted but not given do not count. Nothing until the window is full.
    std::optional<double> stability;
    /// `seen` when the score first fell to StreamOptions::stabilityThreshold. A drift clears it.
    std::optional<std::size_t> stableAt;
    std::size_t drifts = 0;
    std::optional<std::size_t> lastDriftAt; ///< `seen` when the guard last fired.
    bool isBudgetSpent = false;
    std::size_t unreadCells = 0; ///< Cells of numeric columns that held no number, and counted as missing.

    bool operator==(const StreamStatus&) const = default;
};

/// Learns from rows one at a time, in memory that does not grow with their number. Classes may appear at any
/// time; until there are two, it asks for every item. The same calls always give the same results.
class StreamLearner
{
public:
    static constexpr std::size_t stabilityWindow = 500;
    static constexpr std::size_t classLimit = 250;

    /// Learns from the numeric, categorical, text and vector columns; never reads any other.
    /// @param isScaled is the paper's setting: numbers as they stand, and no intercept.
    /// @throws Error if the options are wrong, or the columns do not suit the learner.
    StreamLearner(std::span<const Column> columns, const StreamOptions& options, bool isScaled = false);
    StreamLearner(StreamLearner&&) noexcept;
    StreamLearner& operator=(StreamLearner&&) noexcept;
    ~StreamLearner();

    /// Takes the next item: a UTF-8 cell a column. To skip a question, just observe the next item.
    Observation observe(std::span<const std::string_view> cells);

    /// The last observation, until its item is labeled.
    [[nodiscard]] std::optional<Observation> pending() const;

    /// Labels the item observed last, whether or not it was asked for.
    /// @throws Error, changing nothing, if no item is pending or this is one class too many.
    void learn(ClassId label);

    /// Predicts without moving the stream on: what save() gives stays the same.
    [[nodiscard]] std::optional<ClassId> predict(std::span<const std::string_view> cells);

    [[nodiscard]] StreamStatus status() const;

    /// The whole state, a pending item included, as portable bytes: about 20 for each distinct word seen.
    [[nodiscard]] std::string save() const;

    /// Goes on exactly as the learner that saved `bytes` would. The columns' roles, the learner and
    /// `queriedMean` must be the same; other options may differ.
    /// @throws Error, changing nothing, if the bytes are damaged, newer, or of another learner.
    void restore(std::string_view bytes);

private:
    struct State;
    std::unique_ptr<State> m_state;
};

} // namespace plateau
