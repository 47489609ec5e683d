#pragma once

#include "core/data/Guesses.h"
#include "core/loop/Question.h"
#include "core/loop/Status.h"
#include "core/models/WarmStart.h"

namespace plateau {

struct Round;

/// All that the learning loop knows. The functions here, in Schedule.h and in RoundRunner.h make every
/// decision from it. Project keeps one on disk and ActiveLearner one in memory, and neither decides anything.
struct LoopState
{
    LabelLog log;
    Settings settings = {};
    std::vector<Label> testLabels = {}; ///< Empty unless a test file takes the reserve's place.

    // What the rounds have made of the log so far.
    std::vector<RoundSummary> history = {};
    std::vector<Question> ranking = {}; ///< Of the last round.
    WarmStart warmStart = {};           ///< Of the last round.

    /// The question that is before the annotator. It changes with an action, and never with a new ranking.
    std::optional<Question> shown = {};

    std::shared_ptr<const Guesses> guesses = {}; ///< Null if there are none.
};

void takeRound(LoopState& state, const Round& round);

/// The next question, whichever is shown now; nothing if every item is labeled or excluded.
[[nodiscard]] std::optional<Question> firstInQueue(const LoopState& state);

/// The question that is shown, and those that would follow it if no round came in between.
[[nodiscard]] std::vector<Question> upcomingQuestions(const LoopState& state, std::size_t count);

/// The question to show, now that the log has grown by one action from revision `before`.
[[nodiscard]] std::optional<Question> questionAfter(const LoopState& state, Revision before);

/// The event that puts off, excludes or clears an item, with the reason for which the item came up.
[[nodiscard]] Event markEvent(const LoopState& state, EventKind kind, ItemId item);

/// The same for a label, which says nothing of the classes `unknown`.
/// @throws Error if the task does not accept it.
[[nodiscard]] Event labelEvent(const LoopState& state, ItemId item, const Label& label,
                               const ClassSet& unknown = {});

/// An item that has a label, or several that conflict, keeps them when it is passed over.
[[nodiscard]] bool canPutOff(const Labels& labels, ItemId item);

[[nodiscard]] Status statusOf(const LoopState& state);

/// Status::advice alone, which is quicker.
[[nodiscard]] Advice adviceOf(const LoopState& state);

} // namespace plateau
