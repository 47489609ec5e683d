#pragma once

#include "core/data/GivenLabels.h"
#include "core/data/Metrics.h"

#include "core/labels/Label.h"
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace plateau {

class Dataset;
class Labels;
class Model;
struct Examples;
struct Mark;
struct Progress;
struct Round;
struct RoundRequest;
struct Settings;
struct Status;

/// What a model is judged by.
struct Measure
{
    std::string_view key;   ///< In JSON.
    std::string_view name;  ///< Within a sentence.
    std::string_view title; ///< Over a chart.
    bool isShare = true;    ///< From 0 to 1, and higher is better. If not, an error in the labels' units.
};

inline constexpr Measure accuracyMeasure{"accuracy", "accuracy", "Accuracy"};
inline constexpr Measure macroF1Measure{"macro_f1", "macro-F1", "Macro-F1"};
inline constexpr Measure microF1Measure{"micro_f1", "micro-F1", "Micro-F1"};
inline constexpr Measure recallMeasure{"recall", "recall", "Recall"};
inline constexpr Measure rmseMeasure{"rmse", "RMSE", "Error (RMSE)", false};

/// A label beside the model's prediction for the same item.
struct CheckedPrediction
{
    Label truth;
    std::optional<Label> predicted; ///< Nothing if that class is gone.
    ClassSet unknown = {}; ///< The classes that `truth` says nothing of. `predicted` has none of them.
};

/// What models that never saw an example make of it.
struct SecondOpinion
{
    Label suggested;
    double against = 0; ///< How far the label is from that; 0 or less if it passes.
    double doubt = 0;   ///< As Mistake::doubt.
};

/// The folds of the cross-validation behind a second opinion.
inline constexpr std::size_t opinionFolds = 5;

/// What differs between kinds of label. Each has a folder here, and a row in TaskTraits.cpp.
struct TaskTraits
{
    Task task;
    std::string_view name;    ///< As it is stored and typed.
    std::string_view answers; ///< Completes "the labels are …".
    bool hasClasses;          ///< Answers are picked among the project's classes. If not, they are typed.
    Measure measure;
    std::string_view model; ///< The default, as is the sampler.
    std::string_view sampler;
    std::string_view modelNeeds; ///< Completes "the model starts learning once …".
    std::string_view constant;   ///< The sentence for a model that gives every item the same answer.

    // Labels.

    /// A label that a program gave as a plain value.
    Label (*fromTarget)(Target);

    /// Why no item can be given this label now, as a sentence; empty if one can.
    std::string (*objection)(const Labels&, const Label&);

    /// An earlier label in today's classes; nothing if it was one class, which is gone.
    std::optional<Label> (*current)(const Labels&, const Label&);

    /// A label as a person types it. @throws Error.
    Label (*parse)(const Labels&, std::string_view text);

    /// The inverse, for a label that is accepted. A number gets at most `digits` digits.
    std::string (*print)(const Labels&, const Label&, int digits);

    /// The inverse of packLabel().
    Label (*unpack)(double packed, std::span<const ClassId> list);

    // Learning.

    /// Adds a labeled item, as `row`, to what a model learns from.
    void (*addExample)(Examples&, ItemId row, const Mark&, const Labels&);

    /// The task's steps of a round; see RoundSteps.
    Round (*round)(const RoundRequest&, const Progress&);

    /// One for each row, by a model of these labels.
    std::vector<Prediction> (*predict)(const Model&, const Dataset& rows, const Labels&);

    /// One for each example. Example i is row i.
    std::vector<SecondOpinion> (*secondOpinions)(const Dataset& rows, const Examples&, const Settings&,
                                                 const Labels&, const Progress&);

    // Measuring. There is at least one prediction.

    /// The `measure` of predictions.
    Interval (*score)(std::span<const CheckedPrediction>);

    /// Their macro-F1, over the classes that occurred or were predicted; null if there is no such thing.
    double (*macroF1)(std::span<const CheckedPrediction>) = nullptr;

    /// Fills in the figures for each class from Status::checked; null if there are none.
    void (*tabulate)(const Labels&, Status&) = nullptr;

    /// The classes that an answer leaves open; null if an answer settles them all.
    ClassSet (*unknown)(const Labels&, const Mark&) = nullptr;

    /// What the advice aims at in place of `measure` where a class is rare, and its score. Both may be null.
    const Measure* rareClassMeasure = nullptr;
    Interval (*rareClassScore)(const Labels&, std::span<const CheckedPrediction>) = nullptr;

    bool hasSets = false;                             ///< An item may have any number of classes.
    GivenLabels (*given)(const Table&) = givenLabels; ///< Reads a label column.

    /// The label of each row of a column in which none is missing. A class's id is its position in `classes`.
    /// @throws Error if a cell is no such label.
    std::vector<Label> (*labelsOf)(const GivenLabels&, bool decimalComma);

    [[nodiscard]] bool accepts(const Labels& labels, const Label& label) const
    {
        return objection(labels, label).empty();
    }
};

extern const TaskTraits classTask;
extern const TaskTraits numberTask;
extern const TaskTraits setTask;

[[nodiscard]] std::span<const TaskTraits* const> allTasks();
[[nodiscard]] const TaskTraits& traitsOf(Task task);
/// Whether a project of the first task can go on as one of the second, with the labels that it has.
[[nodiscard]] bool canWiden(Task from, Task to);

/// Null if no task has that name.
[[nodiscard]] const TaskTraits* findTask(std::string_view name);

} // namespace plateau
