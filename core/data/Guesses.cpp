#include "core/data/Guesses.h"

#include "core/data/Cells.h"

#include <algorithm>

namespace plateau {

std::vector<GivenGuess> givenGuesses(const Table& table)
{
    const std::vector<std::size_t> answers = columnsWith(table.columns, Role::Guess);
    const std::vector<std::size_t> confidences = columnsWith(table.columns, Role::Confidence);
    std::vector<GivenGuess> guesses(answers.empty() ? 0 : table.rowCount());
    for (std::size_t row = 0; row < guesses.size(); ++row) {
        guesses[row].answer = trimmed(table.cell(row, answers.front()));
        if (confidences.empty())
            continue;
        const std::string_view cell = table.cell(row, confidences.front());
        if (const std::optional<double> number =
                parseNumber(cell, table.columns[confidences.front()].decimalComma))
            guesses[row].confidence = float(*number);
    }
    if (std::ranges::all_of(guesses, [](const GivenGuess& guess) { return guess.answer.empty(); }))
        guesses.clear();
    return guesses;
}

} // namespace plateau
