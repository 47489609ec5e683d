#pragma once

#include "core/loop/Settings.h"

#include <compare>
#include <optional>
#include <string>
#include <vector>

namespace plateau {

/// One fully labeled data set of a grid.
struct GridData
{
    std::string path;                       ///< Absolute, or relative to the working folder.
    std::string name;                       ///< What reports call it; empty for the file's name.
    std::optional<double> eta;              ///< Wins over the grid's.
    std::optional<std::string> labelColumn; ///< Unset to guess it.
    std::vector<std::string> classes;       ///< Keeps only the items of these classes; empty for all.
    /// The rest are as the reading options of the same names; empty to guess.
    std::vector<std::string> textColumns;
    std::vector<std::string> ignoredColumns;
    std::string encoding;
    std::string delimiter;
    std::string sheet;
    bool quotes = true;
    std::string embeddings; ///< A path, like `path`.

    [[nodiscard]] std::string title() const;

    bool operator==(const GridData&) const = default;
};

/// Simulations to run: every data set with every model, kernel and sampler, or with every stream learner.
struct ExperimentGrid
{
    std::string protocol = "interactive"; ///< Or "paper" or "stream".
    std::vector<GridData> data;
    std::vector<std::string> models{Settings().model};
    std::vector<std::string> kernels{"linear"};
    std::vector<std::string> samplers{Settings().sampler};
    std::vector<std::string> rules{"auto"};   ///< Not crossed: they share each run.
    std::vector<std::string> learners{"idt"}; ///< For streams, in place of the four lists above.
    std::optional<double> eta;                ///< Unset for automatic.
    std::optional<double> c; ///< This and the next three are unset for the defaults of Settings.
    std::optional<double> tolerance;
    std::optional<std::size_t> budget;
    std::optional<std::size_t> batch;
    double rate = 0.2; ///< The share of a stream that the learner `random` asks for.
    std::size_t repeats = 5;
    std::uint64_t seed = 1;
    /// Replays each rule alone up to its stop, so that its CPU time holds no other rule's work.
    bool timeAlone = false;
    std::vector<std::string> encoders{std::string(builtInEncoder)}; ///< Crossed with the other lists.
    std::vector<std::string> goals{"train"}; ///< Likewise. A goal that takes no sampler is run once.
    std::optional<double> target;            ///< This and the next are as in Settings.
    std::string findClass;
    std::optional<Task> task = {}; ///< See statedTask(). Without one, each model tells its own.
    /// Set if another program does the runs: the names of its own models, samplers and rules.
    std::optional<std::vector<std::string>> own;
    std::optional<std::size_t> checks; ///< As in Settings; unset for its default.

    [[nodiscard]] bool isStream() const { return protocol == "stream"; }

    [[nodiscard]] bool someGoalTakes(std::string_view setting) const;
    bool operator==(const ExperimentGrid&) const = default;
};

/// One combination of a grid's lists. For a stream, `model` is the learner, with no kernel or sampler.
struct GridCell
{
    std::size_t data = 0; ///< A position in ExperimentGrid::data.
    std::string model;
    std::string kernel;
    std::string sampler;
    std::string encoder{builtInEncoder};
    std::string goal = "train";

    /// "lr, us", "svm (rbf), emc", "lr, us, minilm" or "idt".
    [[nodiscard]] std::string method() const;

    bool operator==(const GridCell&) const = default;
};

struct RunId
{
    std::size_t cell = 0; ///< A position in cellsOf().
    std::size_t repeat = 0;

    bool operator==(const RunId&) const = default;
};

/// One of `count` disjoint parts of a grid's runs, from 0.
struct Shard
{
    std::size_t index = 0;
    std::size_t count = 1;
};

/// By data set, then encoder, model, kernel and sampler.
[[nodiscard]] std::vector<GridCell> cellsOf(const ExperimentGrid& grid);

/// The first repeat of every cell, then the second, so that all curves grow together.
[[nodiscard]] std::vector<RunId> runsOf(const ExperimentGrid& grid, Shard shard = {});

/// Not for streams. A setting that the cell has no use for keeps its default.
[[nodiscard]] Settings settingsOf(const ExperimentGrid& grid, const GridCell& cell);

/// In words, and only what sets the cell apart within its grid: "Logistic regression, Uncertainty".
[[nodiscard]] std::string cellTitle(const ExperimentGrid& grid, const GridCell& cell);

/// Whether the runs of `cell` are those of `other`, given the same data. They may have judged more rules.
[[nodiscard]] bool hasSameRuns(const ExperimentGrid& grid, const GridCell& cell,
                               const ExperimentGrid& otherGrid, const GridCell& other);

/// @throws Error naming what is wrong and what it may be.
void checkGrid(const ExperimentGrid& grid);

/// For a grid that someone wrote. @throws Error if it has a setting that none of its cells has any use for.
void checkGridSettings(const ExperimentGrid& grid);

/// The task, unless its default model tells it.
[[nodiscard]] std::optional<Task> statedTask(Task task);

} // namespace plateau
