#pragma once

#include "core/project/Learner.h"

namespace plateau {

/// A word, a pair of words or a column, and what it adds to the model's lean.
struct Influence
{
    std::string name;  ///< The words as the model sees them, in small letters; or the column's name.
    std::string value; ///< The item's cell in that column; empty for words.
    bool isWord = false;
    double weight = 0; ///< Above 0 it speaks for the prediction, below 0 for the runner-up.
};

struct Explanation
{
    Prediction prediction;
    std::optional<ClassId> runnerUp;   ///< The class that the prediction is weighed against.
    std::vector<Influence> influences; ///< The weightiest first, for or against.
    /// A sentence on what cannot be told, as for pictures, embeddings and kernels; empty if all can.
    std::string caveat;
};

/// Says why the model leans as it does. It may be used from any threads.
class Explainer
{
public:
    /// @throws Error if there are too few labels for a model; Cancelled.
    [[nodiscard]] Explanation explain(const Snapshot& snapshot, Learner& learner, ItemId item,
                                      std::size_t count = 8, const Progress& progress = {});
};

} // namespace plateau
