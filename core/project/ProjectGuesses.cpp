#include "core/labels/AcceptedGuess.h"
#include "core/loop/Measuring.h"
#include "core/project/Project.h"
#include "core/project/file/ProjectFile.h"
#include "core/project/file/Store.h"

#include <algorithm>

namespace plateau {

void Project::storeGuesses(std::span<const ItemGuess> guesses, bool replacesAll)
{
    for (const auto& [item, guess] : guesses) {
        if (item < -std::ssize(m_now.testLabels) || item >= ItemId(labels().items().count()))
            throw Error("There is no item {}.", std::int64_t(item) + 1);
    }
    write([&] {
        if (replacesAll)
            m_database->execute("DELETE FROM guesses");
        writeGuesses(*m_database, guesses);
        if (std::ranges::any_of(guesses, [](const ItemGuess& each) { return !each.second.answer.empty(); }))
            writeMeta(*m_database, "guesses_unused", std::string_view("yes"));
    });
}

void Project::useGuesses()
{
    std::shared_ptr<const Guesses> guesses = readGuesses(*m_database, labels().items().count());
    write([&] {
        m_database->execute("DELETE FROM meta WHERE key = 'guesses_unused'");
        switchFeatures(log().encoder());
        guardClaim(log().revision() - 1, settings());
    });
    m_now.guesses = std::move(guesses);
}

void Project::acceptGuess(ItemId item)
{
    checkItem(item);
    const std::optional<Label> guess = guessToShow(m_now, item);
    if (!guess)
        throw Error("Item {} has no guess that may be shown. Give it a label of your own.", item + 1);
    record(asAcceptedGuess(labelEvent(m_now, item, *guess)));
}

} // namespace plateau
