#pragma once

#include "core/loop/OwnMethods.h"
#include "core/loop/RunRound.h"
#include "core/loop/Status.h"

namespace plateau {

class NystromMap;

/// The whole loop, in memory: ask() for items, tell() their labels, and stop when advice() says so.
///
/// It trains when it is next asked for something after a new label. Any function but tell() may therefore
/// take long, and throw Error or Cancelled; no label is lost then. Use it from one thread at a time.
class ActiveLearner
{
public:
    /// @param data one row an item.
    /// @param classCount how many classes there are; 0 if the settings are for numbers.
    /// Their names, as for Settings::findClass, are "0", "1" and so on.
    /// @throws Error if the settings are not valid, or do not go with `classCount`.
    ActiveLearner(Dataset data, std::size_t classCount, Settings settings = {});

    /// The same with a project's knowledge of the items: duplicates are asked once, and the items of the
    /// reserve are asked as checks, which measure the model.
    ActiveLearner(Dataset data, std::size_t classCount, Settings settings, Items items);

    /// The `count` unlabeled items that are best to label next, or all that are left, best first.
    [[nodiscard]] std::vector<ItemId> ask(std::size_t count, const Progress& progress = {});

    /// Labels any item, asked for or not, or corrects its label. @param target a class from 0, or the number.
    /// @throws Error if there is no such item or class.
    void tell(ItemId item, Target target);

    /// The same where an item may have several classes, or none.
    void tellSet(ItemId item, const ClassSet& classes);

    [[nodiscard]] Advice advice(const Progress& progress = {});
    /// The advice with its curves, and what the goal has found or proven.
    [[nodiscard]] Status status(const Progress& progress = {});
    /// For each item its label, or else the prediction that the goal stands by. Not for sets.
    [[nodiscard]] std::vector<Target> finalLabels(const Progress& progress = {});

    /// The model of all the labels so far. It takes rows with the columns of the learner's data.
    /// @throws Error if there are too few labels for a model.
    [[nodiscard]] std::shared_ptr<const Model> model(const Progress& progress = {});

    /// That model's predictions for `rows`, and how sure it is of each.
    [[nodiscard]] Scores predict(const Dataset& rows, const Progress& progress = {});

    /// The labels, in the order in which they were given.
    [[nodiscard]] Examples examples() const;
    /// One summary for each training so far; traceRule() draws a rule's curve from them.
    [[nodiscard]] std::span<const RoundSummary> history() const { return m_history; }

private:
    void record(ItemId item, Target target);
    [[nodiscard]] RoundRequest request(Purpose purpose) const;
    /// Of `m_data`.
    [[nodiscard]] std::shared_ptr<const Model> innerModel(const Progress& progress);
    void train(const Progress& progress);

    Settings m_settings;
    Eigen::Index m_columns;                  ///< Of the data as it was given.
    std::shared_ptr<const NystromMap> m_map; ///< Null unless the settings have a kernel.
    Dataset m_data;                          ///< What the model learns from: after `m_map`, if there is one.
    LabelLog m_log;
    Dataset m_checkRows;              ///< Those of the reserve.
    std::map<ItemId, Reason> m_asked; ///< Those that have no label yet.
    std::vector<RoundSummary> m_history;
    Round m_round;
    std::shared_ptr<const Model> m_predictor; ///< Null until it is wanted.
    std::size_t m_rankCount; ///< How many items a round ranks: the most that were ever asked for at once.
    bool m_isTrained = false;
};

} // namespace plateau
