#pragma once

#include "core/project/review/Review.h"

#include <memory>

namespace plateau {

/// What the Review view is asked to list. An item must meet every condition.
struct ReviewQuery
{
    std::string words;
    std::optional<ItemId> like;          ///< Only items near this one.
    bool mistakes = false;               ///< Only likely mistakes.
    std::optional<ClassId> revisit = {}; ///< Only items that were labeled before this class was added.
    ReviewFilter filter;                 ///< Without `among`, which follows from the above.
    ReviewSort sort;
    enum class Match { AllWords, AnyWord, Meaning };
    Match match = Match::AllWords;
    std::size_t column = 0; ///< Only items whose cell there meets `condition`, as in itemsWhere().
    QString condition;
    std::optional<std::size_t> sortColumn; ///< In place of `sort.by`.

    [[nodiscard]] bool narrows() const;
    [[nodiscard]] bool needsSuggestions() const;
    /// Whether the items are listed to have their labels kept or corrected.
    [[nodiscard]] bool rechecks() const { return mistakes || revisit; }
};

/// What the model says of each item. For likely mistakes that is the suggestion, and the doubt.
struct Suggestions
{
    Revision revision = 0;
    bool ofMistakes = false;
    std::vector<Prediction> predictions;
    std::vector<ItemId> suspects; ///< The likely mistakes, worst first.
};

// These two are slow, may run on any thread, and throw Error or Cancelled.

[[nodiscard]] std::shared_ptr<const Suggestions> makeSuggestions(const Snapshot& snapshot, Learner& learner,
                                                                 bool ofMistakes, const Progress& progress);
/// @param suggestions may be null, unless the query is for mistakes.
[[nodiscard]] std::vector<ItemId> runQuery(const Snapshot& snapshot, Learner& learner,
                                           const ReviewQuery& query, const Suggestions* suggestions,
                                           const Progress& progress);

} // namespace plateau
