#pragma once

#include "core/labels/Items.h"
#include "core/loop/FeatureSpace.h"
#include "core/loop/LikelyMistakes.h"
#include "core/loop/OwnMethods.h"
#include "core/loop/RoundRunner.h"
#include "core/models/Examples.h"
#include "core/models/Model.h"

namespace plateau {

/// The whole loop, in memory: ask() for items, tell() their labels, and stop when advice() says so. It asks
/// what a project with the same settings asks, check items included, and gives the same curves and advice.
///
/// Answers return at once. The rounds that they make due are run when something is next asked for, which may
/// take long, and throw Error or Cancelled; no label is lost then. Use it from one thread at a time.
class ActiveLearner
{
public:
    /// @param data one row an item.
    /// @param classCount how many classes there are; 0 if the settings are for numbers.
    /// Their names, as for Settings::findClass, are "0", "1" and so on.
    /// @param items says which rows are duplicates. If it has no reserve, one is drawn as for a project.
    /// @throws Error if the settings are not valid, or do not go with `classCount`.
    ActiveLearner(Dataset data, std::size_t classCount, Settings settings = {}, Items items = {});

    /// The same with all that a project knows. A class's id is its position in `classes`.
    /// @param described as itemsLike() gives them for Settings::description.
    /// @param topics what the rounds rank by in place of `features`, if ranksByTopic(); else null.
    ActiveLearner(LoopFeatures features, std::span<const std::string> classes, Settings settings, Items items,
                  std::vector<ItemId> described, const Progress& progress = {},
                  Purpose purpose = Purpose::Project, const std::shared_ptr<const LoopFeatures>& topics = {});

    /// The next `count` questions, or all that are left. The first stays the same until it is answered.
    [[nodiscard]] std::vector<ItemId> ask(std::size_t count, const Progress& progress = {});

    /// Labels any item, asked for or not, or corrects its label. @throws Error if there is no such item or
    /// class.
    void tell(ItemId item, const Label& label);

    /// The same for a class from 0, or a number.
    void tell(ItemId item, Target target) { tell(item, task().fromTarget(target)); }

    /// The same where an item may have several classes, or none.
    void tellSet(ItemId item, const ClassSet& classes) { tell(item, Label::ofClasses(classes)); }

    /// Takes all of the labels or, if one is refused, none. If they answer ask(), each is a step of undo().
    /// Labels that were at hand already are one step, and cost one round.
    void tellMany(std::span<const std::pair<ItemId, Label>> labels);

    /// Puts the item off until nothing else is left. One that has a label keeps it.
    void skip(ItemId item);

    /// Takes the item out of the pool.
    void exclude(ItemId item);

    /// Takes back the last answer, which is then asked again. @return false if there is none.
    bool undo();
    bool redo();

    /// Replaces the stopping rules. With none, no stop is advised. @throws Error.
    void setRules(std::vector<std::string> rules);

    [[nodiscard]] Advice advice(const Progress& progress = {});

    /// The advice with its curves, and what the goal has found or proven.
    [[nodiscard]] Status status(const Progress& progress = {});

    /// The labels that are likely to be wrong, worst first. @throws Error if there are too few to tell.
    [[nodiscard]] std::vector<Mistake> mistakes(const Progress& progress = {}) const;

    /// For each item its label, or else the prediction that the goal stands by; nothing if it was excluded.
    [[nodiscard]] std::vector<std::optional<Label>> finalLabels(const Progress& progress = {});

    /// The model of all the labels so far. It takes rows with the columns of the learner's data.
    /// @throws Error if there are too few labels for a model.
    [[nodiscard]] std::shared_ptr<const Model> model(const Progress& progress = {});

    /// The same, unless it starts from guesses and `rows` have none; see replaceGuesses().
    [[nodiscard]] std::shared_ptr<const Model> modelForRows(const Dataset& rows,
                                                            const Progress& progress = {});

    /// That model's predictions for `rows`, and how sure it is of each.
    [[nodiscard]] Scores predict(const Dataset& rows, const Progress& progress = {});

    /// The labels that the model learns from, in the order in which they were given.
    [[nodiscard]] Examples examples() const;

    /// One summary for each round so far; traceRule() draws a rule's curve from them.
    [[nodiscard]] std::span<const RoundSummary> history() const { return m_state.history; }

    /// The log, the settings and the rounds.
    [[nodiscard]] const LoopState& state() const { return m_state; }

private:
    [[nodiscard]] const TaskTraits& task() const { return traitsOf(m_state.settings.task); }
    void checkItem(ItemId item) const;
    void record(std::vector<Event> action);
    void catchUp(const Progress& progress);

    LoopState m_state;
    std::optional<FeatureSpace> m_space;
    std::optional<FeatureSpace> m_roundSpace;
    Purpose m_purpose = Purpose::Project;
    std::shared_ptr<RoundRunner> m_runner = std::make_shared<RoundRunner>();
    std::vector<ItemId> m_asked;          ///< What ask() gave last.
    std::shared_ptr<const Model> m_model; ///< Of all the labels; null until it is wanted.
    /// For rows without guesses, and the model that taught it.
    std::pair<std::shared_ptr<const Model>, std::shared_ptr<const Model>> m_plainAndTeacher;
};

} // namespace plateau
