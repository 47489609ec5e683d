#pragma once

#include "app/cli/Arguments.h"
#include "core/project/Project.h"

namespace plateau::cli {

/// The options of every command that adds to a project's log.
[[nodiscard]] OptionGroup editingOptions();

/// Opens the project that `operand` names, and applies those options.
[[nodiscard]] std::unique_ptr<Project> openForEditing(const Arguments& arguments, std::size_t operand = 0);
/// The same for a command that changes the project only in some of its forms, and otherwise takes no lock.
[[nodiscard]] std::unique_ptr<Project> openForEditingIf(bool edits, const Arguments& arguments,
                                                        std::size_t operand = 0);

/// Says which claim an action takes away, and what regaining it will take. Both functions above see to that,
/// except after answers for single items.
void warnOfLoss(const ClaimLoss& loss);

/// The item that `text` counts from 1.
/// @throws UsageError if it is no number; Error if the project has no such item.
[[nodiscard]] ItemId itemNamed(const Project& project, const std::string& text);

/// @throws Error, which lists the classes, if there is none of that name.
[[nodiscard]] ClassId classNamed(const Project& project, std::string_view name);

/// A class's id, or a number. @throws Error if `text` is neither.
[[nodiscard]] Label labelNamed(const Project& project, std::string_view text);

/// Calls `mark` for each ITEM of "PROJECT ITEM...", as one action, and says that it is `done`.
void markItems(const Arguments& arguments, const std::function<void(Project&, ItemId)>& mark,
               std::string_view done);

/// Does the work that is due. An encoding that was cut short is finished first if the encoder is here; if it
/// is not, that is said, and the project goes on as it is.
void catchUp(Project& project);

} // namespace plateau::cli
