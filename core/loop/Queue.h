#pragma once

#include "core/labels/Labels.h"
#include "core/loop/Question.h"
#include "core/loop/Settings.h"

#include <optional>
#include <span>

namespace plateau {

/// The next `count` questions, or all that are left, supposing that each gets a label and no round comes.
///
/// One question in five is a check item until `checks` are labeled, and every question until `checksNow`
/// are. The others are the open items of `ranking`; then the rest of the pool in a seeded random order; then
/// the rest of the reserve; then the items that were put off, oldest first. Duplicates are asked once.
///
/// @param shown the question on screen, if any, which comes first.
[[nodiscard]] std::vector<Question> nextQuestions(const Labels& labels, std::span<const Question> ranking,
                                                  const Settings& settings, std::size_t count,
                                                  std::optional<Question> shown = std::nullopt);

/// How many items are still to be asked, now or later. Duplicates count once.
[[nodiscard]] std::size_t distinctLeft(const Labels& labels);

/// How many items from the start of the reserve have had their turn.
[[nodiscard]] std::size_t askedReserve(const Labels& labels);

/// Whether data was added to the project, and that was not undone.
[[nodiscard]] bool hasAddedData(const Labels& labels);

/// How many items from the start of the reserve have check labels that are a fair sample. Added data mixes
/// new items into the reserve, and the labels past the first unasked one would speak for the old data alone.
[[nodiscard]] std::size_t fairReserve(const Labels& labels);

} // namespace plateau
