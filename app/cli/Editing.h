#pragma once

#include "app/cli/Arguments.h"
#include "core/project/Project.h"

namespace plateau::cli {

/// The options of every command that adds to a project's log.
[[nodiscard]] OptionGroup editingOptions();

/// Opens the project that `operand` names, and applies those options.
[[nodiscard]] std::unique_ptr<Project> openForEditing(const Arguments& arguments, std::size_t operand = 0);

/// The item that `text` counts from 1.
/// @throws UsageError if it is no number; Error if the project has no such item.
[[nodiscard]] ItemId itemNamed(const Project& project, const std::string& text);

/// @throws Error, which lists the classes, if there is none of that name.
[[nodiscard]] ClassId classNamed(const Project& project, std::string_view name);

/// Calls `mark` for each ITEM of "PROJECT ITEM...", once all are known to be good, and says that it is
/// `done`.
void markItems(const Arguments& arguments, void (Project::*mark)(ItemId), std::string_view done);

/// Says which action of the log was undone or redone.
void reportAction(const Arguments& arguments, std::string_view done, const Event& action);

} // namespace plateau::cli
