#pragma once

#include "core/project/chat/ChatGuesses.h"

namespace plateau {

/// What a person agrees to: which columns of how many items go where, and about how many tokens that is.
/// @param service null if no address has been named yet.
[[nodiscard]] QString sendingText(const GuessPlan& plan, std::size_t items, const ChatService* service);
[[nodiscard]] QString tallyText(const GuessTally& tally);
[[nodiscard]] QString trialText(const GuessTrial& trial);

} // namespace plateau
