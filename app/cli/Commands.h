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
std::vector<Command> intakeCommands();
std::vector<Command> labelCommands();
std::vector<Command> markCommands();
std::vector<Command> stageCommands();
Command classCommand();
std::vector<Command> reviewCommands();
std::vector<Command> teamCommands();
std::vector<Command> repairCommands();
Command settingsCommand();
Command statusCommand();
std::vector<Command> resultsCommands();
std::vector<Command> exportCommands();
std::vector<Command> encoderCommands();
Command guessCommand();
Command streamCommand();
Command simulateCommand();
Command experimentCommand();

} // namespace plateau::cli
