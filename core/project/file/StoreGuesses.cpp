#include "core/project/file/Store.h"
#include "core/task/TaskTraits.h"

namespace plateau {

void writeGuesses(Database& database, std::span<const ItemGuess> guesses)
{
    Statement put(database, "INSERT OR REPLACE INTO guesses VALUES (?, ?, CASE WHEN ? THEN ? END)");
    for (const auto& [item, guess] : guesses)
        put.run(item, guess.answer, guess.confidence.has_value(), guess.confidence.value_or(0));
}

void writeGuessesOf(Database& database, const Table& rows, std::optional<ItemId> first)
{
    std::vector<GivenGuess> given = givenGuesses(rows);
    std::vector<ItemGuess> guesses;
    for (std::size_t row = 0; row < given.size(); ++row) {
        if (!given[row].answer.empty())
            guesses.emplace_back(first ? *first + ItemId(row) : testRowId(row), std::move(given[row]));
    }
    writeGuesses(database, guesses);
}

std::shared_ptr<const Guesses> readGuesses(const Database& database, std::size_t itemCount)
{
    // A watcher does not migrate the file.
    if (database.integer("SELECT count(*) FROM sqlite_schema WHERE name = 'guesses'") == 0 ||
        database.integer("SELECT EXISTS (SELECT 1 FROM guesses WHERE item >= 0 AND answer <> '')") == 0)
        return nullptr;
    auto guesses = std::make_shared<Guesses>();
    guesses->items.resize(itemCount);
    guesses->checks.resize(std::size_t(database.integer("SELECT count(*) FROM test_items")));
    for (Statement query(database, "SELECT item, answer, confidence IS NOT NULL, confidence FROM guesses");
         query.next();) {
        const std::int64_t item = query.integer(0);
        std::vector<GivenGuess>& list = item < 0 ? guesses->checks : guesses->items;
        if (const auto row = std::size_t(item < 0 ? -1 - item : item); row < list.size())
            list[row] = {std::string(query.bytes(1)),
                         query.integer(2) != 0 ? std::optional(float(query.real(3))) : std::nullopt};
    }
    return guesses;
}

} // namespace plateau
