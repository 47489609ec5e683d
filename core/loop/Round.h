#pragma once

#include "core/criteria/RoundSummary.h"
#include "core/loop/Question.h"
#include "core/models/WarmStart.h"

#include <memory>
#include <vector>

namespace plateau {

class Model;

/// The result of one round. Read-only once made, so threads can share it.
struct Round
{
    RoundSummary summary;
    std::vector<Question> ranking;      ///< The best items to ask next, best first.
    std::shared_ptr<const Model> model; ///< Null until two classes have a label.
    WarmStart warmStart;
};

} // namespace plateau
