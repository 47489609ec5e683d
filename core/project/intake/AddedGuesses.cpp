#include "core/project/intake/AddedGuesses.h"

#include "core/data/Cells.h"
#include "core/io/Warnings.h"
#include "core/io/table/Layouts.h"
#include "core/loop/Guessing.h"

#include <algorithm>
#include <unordered_map>

namespace plateau {
namespace {

/// The items by their cell in `column`; nothing if two that are no duplicates have the same.
std::optional<std::unordered_multimap<std::string_view, ItemId>>
itemsById(const Table& items, const Labels& labels, std::size_t column)
{
    const std::vector<ItemId>& originals = labels.items().originals;
    std::unordered_multimap<std::string_view, ItemId> byId;
    for (ItemId item = 0; item < ItemId(items.rowCount()); ++item) {
        const std::string_view id = trimmed(items.cell(item, column));
        if (id.empty() || !labels.isPresent(item))
            continue;
        if (const auto same = byId.find(id); same != byId.end() && originals[same->second] != originals[item])
            return std::nullopt;
        byId.emplace(id, item);
    }
    return byId;
}

} // namespace

bool holdsOnlyGuesses(const Source& source, std::span<const Column> columns)
{
    return !columnsWith(source.table.columns, Role::Guess).empty() && source.table.embeddings.width == 0 &&
           std::ranges::none_of(columns, [&](const Column& column) {
               return isFeature(column.role) && columnNamed(source.table.columns, column.name);
           });
}

std::vector<ItemGuess> guessesById(const Source& source, const Table& items, const Labels& labels,
                                   std::vector<std::string>& warnings)
{
    const std::string path = source.path.toStdString();
    const std::vector<GivenGuess> given = givenGuesses(source.table);
    for (const std::size_t column : columnsWith(items.columns, Role::Ignored)) {
        const std::optional<std::size_t> own = columnNamed(source.table.columns, items.columns[column].name);
        const auto byId = own ? itemsById(items, labels, column) : std::nullopt;
        if (!byId)
            continue;
        std::vector<ItemGuess> guesses;
        std::vector<std::string> unknown;
        std::unordered_map<std::string_view, std::size_t> rows;
        for (std::size_t row = 0; row < given.size(); ++row) {
            if (given[row].answer.empty())
                continue;
            const std::string_view id = trimmed(source.table.cell(row, *own));
            const auto [first, last] = byId->equal_range(id);
            if (first == last)
                unknown.emplace_back(id);
            else if (given[rows.try_emplace(id, row).first->second].answer != given[row].answer)
                throw Error("{} has two different guesses for the id {}. Keep one of them.", path,
                            excerpt(id));
            for (auto entry = first; entry != last && rows[id] == row; ++entry)
                guesses.emplace_back(entry->second, given[row]);
        }
        if (guesses.empty() && !unknown.empty())
            throw Error(
                "No id in {}, such as {}, is that of an item. Write them as in the project's column {}.",
                path, excerpt(unknown.front()), excerpt(items.columns[column].name));
        if (!unknown.empty())
            warnings.push_back(
                fmt::format("Guesses that are left out, as no item has their id, such as {}: {}.",
                            excerpt(unknown.front()), unknown.size()));
        return guesses;
    }
    throw Error(
        "{} does not say which items its guesses are for. Give it a column of ids that the project has "
        "too, or else all the columns of the project's data.",
        path);
}

std::vector<ItemGuess> guessesByRow(std::span<const GivenGuess> guesses, std::span<const ItemId> items,
                                    ItemId firstNew)
{
    std::vector<ItemGuess> placed;
    for (std::size_t row = 0; row < guesses.size(); ++row) {
        const ItemId item = items[row] < 0 ? firstNew++ : items[row];
        if (!guesses[row].answer.empty())
            placed.emplace_back(item, guesses[row]);
    }
    return placed;
}

void keepNewGuesses(std::vector<ItemGuess>& guesses, const LoopState& state)
{
    GuessReader read(state.log.labels(), state.settings.task);
    std::erase_if(guesses, [&](const ItemGuess& each) {
        if (!state.guesses || std::size_t(each.first) >= state.guesses->items.size())
            return false;
        const GivenGuess& old = state.guesses->items[each.first];
        const GivenGuess& now = each.second;
        return (old.answer == now.answer || (read(now.answer) && read(old.answer) == read(now.answer))) &&
               (!now.confidence || old.confidence == now.confidence);
    });
}

} // namespace plateau
