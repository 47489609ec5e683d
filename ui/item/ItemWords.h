#pragma once

#include "core/data/Table.h"
#include "core/labels/Event.h"

#include <QString>

#include <span>
#include <vector>

namespace plateau {

struct Prediction;
class Project;
struct Warning;

/// A label as people read it, in the locale's form but without digit groups.
[[nodiscard]] QString numberText(double number);
/// The class's name or the number. Empty for a class that is gone.
[[nodiscard]] QString labelText(const Project& project, const Label& label);
/// The same, with a number rounded to what the model can tell.
[[nodiscard]] QString predictionText(const Project& project, const Prediction& prediction);
/// What one annotator said of an item in conflict.
[[nodiscard]] QString answerText(const Project& project, const Event& answer);
[[nodiscard]] QString percentText(double share);
/// "87%", or for a number "± 1.2".
[[nodiscard]] QString confidenceText(const Project& project, const Prediction& prediction);
/// Who gave a label: the annotator, or else the data.
[[nodiscard]] QString annotatorText(const Event& event);
/// "1 item", "1,204 items".
[[nodiscard]] QString itemsText(std::size_t count);
/// The first few, with commas.
[[nodiscard]] QString namesText(const std::vector<std::string>& names);
/// Each with its line, if it has one.
[[nodiscard]] std::vector<std::string> warningTexts(const std::vector<Warning>& warnings);
/// What an action of the log did, to follow "Undone:".
[[nodiscard]] QString actionText(std::span<const Event> action);

/// A row's texts, or else its first values, on one line.
[[nodiscard]] QString rowGist(const std::vector<Column>& columns, const std::vector<std::string>& cells,
                              qsizetype cellLength = 160);

/// Whether the model gives this prediction only because it favours a rare class; and the sentence that says
/// so.
[[nodiscard]] bool isForRareClass(const Project& project, const Prediction& prediction);
[[nodiscard]] QString rareClassNote();

} // namespace plateau
