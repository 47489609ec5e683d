#include "app/cli/Commands.h"
#include "app/cli/Editing.h"
#include "app/cli/ProgressLine.h"
#include "core/io/system/System.h"
#include "core/project/chat/ChatPrompt.h"
#include "core/wording/ChatText.h"

#include <QJsonArray>
#include <QJsonObject>

#include <cstdio>
#include <iostream>

namespace plateau::cli {
namespace {

ChatService serviceNamed(const Arguments& arguments)
{
    if (!arguments.has("--endpoint") || !arguments.has("--llm"))
        throw UsageError(
            "guess needs --endpoint with the service's address, and --llm with the model's name.");
    ChatService service = asUsage([&] {
        return chatService(QString::fromStdString(arguments.valueOr("--endpoint").text),
                           QString::fromStdString(arguments.valueOr("--llm").text));
    });
    if (const std::optional<Value> parallel = arguments.value("--parallel"))
        service.parallel = int(parallel->whole(1, 64));
    return service;
}

/// A script has agreed by naming the address. A person at a terminal is asked.
void agreeToSend(const Arguments& arguments, const QString& what)
{
    printMessage(what.toStdString());
    if (arguments.has("--yes") || !isTerminal(stdin))
        return;
    std::fputs("Send it? [y/N] ", stderr);
    std::string answer;
    std::getline(std::cin, answer);
    if (!QStringList{"y", "yes"}.contains(QString::fromStdString(answer).trimmed(), Qt::CaseInsensitive))
        throw Error("Nothing was sent.");
}

void printGuessPlan(const Arguments& arguments, const GuessPlan& plan, const ChatService* service)
{
    if (arguments.json())
        return printJson(QJsonObject{{"items", qint64(plan.items.size())},
                                     {"columns", QJsonArray::fromStringList(plan.prompt->columnNames())},
                                     {"tokens", qint64(plan.items.size() * plan.tokensEach)},
                                     {"prompt", plan.transcript}});
    for (const QString& line : plan.transcript.split('\n'))
        printLine(line.toStdString());
    printLine();
    printLine("Nothing was sent. " + sendingText(plan, plan.items.size(), service).toStdString());
}

void printGuessTrial(const Arguments& arguments, const GuessTrial& trial)
{
    QJsonArray misses;
    TextRows rows{{"Item", "Your label", "Its answer"}};
    for (const GuessTrial::Miss& miss : trial.misses) {
        misses.append(QJsonObject{{"item", miss.item + 1}, {"label", miss.label}, {"answer", miss.answer}});
        rows.push_back({std::to_string(miss.item + 1), miss.label.toStdString(), miss.answer.toStdString()});
    }
    printResult(arguments,
                QJsonObject{{"tried", qint64(trial.tried)},
                            {"agreed", qint64(trial.agreed)},
                            {"failed", qint64(trial.failed)},
                            {"mean_error", trial.meanError ? QJsonValue(*trial.meanError) : QJsonValue()},
                            {"misses", misses}},
                trialText(trial).toStdString());
    if (!arguments.json() && !misses.isEmpty())
        printTable(rows);
}

void runGuess(const Arguments& arguments)
{
    const bool isDry = arguments.has("--dry-run");
    const bool isTrial = arguments.has("--try");
    const std::optional<ChatService> service =
        isDry && !arguments.has("--endpoint") ? std::nullopt : std::optional(serviceNamed(arguments));
    GuessChoice choice{.again = arguments.has("--again")};
    if (const std::optional<Value> limit = arguments.value("--limit"))
        choice.limit = limit->whole();
    const auto project = openForEditingIf(!isDry && !isTrial, arguments);
    GuessPlan plan = planGuesses(project->snapshot(), choice);
    if (isDry)
        return printGuessPlan(arguments, plan, service ? &*service : nullptr);
    plan.trialItems.resize(std::min(plan.trialItems.size(), choice.limit));
    if (const std::size_t count = (isTrial ? plan.trialItems : plan.items).size(); count > 0)
        agreeToSend(arguments, sendingText(plan, count, &*service));
    if (isTrial) {
        const GuessTrial trial = tryGuesses(project->snapshot(), plan, *service, ProgressLine().progress());
        return printGuessTrial(arguments, trial);
    }
    const GuessTally tally = guessAndStore(*project, plan, *service, ProgressLine().progress());
    printResult(
        arguments,
        QJsonObject{{"guessed", qint64(tally.guessed)},
                    {"failed", qint64(tally.failed)},
                    {"left", qint64(tally.left)},
                    {"first_failure", tally.failed > 0 ? QJsonValue(tally.firstFailure) : QJsonValue()}},
        tallyText(tally).toStdString());
}

} // namespace

Command guessCommand()
{
    return {
        "guess",
        {"PROJECT"},
        "Ask a chat model about the items that have no guess yet.",
        "It sends the items to any service that speaks the OpenAI-compatible protocol. The key, if one is "
        "needed, is PLATEAU_LLM_KEY. Each answer is saved as it comes, so a run that was cut short goes on "
        "where it stopped. Once every item has been asked about, a further run repeats those that failed.",
        {{"Options",
          {{"--endpoint", "URL", "The address before /chat/completions, such as http://localhost:11434/v1."},
           {"--llm", "NAME", "The model, as the service lists it."},
           {"--limit", "N", "Ask about at most N items."},
           {"--dry-run", "", "Show the prompt, the columns and the tokens, and send nothing."},
           {"--try", "", "Compare its answers with up to 20 of your labels, and save nothing."},
           {"--again", "", "Forget the earlier guesses, and ask about every item."},
           {"--parallel", "N", "The most requests at a time (default: 4)."},
           {"--yes", "", "At a terminal, do not ask before sending."}}}},
        runGuess};
}

} // namespace plateau::cli
