#include "app/cli/Help.h"
#include "app/cli/Terminal.h"
#include "core/io/system/System.h"
#include "core/project/file/Database.h"

#include <QCoreApplication>
#include <QJsonObject>

#include <algorithm>
#include <csignal>

namespace plateau::cli {
namespace {

/// Takes the command's name out of `words`. Only flags can stand before it.
std::optional<Command> takeCommand(QStringList& words)
{
    const auto word = std::ranges::find_if(words, [](const QString& each) { return !each.startsWith('-'); });
    if (word == words.end())
        return std::nullopt;
    const std::string name = word->toStdString();
    if (name == "help") {
        *word = "--help";
        return takeCommand(words);
    }
    words.erase(word);
    std::string names;
    for (const Command& command : commands()) {
        if (command.name == name)
            return command;
        names += (names.empty() ? "" : ", ") + command.name;
    }
    throw UsageError("There is no command \"{}\". The commands are {}.", name, names);
}

void dispatch(const std::optional<Command>& command, const QStringList& words)
{
    std::vector<OptionGroup> groups = command ? command->options : std::vector<OptionGroup>();
    groups.push_back(generalOptions());
    groups.back().options.push_back({"-h", "", ""});
    const Arguments arguments(words, groups);

    if (arguments.has("--help") || arguments.has("-h")) {
        command ? printHelp(*command) : printOverview();
    } else if (arguments.has("--version")) {
        printResult(arguments, QJsonObject{{"version", PLATEAU_VERSION}}, "plateau-cli " PLATEAU_VERSION);
    } else if (command) {
        checkOperands(*command, arguments.operands());
        command->run(arguments);
    } else {
        throw UsageError("Give a command, such as: plateau-cli inspect DATA");
    }
}

int exitStatusOf(QStringList words)
{
    std::optional<Command> command;
    try {
        command = takeCommand(words);
        dispatch(command, words);
        flushOutput();
        return 0;
    } catch (const UsageError& error) {
        printMessage(fmt::format("plateau-cli: {}\nSee plateau-cli {}--help.", error.what(),
                                 command ? command->name + " " : ""));
        return 2;
    } catch (const Error& error) {
        printMessage("plateau-cli: " + withFlag(error.what(), error.remedy));
    } catch (const Cancelled& cancelled) {
        printMessage(cancelled.what());
        // Ending by the signal tells a calling script to stop too.
        std::raise(SIGINT);
    } catch (const std::bad_alloc&) {
        printMessage("plateau-cli: There is not enough memory. Close other programs, or use fewer items.");
    } catch (const std::exception& error) {
        printMessage(fmt::format("plateau-cli: {}", error.what()));
    }
    return 1;
}

} // namespace
} // namespace plateau::cli

int main(int argc, char** argv)
{
    plateau::prepareProcess();
    plateau::keepFreedMemory();
    plateau::Database::patience = std::chrono::seconds(10);
    const QCoreApplication application(argc, argv);
    return plateau::cli::exitStatusOf(QCoreApplication::arguments().mid(1));
}
