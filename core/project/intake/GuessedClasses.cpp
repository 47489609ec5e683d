#include "core/project/intake/GuessedClasses.h"

#include "core/data/Cells.h"
#include "core/loop/Guessing.h"
#include "core/task/TaskTraits.h"

#include <set>

namespace plateau {

void addGuessedClasses(std::span<const GivenGuess> guesses, Task task, std::vector<std::string>& classes)
{
    constexpr std::size_t many = 100;
    if (!traitsOf(task).hasClasses || guesses.empty())
        return;
    Table answers;
    answers.columns = {{"guess", Role::Label}};
    for (const GivenGuess& guess : guesses)
        answers.appendPacked(isMissing(guess.answer) ? "" : guess.answer);
    const GivenLabels given = traitsOf(task).given(answers);
    std::set<std::string> known;
    for (const std::string& name : classes)
        known.insert(guessKey(name));
    if (!known.empty() && std::ranges::none_of(given.classes, [&](const std::string& name) {
            return known.contains(guessKey(name));
        }))
        return;
    for (std::size_t at = 0; at < given.classes.size(); ++at) {
        if ((given.counts[at] > 1 || guesses.size() < many) &&
            known.insert(guessKey(given.classes[at])).second)
            classes.push_back(given.classes[at]);
    }
    traitsOf(task).checkRoomForClasses(classes.size(), "Check which column holds the guesses.");
}

void checkGuesses(std::span<const GivenGuess> guesses, const LoopState& state, const QString& path,
                  std::vector<std::string>& warnings)
{
    if (traitsOf(state.settings.task).hasClasses && state.log.labels().classes().empty())
        return;
    GuessReader read(state.log.labels(), state.settings.task);
    std::size_t sound = 0;
    std::size_t odd = 0;
    std::string example;
    for (const GivenGuess& guess : guesses) {
        if (read(guess.answer))
            ++sound;
        else if (!isMissing(guess.answer) && odd++ == 0)
            example = guess.answer;
    }
    const std::string_view kind =
        traitsOf(state.settings.task).hasClasses ? "class of this project" : "number";
    if (odd > sound)
        throw Error("Most of the guesses in {}, such as \"{}\", are no {}. Spell them as the labels are "
                    "spelled, or choose another column.",
                    path.toStdString(), example, kind);
    if (odd > 0)
        warnings.push_back(fmt::format("Guesses that are no {}, such as \"{}\", and so count as none: {}.",
                                       kind, example, odd));
}

} // namespace plateau
