#pragma once

#include "core/project/Learner.h"

#include <QJsonArray>
#include <QStringList>

namespace plateau {

/// With more classes than this, a confusion matrix neither fits a page nor has items enough to fill it.
inline constexpr std::size_t mostClassesInMatrix = 8;

/// Whether a table of precision and recall is worth showing. Among many classes it may be nearly all dashes.
[[nodiscard]] bool hasClassShares(const Status& status);

/// Two classes, and how often the model took either for the other.
struct ConfusedPair
{
    std::string first;
    std::string second;
    std::size_t items = 0;
};

/// The commonest ten at most. `names` are those of the matrix's classes.
[[nodiscard]] std::vector<ConfusedPair> confusedPairs(const Confusion& confusion,
                                                      std::span<const std::string> names);

/// The same among all the labels, each predicted by a model that never saw it. None unless each item has one
/// of more than mostClassesInMatrix classes. It is slow, and may run on any thread. @throws Error, Cancelled.
[[nodiscard]] std::vector<ConfusedPair> confusedPairs(const Snapshot& snapshot, Learner& learner,
                                                      const Progress& progress);

[[nodiscard]] QString confusedTitle();
/// The first row and the first column are headings.
[[nodiscard]] QList<QStringList> confusedTable(std::span<const ConfusedPair> pairs);
/// Says how to read the pairs among all the labels.
[[nodiscard]] QString confusedNote();
[[nodiscard]] QJsonArray confusedJson(std::span<const ConfusedPair> pairs);

} // namespace plateau
