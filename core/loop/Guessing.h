#pragma once

#include "core/loop/FeatureSpace.h"
#include "core/loop/LoopState.h"

#include <unordered_map>

// Brings another model's guesses into the loop.
namespace plateau {

/// Reads guesses in today's classes. Spelling counts as little as in a label column, and a space is an
/// underscore or a hyphen.
class GuessReader
{
public:
    GuessReader(const Labels& labels, Task task);

    /// Nothing for an answer that is no class, or no number.
    [[nodiscard]] const std::optional<Label>& operator()(const std::string& answer);

private:
    [[nodiscard]] std::optional<Label> read(const std::string& answer) const;
    [[nodiscard]] std::optional<ClassId> classNamed(const std::string& name) const;

    const Labels& m_labels;
    const TaskTraits& m_task;
    std::unordered_map<std::string, ClassId> m_classes; ///< By guessKey().
    std::unordered_map<std::string, std::optional<Label>> m_known;
};

/// What the spellings of one class share among guesses.
[[nodiscard]] std::string guessKey(std::string_view name);

/// The guess for one item; nothing if it has none.
[[nodiscard]] std::optional<Label> guessOf(const LoopState& state, ItemId item);

/// `rows` with one of `given` for each, or with none if that is empty.
[[nodiscard]] Dataset withGuesses(Dataset rows, std::span<const GivenGuess> given, const LoopState& state);
/// `features` with the state's guesses, if it has any.
[[nodiscard]] std::shared_ptr<const LoopFeatures> withGuesses(std::shared_ptr<const LoopFeatures> features,
                                                              const LoopState& state);

/// As FitRequest::guessPositions.
[[nodiscard]] std::vector<int> guessPositions(const Labels& labels);

/// As RoundRequest::leads: the surest guesses of each class that has no example, and then `others`.
[[nodiscard]] std::vector<std::vector<ItemId>>
leadsByGuess(const Labels& labels, std::span<const Guess> guesses, std::vector<std::vector<ItemId>> others);

/// A model that leans on guesses is weak on rows that have none. This takes the guesses out of a copy of a
/// state, and lets that model's `predictions` stand in for the missing labels, so that a model of the copy
/// learns what the guesses knew.
void replaceGuesses(LoopState& copy, std::span<const Prediction> predictions);

/// The state must have guesses.
[[nodiscard]] GuessScore scoreOfGuesses(const LoopState& state);

} // namespace plateau
