#pragma once

#include "core/loop/Guessing.h"
#include "core/project/Snapshot.h"

#include <QJsonArray>

namespace plateau {

class Database;

/// What a chat model is told: the task, the guidelines, the classes with their definitions, and a few labeled
/// items as examples, of which none measures anything. An item is a JSON object in a message of its own, so
/// that nothing in it can pass for a part of the instructions.
class ChatPrompt
{
public:
    /// @throws Error if the project has no column that can be sent, or too few classes.
    ChatPrompt(const Snapshot& snapshot, const Database& file);

    /// The names of the columns that are sent: those that the model learns from, but for pictures and
    /// vectors.
    [[nodiscard]] QStringList columnNames() const;
    /// An item as it is sent. `packed` is its row of cells.
    [[nodiscard]] QString itemText(std::string_view packed) const;

    [[nodiscard]] std::size_t exampleCount() const { return m_examples.size(); }
    [[nodiscard]] bool hasExample(const QString& itemText) const;
    /// An item is never its own example: its guess would be right for nothing.
    [[nodiscard]] QJsonArray messages(const QString& itemText) const;
    /// The same for people to read.
    [[nodiscard]] QString transcript(const QString& itemText) const;

private:
    struct Example
    {
        QString item;
        QString answer;
    };

    std::vector<std::pair<std::size_t, QString>> m_columns; ///< Positions and names.
    QString m_instructions;
    std::vector<Example> m_examples;
};

/// A label as it is stored among the guesses, and as the examples give it.
[[nodiscard]] std::string guessText(const Snapshot& snapshot, const Label& label);

/// The label that a reply is, apart from thinking aloud, quotes and emphasis. A reply that only mentions a
/// class is none.
[[nodiscard]] std::optional<Label> labelInReply(const QString& reply, GuessReader& read);

} // namespace plateau
