#include "app/cli/Commands.h"

#include <QStringList>

namespace plateau::cli {
namespace {

bool fitsForm(const std::string& form, const std::vector<std::string>& operands)
{
    const QStringList words = QString::fromStdString(form).split(' ');
    const auto count = std::size_t(words.size());
    if (operands.size() < count || (operands.size() > count && !form.ends_with("...")))
        return false;
    for (std::size_t index = 0; index < count; ++index) {
        const QString& word = words[qsizetype(index)];
        if (!word.front().isUpper() && word.toStdString() != operands[index])
            return false;
    }
    return true;
}

} // namespace

std::vector<Command> commands()
{
    const std::vector<std::vector<Command>> groups{
        {inspectCommand()}, intakeCommands(),
        labelCommands(),    markCommands(),
        {classCommand()},   reviewCommands(),
        stageCommands(),    teamCommands(),
        repairCommands(),   {settingsCommand(), statusCommand()},
        resultsCommands(),  exportCommands(),
        encoderCommands(),  {guessCommand(), streamCommand(), simulateCommand(), experimentCommand()}};
    std::vector<Command> all;
    for (const std::vector<Command>& group : groups)
        all.insert(all.end(), group.begin(), group.end());
    return all;
}

void checkOperands(const Command& command, const std::vector<std::string>& operands)
{
    std::string expected;
    for (const std::string& form : command.forms) {
        if (fitsForm(form, operands))
            return;
        expected += (expected.empty() ? "" : ", or ") + form;
    }
    std::string given;
    for (const std::string& operand : operands)
        given += fmt::format(" \"{}\"", operand);
    throw UsageError("{} takes {}, but got{}.", command.name, expected, given.empty() ? " nothing" : given);
}

} // namespace plateau::cli
