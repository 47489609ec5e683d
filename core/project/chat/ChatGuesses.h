#pragma once

#include "core/base/Progress.h"
#include "core/project/Snapshot.h"
#include "core/project/chat/ChatService.h"

#include <memory>

// Has a chat model guess a project's labels. Each function may run on any thread, and throws Error or
// Cancelled.
namespace plateau {

class ChatPrompt;
class Project;

struct GuessChoice
{
    std::size_t limit = SIZE_MAX; ///< The most requests.
    bool again = false;           ///< Forget the earlier guesses, once the first new one has come.
};

/// What would be sent. Making it sends nothing.
struct GuessPlan
{
    std::shared_ptr<const ChatPrompt> prompt;
    /// The items that have not been asked about or, if there are none, those whose answers were no guess. The
    /// order is that of the data, so that check items have guesses as often as the others. Duplicates are
    /// asked about once, and discarded items never. Rows of a test file are there as testRowId().
    std::vector<ItemId> items;
    std::size_t beyondLimit = 0;
    bool forgets = false; ///< As GuessChoice::again.
    /// Labeled items to try the prompt on, none of which is an example in it.
    std::vector<ItemId> trialItems;
    std::size_t tokensEach = 0; ///< Roughly, of a request and its answer.
    QString transcript;         ///< The request about the first item.
};

[[nodiscard]] GuessPlan planGuesses(const Snapshot& snapshot, const GuessChoice& choice = {});

struct GuessTally
{
    std::size_t guessed = 0;
    std::size_t failed = 0; ///< They were refused, or the answer was no label.
    std::size_t left = 0;   ///< Still to be asked about.
    QString firstFailure = {};
};

/// One answer, for an item and its duplicates. That of a failure is empty, and keeps them from being paid for
/// twice.
struct GuessArrival
{
    std::vector<ItemGuess> guesses;
    bool replacesAll = false; ///< As in Project::storeGuesses().
    GuessTally tally;         ///< With this one.
};

/// Sends the plan's items, and hands each answer to `keep` as it comes.
void askForGuesses(const Snapshot& snapshot, const GuessPlan& plan, const ChatService& service,
                   const std::function<void(const GuessArrival&)>& keep, const Progress& progress);

/// The same on the project's thread. Each answer is saved at once, and the model starts from them however the
/// run ends.
GuessTally guessAndStore(Project& project, const GuessPlan& plan, const ChatService& service,
                         const Progress& progress);

/// How the prompt did on GuessPlan::trialItems.
struct GuessTrial
{
    struct Miss
    {
        ItemId item = -1;
        QString label;
        QString answer; ///< The guess; or the reply, or the refusal, if there was no guess.
    };

    std::size_t tried = 0;
    std::size_t agreed = 0;
    std::size_t failed = 0;
    std::optional<double> meanError = {}; ///< Only for numbers.
    std::vector<Miss> misses = {};        ///< But for those of items that measure.
};

/// Nothing is saved, since the prompt may yet be changed.
[[nodiscard]] GuessTrial tryGuesses(const Snapshot& snapshot, const GuessPlan& plan,
                                    const ChatService& service, const Progress& progress);

} // namespace plateau
