#pragma once

#include "app/cli/Arguments.h"

namespace plateau::cli {

/// One row of the table that drives both dispatch and help.
struct Command
{
    std::string name;
    /// The ways to call it, such as "PROJECT ITEM CLASS". A word in capitals stands for any operand, one
    /// that ends in "..." for one or more, and any other word for itself.
    std::vector<std::string> forms;
    std::string summary;
    std::string details;
    std::vector<OptionGroup> options;
    /// Called only with operands that fit a form. @throws UsageError, Error, Cancelled.
    void (*run)(const Arguments& arguments) = nullptr;
};

/// Every command, in the order of the help.
[[nodiscard]] std::vector<Command> commands();

/// @throws UsageError unless the operands fit one of the command's forms.
void checkOperands(const Command& command, const std::vector<std::string>& operands);

Command inspectCommand();
Command newCommand();
Command nextCommand();
Command labelCommand();
Command skipCommand();
Command excludeCommand();
Command clearCommand();
Command undoCommand();
Command redoCommand();
Command classCommand();
Command listCommand();
Command searchCommand();
Command similarCommand();
Command mistakesCommand();
Command confirmCommand();
Command explainCommand();
Command noteCommand();
Command flagCommand();
Command guidelinesCommand();
Command addCommand();
Command shareCommand();
Command mergeCommand();
Command conflictsCommand();
Command relinkCommand();
Command rescueCommand();
Command settingsCommand();
Command statusCommand();
Command exportCommand();
Command reportCommand();
Command predictCommand();
Command modelCommand();
Command encoderCommand();
Command embedCommand();
Command simulateCommand();
Command streamCommand();
Command experimentCommand();

} // namespace plateau::cli
