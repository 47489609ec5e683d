#pragma once

#include "core/criteria/RoundSummary.h"
#include "core/loop/Question.h"
#include "core/models/WarmStart.h"

#include <memory>
#include <vector>

namespace plateau {

class Model;

/// Who the round is for.
enum class Purpose {
    /// A person: the forecast, η and probabilities are worked out whichever rules are chosen.
    Project,
    /// As Project, without trying a kernel on the side, as Python has no use for the outcome.
    Package,
    /// The same model and questions, without the statistics that none of the chosen rules needs.
    Simulation,
    /// Zhang et al.'s protocol: every round is a checkpoint, the sampler alone asks, and the aim is accuracy.
    Paper,
    /// As Paper, inside the tuning of a threshold.
    Trial,
    /// Only Round::model is wanted, as a project would have it.
    Prediction
};

/// The result of one round. Read-only once made, so threads can share it.
struct Round
{
    RoundSummary summary;
    std::vector<Question> ranking;      ///< The best items to ask next, best first.
    std::shared_ptr<const Model> model; ///< Null until two classes have a label.
    WarmStart warmStart;
};

} // namespace plateau
