#include "app/cli/Help.h"

#include "app/cli/Terminal.h"
#include "core/io/Formats.h"
#include "core/loop/Catalog.h"

#include <algorithm>
#include <utility>

namespace plateau::cli {
namespace {

constexpr std::size_t helpWidth = 80;
constexpr std::size_t helpIndent = 26;

/// Prints `term`, and `text` wrapped in a column that starts at `indent`.
void printEntry(std::string term, const std::string& text, std::size_t indent = helpIndent)
{
    if (!term.empty() && displayWidth(term) >= indent)
        printLine(std::exchange(term, {}));
    for (const QString& paragraph : QString::fromStdString(text).split('\n')) {
        std::string line;
        const auto finishLine = [&] {
            printLine(term + std::string(indent - displayWidth(term), ' ') + line);
            term.clear();
            line.clear();
        };
        for (const QString& word : paragraph.split(' ')) {
            if (!line.empty() && indent + displayWidth(line) + std::size_t(word.size()) >= helpWidth)
                finishLine();
            line += (line.empty() ? "" : " ") + word.toStdString();
        }
        finishLine();
    }
}

void printHeading(const std::string& title)
{
    printLine();
    printLine(title + ":");
}

void printOptions(const OptionGroup& group)
{
    printHeading(group.title);
    for (const Option& option : group.options)
        printEntry(fmt::format("  {} {}", option.name, option.value), option.help);
}

void printMethods(const std::string& title, const std::vector<Method>& methods)
{
    printHeading(title);
    for (const Method& method : methods)
        printEntry(fmt::format("  {}", method.name), fmt::format("{}. {}", method.title, method.description),
                   12);
}

void printAlgorithms()
{
    printMethods("Models (--model)", modelCatalog());
    printMethods("Samplers (--sampler)", samplerCatalog());
    printMethods("Stopping rules (--stop)", ruleCatalog());
}

bool takesAlgorithms(const OptionGroup& group)
{
    return std::ranges::find(group.options, "--model", &Option::name) != group.options.end();
}

} // namespace

OptionGroup generalOptions()
{
    return {"General options",
            {{"--json", "", "Print one JSON document in place of text."},
             {"--help", "", "Show help; so does -h."},
             {"--version", "", "Show the version."}}};
}

void printOverview()
{
    printLine("Usage: plateau-cli COMMAND [ARGUMENTS] [OPTIONS]");
    printLine();
    printLine("Label the items that matter, and know when to stop.");
    printHeading("Commands");
    for (const Command& command : commands())
        printEntry("  " + command.name, command.summary, 12);
    printOptions(generalOptions());
    printAlgorithms();
    printHeading("Formats");
    printEntry("  read", formatNames(Access::Read), 12);
    printEntry("  written", formatNames(Access::Write), 12);
    printLine();
    printLine("An ITEM is a position in import order, from 1.");
    printLine("Exit status: 0 done, 1 failed, 2 wrong call.");
    printLine("plateau-cli COMMAND --help explains a command.");
}

void printHelp(const Command& command)
{
    std::string_view lead = "Usage:";
    for (const std::string& form : command.forms)
        printLine(
            fmt::format("{} plateau-cli {} {} [OPTIONS]", std::exchange(lead, "   or:"), command.name, form));
    printLine();
    printEntry({}, command.details.empty() ? command.summary : command.summary + " " + command.details, 0);
    for (const OptionGroup& group : command.options)
        printOptions(group);
    printOptions(generalOptions());
    if (std::ranges::any_of(command.options, takesAlgorithms))
        printAlgorithms();
}

} // namespace plateau::cli
