#pragma once

#include "core/base/Error.h"
#include "core/data/GivenLabels.h"
#include "core/data/Metrics.h"
#include "core/labels/Label.h"

#include <cstdint>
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

/// What a model, or one of its predictions, is judged by.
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
inline constexpr Measure closenessMeasure{"closeness", "closeness", "Closeness"};
inline constexpr Measure rmseMeasure{"rmse", "RMSE", "Error (RMSE)", false};

/// Stands for a row of a test file in a list of items.
[[nodiscard]] constexpr ItemId testRowId(std::size_t row)
{
    return -1 - ItemId(row);
}

/// A label beside the model's prediction for the same item.
struct CheckedPrediction
{
    Label truth;
    std::optional<Label> predicted; ///< Nothing if that class is gone.
    ClassSet unknown = {}; ///< The classes that `truth` says nothing of. `predicted` has none of them.
    ItemId item = -1;      ///< For a row of a test file, testRowId().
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

/// A label without the project's ids, for other programs: a number, a class's name, or a list of names.
using PlainLabel = std::variant<double, std::string, std::vector<std::string>>;

/// One entry for each row; nothing where the row has no label.
using RowTargets = std::vector<std::optional<Label>>;

/// How far two annotators agree beyond chance.
struct Kappas
{
    std::optional<double> overall = {};
    std::vector<std::pair<std::string, std::optional<double>>> byClass = {};
};

/// A task's part of sentences that others put together.
struct TaskWords
{
    std::string_view labeled;          ///< Completes "items were labeled …". %1 is the number of classes.
    std::string_view models = {};      ///< Follows the sentence that names the model.
    std::string_view inFavour = "For"; ///< Over the reasons for a prediction that has no runner-up.
    std::string_view against = "Against";
    std::string_view classRemoved = {}; ///< Completes "items that …" when one of their classes is removed.
};

/// What differs between kinds of label. Each has a folder here, and a row in TaskTraits.cpp.
struct TaskTraits
{
    Task task;
    std::string_view name;    ///< As it is stored and typed.
    std::string_view answers; ///< Completes "the labels are …".
    bool hasClasses = true;   ///< Answers are picked among the project's classes. If not, they are typed.
    bool hasSets = false;     ///< An item may have any number of classes.
    std::size_t fewestClasses = 2;     ///< That a model can be learned of.
    const TaskTraits* wider = nullptr; ///< The task that a project can go on as, with the labels that it has.
    Measure measure;
    Measure confidence = {"confidence", "confidence", "Confidence"}; ///< Of Prediction::confidence.
    std::string_view model;                                          ///< The default, as is the sampler.
    std::string_view sampler;
    std::size_t labelLimit = SIZE_MAX; ///< The most that the model learns from.
    std::string_view modelNeeds;       ///< Completes "the model starts learning once …".
    std::string_view constant;         ///< The sentence for a model that gives every item the same answer.

    TaskWords words;

    // Labels.

    /// Why no item can be given this label now, as a sentence; empty if one can.
    std::string (*objection)(const Labels&, const Label&);

    /// An earlier label in today's classes; nothing if it was one class, which is gone.
    std::optional<Label> (*current)(const Labels&, const Label&);

    /// A label as a person types it. @throws Error.
    Label (*parse)(const Labels&, std::string_view text);

    /// For a label that is accepted.
    PlainLabel (*plain)(const Labels&, const Label&);

    /// The inverse of packLabel().
    Label (*unpack)(double packed, std::span<const ClassId> list);

    /// The classes that an answer leaves open.
    ClassSet (*unknown)(const Labels&, const Mark&) = [](const Labels&, const Mark&) { return ClassSet(); };

    // A file's label column.

    GivenLabels (*given)(const Table&) = givenLabels;

    /// Its labels, for a project whose `classes` gain those that are new. An id is a position there.
    /// @throws Error if a cell is no such label, or there are too many classes.
    RowTargets (*read)(const Table&, std::size_t column, std::vector<std::string>& classes);

    /// The same for a simulation, in which no label is missing and the classes are the column's own.
    std::vector<Label> (*labelsOf)(const GivenLabels&, bool decimalComma);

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

    /// Of two annotators, with the labels of one in place of the predictions.
    Kappas (*kappas)(const Labels&, std::span<const CheckedPrediction>);

    /// What the advice aims at in place of `measure` where a class is rare, and its score. Both may be null.
    const Measure* rareClassMeasure = nullptr;
    Interval (*rareClassScore)(const Labels&, std::span<const CheckedPrediction>) = nullptr;

    /// A label that a program gave as a plain value.
    [[nodiscard]] Label fromTarget(Target target) const { return unpack(target, {}); }

    /// plain() for people. A number gets at most `digits` digits.
    [[nodiscard]] std::string print(const Labels& labels, const Label& label, int digits) const;

    [[nodiscard]] bool accepts(const Labels& labels, const Label& label) const
    {
        return objection(labels, label).empty();
    }

    /// Whether a label is still an answer once that class is taken out of it.
    [[nodiscard]] bool outlives(const Labels& labels, const Label& label, ClassId removed) const;

    /// Whether a model can be learned of that many.
    [[nodiscard]] bool suitsClassCount(std::size_t count) const;

    /// @throws Error, which ends in `remedy`, if a project cannot have that many.
    void checkRoomForClasses(std::size_t count, std::string_view remedy) const;
};

extern const TaskTraits classTask;
extern const TaskTraits numberTask;
extern const TaskTraits setTask;

[[nodiscard]] std::span<const TaskTraits* const> allTasks();
[[nodiscard]] const TaskTraits& traitsOf(Task task);

/// Null if no task has that name.
[[nodiscard]] const TaskTraits* findTask(std::string_view name);

/// What a table's labels look like.
[[nodiscard]] const TaskTraits& likelyTask(const Table& table);

class UnknownClass : public Error
{
public:
    using Error::Error;
};

/// A class as a person types it. @throws UnknownClass.
[[nodiscard]] ClassId parseClass(const Labels& labels, std::string_view text);

} // namespace plateau
