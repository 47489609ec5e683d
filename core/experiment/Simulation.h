#pragma once

#include "core/base/Progress.h"
#include "core/data/GivenLabels.h"
#include "core/data/Table.h"
#include "core/features/ItemVectors.h"
#include "core/features/Picture.h"
#include "core/loop/Settings.h"
#include "core/loop/Status.h"

#include <map>
#include <memory>
#include <optional>

namespace plateau {

enum class Protocol { Interactive, Paper };

/// "interactive" or "paper". @throws Error for any other name.
[[nodiscard]] Protocol protocolNamed(std::string_view name);

/// The model after so many questions, check items included, scored on the test split.
struct RunPoint
{
    std::size_t labels = 0;
    double accuracy = 0;
    double macroF1 = 0;
    std::optional<double> rmse; ///< For numbers, in place of those two.
    double stability = 0;
    std::optional<double> forecast;       ///< The points that `auto` expected the rest of the pool to add.
    std::optional<LabelRange> labelsToGo; ///< What it said with that forecast.
    std::optional<double> recall;         ///< Of the class to find, in place of the scores above.
    std::optional<double> microF1;        ///< For several classes an item, in place of `accuracy`.

    /// For the goal of measuring, in place of them all: one less the largest error of a proportion.
    std::optional<double> closeness;

    /// Whichever of these the point has.
    [[nodiscard]] double score() const
    {
        return closeness.value_or(rmse.value_or(recall.value_or(microF1.value_or(accuracy))));
    }
    void setScore(const Measure& measure, double value);
    [[nodiscard]] Measure measure() const
    {
        if (closeness)
            return closenessMeasure;
        if (rmse || recall)
            return rmse ? rmseMeasure : recallMeasure;
        return microF1 ? microF1Measure : accuracyMeasure;
    }
};

struct RunStop
{
    RunPoint point;
    bool fired = false; ///< If not, `point` is the end of the pool.
};

/// One replay of labeling, to the end of the pool.
struct Run
{
    std::vector<RunPoint> curve;
    RunPoint hpp; ///< The first point with the highest accuracy, or the lowest RMSE.
    RunPoint all;
    std::map<std::string, RunStop> stops; ///< By rule, and "all" with Settings::allRules.
    std::optional<double> eta;            ///< The threshold of `ms` when it fired, or at the end.
    std::vector<ItemId> testItems;
    /// Set for a goal with a target, whose pool is the whole set. `hpp` is then where the target was first
    /// truly met, and its one stop is "goal".
    std::optional<std::size_t> items;
    /// For the goal of measuring: the estimates at the stop, by class. That of numbers has no name.
    std::vector<std::pair<std::string, Estimate>> proportions;

    /// Under the interactive protocol: the seed with which a project of the other items asks the same, and
    /// the items in the order in which they were answered.
    std::uint64_t seed = 0;
    std::vector<ItemId> answered;
};

class Dataset;
struct SimulationData;

/// Replays labeling on fully labeled data, revealing a label only when it is asked for. Under the interactive
/// protocol it is an annotator who answers an ActiveLearner, one question at a time.
class Simulation
{
public:
    /// `settings` say which kind of label the table has, and which features suit the goal.
    /// @throws Error if an item has no label, or there are too few items or classes; Cancelled.
    Simulation(const Table& table, Protocol protocol, const PictureLoader& pictures = {},
               const Progress& progress = {}, const Settings& settings = {});

    /// For features that are at hand, a row an item. For numbers, `labels.classes` are their digits.
    /// @param originals as findOriginals() gives them; empty if no two items are the same.
    Simulation(Dataset features, const GivenLabels& labels, Protocol protocol, Task task,
               std::vector<ItemId> originals = {});

    /// The same with all that a project knows of its items; see Protocols.h.
    Simulation(SimulationData data, Protocol protocol);

    /// The same with a pretrained encoder's vectors, a row an item, beside the features.
    [[nodiscard]] Simulation with(const ItemVectors& vectors) const;

    /// The split depends only on the seed and `repeat`, so that methods are compared on the same splits.
    /// @param goesOn sees the curve and the stops after each round, and may end the run there.
    [[nodiscard]] Run run(const Settings& settings, std::size_t repeat, const Progress& progress = {},
                          const std::function<bool(const Run&)>& goesOn = {}) const;

    /// Repeats 0 to `repeats` - 1, on all cores.
    [[nodiscard]] std::vector<Run> runAll(const Settings& settings, std::size_t repeats,
                                          const Progress& progress = {}) const;

private:
    Protocol m_protocol;
    std::shared_ptr<const SimulationData> m_data;
};

} // namespace plateau
