#pragma once

#include "core/base/Random.h"
#include "core/data/Dataset.h"

#include <limits>

namespace plateau {

/// A decision tree whose leaves each name one class.
struct Tree
{
    /// A row goes to the node `next` if its value is at most the threshold, and else to the one after that. A
    /// leaf's `next` is the leaf itself.
    struct Node
    {
        std::int32_t column = 0;
        float threshold = std::numeric_limits<float>::infinity();
        std::int32_t next = 0;
        std::int32_t vote = -1; ///< A leaf's class.
    };

    std::vector<Node> nodes;

    /// Adds 1 to `votes`, in the column of its class, for each of the `chosen` rows of `rows`.
    void vote(const DenseRows& rows, std::span<const ItemId> chosen, DenseRows& votes) const;
};

/// The labeled rows, as trees read them.
struct TreeExamples
{
    Eigen::MatrixXf columns;
    std::vector<int> classes;
    std::size_t classCount = 0;
};

/// Grows a tree on `rows` until each leaf is of one class. A split is the best, by Gini's impurity, of `cuts`
/// evenly spaced thresholds in each of some random columns. One cut gives the extremely randomised tree of
/// Geurts, Ernst and Wehenkel (2006), and many give about that of Breiman's random forest (2001).
[[nodiscard]] Tree growTree(const TreeExamples& examples, std::vector<ItemId> rows, std::size_t cuts,
                            Random& random);

} // namespace plateau
