#pragma once

#include "core/labels/Event.h"

// An answer says in its text whether the annotator gave it by accepting a guess that was on show.
namespace plateau {

inline constexpr std::string_view acceptedGuessWord = "guess";

[[nodiscard]] inline bool acceptsGuess(const Event& event)
{
    return (event.kind == EventKind::Label || event.kind == EventKind::Vote) &&
           event.text.ends_with(acceptedGuessWord);
}

[[nodiscard]] inline Event asAcceptedGuess(Event answer)
{
    answer.text.append(answer.text.empty() ? "" : " ").append(acceptedGuessWord);
    return answer;
}

} // namespace plateau
