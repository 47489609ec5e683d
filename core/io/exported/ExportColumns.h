#pragma once

#include <array>
#include <string_view>

// The columns with which an export says what its label column cannot. If the data has a column of such a
// name, the export's is numbered, as in labeled_by_2.
namespace plateau {

/// Where each label came from: one of the three words below.
inline constexpr std::string_view labeledByColumnName = "labeled_by";
inline constexpr std::string_view byPerson = "person";
inline constexpr std::string_view byDuplicate = "duplicate";
inline constexpr std::string_view byModel = "model";

/// Where an item may have several classes: "yes" if it has a label, as an empty cell may mean "none of
/// these".
inline constexpr std::string_view answeredColumnName = "answered";
/// There too: the classes that a label neither gives nor rules out.
inline constexpr std::string_view unknownColumnName = "unknown_classes";
/// There too: begins the name of the 0/1 column for a class.
inline constexpr std::string_view classColumnPrefix = "label_";

/// In a systematic review: how far each record has come, why it was excluded, what each screener made of its
/// full text, and the link to that.
inline constexpr auto stageColumnNames = std::to_array<std::string_view>(
    {"review_stage", "exclusion_reason", "full_text_decisions", "full_text_link"});

/// Another model's guess for each item, beside the predictions.
inline constexpr std::string_view guessColumnName = "guessed_label";

/// Begins the name of the column that has one annotator's own decisions.
inline constexpr std::string_view decisionColumnPrefix = "decision_by_";

/// The data's own cells of the label column, where the project did not take them as labels.
inline constexpr std::string_view originalColumnName = "original_label";
/// Names the label column, where its own name does not show that it is one.
inline constexpr std::string_view labelPointerName = "label_column";
/// Where the paths of pictures start, as seen from the export.
inline constexpr std::string_view imageFolderColumnName = "path_to_pictures";

} // namespace plateau
