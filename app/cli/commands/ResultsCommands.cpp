#include "app/cli/Commands.h"
#include "app/cli/Editing.h"
#include "app/cli/ProgressLine.h"
#include "app/cli/Terminal.h"
#include "core/project/Project.h"
#include "core/wording/AgreementText.h"
#include "core/wording/FlowText.h"
#include "core/wording/GuessText.h"
#include "core/wording/MethodsText.h"
#include "core/wording/Readout.h"
#include "core/wording/ResultsText.h"

#include <QCoreApplication>
#include <QProcess>

namespace plateau::cli {
namespace {

/// The charts need the window's libraries, which this program does without.
void drawWithWindow(const QStringList& arguments)
{
    QProcess window;
    window.start(QCoreApplication::applicationDirPath() + "/plateau", arguments);
    if (!window.waitForFinished(-1))
        throw Error("Charts need the program plateau beside plateau-cli. Install it, or build it too.");
    if (window.exitStatus() != QProcess::NormalExit || window.exitCode() != 0)
        throw Error("{}", QString::fromUtf8(window.readAllStandardError())
                              .section("plateau: ", -1)
                              .trimmed()
                              .toStdString());
}

void runReport(const Arguments& arguments)
{
    drawWithWindow({"--report", arguments.path(1), "--", arguments.path(0)});
    printResult(arguments, QJsonObject{{"path", arguments.path(1)}},
                fmt::format("Wrote the report to {}.", arguments.path(1).toStdString()));
}

void printResultsTable(const QList<QStringList>& table, int longestCell = 40)
{
    TextRows rows;
    for (const QStringList& cells : table) {
        rows.emplace_back();
        for (const QString& cell : cells)
            rows.back().push_back(shortened(cell.toStdString(), longestCell));
    }
    printTable(rows, 1);
}

void printResults(const Results& results, const std::optional<Flow>& flow, const Readout& readout,
                  const QString& guesses, const QString& methods)
{
    printLine((readout.advice.headline + ". " + readout.advice.sentence).toStdString());
    if (results.agreement)
        printLine(agreementText(*results.agreement).toStdString());
    if (!guesses.isEmpty())
        printLine(guesses.toStdString());
    printLine();
    if (flow) {
        for (const QString& line : flowLines(flowDiagram(*flow)))
            printLine(line.toStdString());
        printLine();
        printResultsTable(searchesTable(*flow));
        printLine();
    }
    if (!results.isFlow()) {
        printResultsTable(resultsTable(results));
        printLine(resultsNote(results).toStdString());
        printLine();
    }
    if (!results.confused.empty()) {
        printLine(confusedTitle().toStdString());
        printResultsTable(confusedTable(results.confused), 110);
        printLine(confusedNote().toStdString());
        printLine();
    }
    printLine(methods.toStdString());
}

void runResults(const Arguments& arguments)
{
    Project project(arguments.path(0), Opening::Read);
    catchUp(project);
    Learner learner;
    const Snapshot snapshot = project.snapshot();
    const Status status = project.status();
    ResultsChoice choice{.column = arguments.valueOr("--by", "").text};
    for (const Value& group : arguments.values("--compare"))
        choice.compared.push_back(group.text);
    const Results results = chosenResults(snapshot, learner, choice, ProgressLine().progress());

    const QString methods = methodsText(snapshot, status) + groupsMethods(results);
    QJsonObject json = resultsJson(results);
    json["methods"] = methods;
    addGuessJson(json, status);
    const std::optional<Flow> flow = flowOf(snapshot, ProgressLine().progress());
    if (flow)
        json["prisma"] = flowJson(*flow);
    if (arguments.operands().size() < 2)
        return arguments.json() ? printJson(json)
                                : printResults(results, flow, readoutOf(status, snapshot.settings),
                                               guessReport(status), methods);

    const QString path = arguments.path(1);
    if (!writeResultsTable(snapshot, results, path)) {
        QStringList options{"--results", path, "--by", QString::fromStdString(choice.column)};
        for (const std::string& group : choice.compared)
            options << "--compare" << QString::fromStdString(group);
        drawWithWindow(options << "--" << arguments.path(0));
    }
    json["path"] = path;
    printResult(arguments, json, fmt::format("Wrote the results to {}.", path.toStdString()));
}

} // namespace

std::vector<Command> resultsCommands()
{
    return {
        {"results",
         {"PROJECT", "PROJECT OUT"},
         "Give the proportions with their intervals, and a methods paragraph.",
         "OUT is the table as XLSX or CSV, the chart as SVG or PNG, or all of it as PDF or HTML. Under the "
         "goal find, and without --by, SVG, PNG and PDF are the PRISMA 2020 flow diagram, and the table "
         "counts each search.",
         {{"Options",
           {{"--by", "COLUMN", "Give them for each value of that column too."},
            {"--compare", "GROUP", "Name two such values, each with this option, for their difference."}}}},
         runResults},
        {"report",
         {"PROJECT OUT"},
         "Write the report, as PDF or HTML by the extension of OUT.",
         "It has the results, a methods paragraph, the classes, the settings and the curves, and no item's "
         "content.",
         {},
         runReport}};
}

} // namespace plateau::cli
