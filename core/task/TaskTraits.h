#pragma once

#include "core/base/Ids.h"
#include "core/data/GivenLabels.h"
#include "core/data/Metrics.h"

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace plateau {

class Labels;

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
    Target truth = 0;
    std::optional<Target> predicted; ///< Nothing if that class is gone.
};

/// All that differs between kinds of label. Code elsewhere asks this, and never which Task it has.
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

    /// Whether an item could be given this label now.
    bool (*accepts)(const Labels&, Target);
    /// What an earlier label stands for now that classes may have been merged; nothing if its class is gone.
    std::optional<Target> (*current)(const Labels&, Target);
    /// A label as a person types it. @throws Error.
    Target (*parse)(const Labels&, std::string_view text);
    /// The inverse, for a label that is accepted. A number gets at most `digits` digits.
    std::string (*print)(const Labels&, Target, int digits);
    /// The `measure` of predictions, of which there is at least one.
    Interval (*score)(const Labels&, std::span<const CheckedPrediction>);
    bool hasSets = false;                             ///< An item may have any number of classes.
    GivenLabels (*given)(const Table&) = givenLabels; ///< Reads a label column.
};

extern const TaskTraits classTask;
extern const TaskTraits numberTask;
extern const TaskTraits setTask;

[[nodiscard]] std::span<const TaskTraits* const> allTasks();
[[nodiscard]] const TaskTraits& traitsOf(Task task);
/// Null if no task has that name.
[[nodiscard]] const TaskTraits* findTask(std::string_view name);

} // namespace plateau
