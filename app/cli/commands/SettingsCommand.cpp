#include "app/cli/Commands.h"
#include "app/cli/Editing.h"
#include "app/cli/LearningOptions.h"
#include "app/cli/ProgressLine.h"
#include "app/cli/Terminal.h"
#include "core/project/Learner.h"
#include "core/project/intake/Encoding.h"

namespace plateau::cli {
namespace {

void runSettings(const Arguments& arguments)
{
    const auto project = openForEditingIf(arguments.optionCount() > (arguments.json() ? 1U : 0U), arguments);
    if (arguments.has("--embeddings") && arguments.has("--encoder"))
        throw UsageError("Give --encoder or --embeddings, not both.");
    Settings settings = project->settings();
    if (const auto task = arguments.value("--task")) {
        if (!findTask(task->text))
            task->refuse("multilabel");
        settings = findTask(task->text) == &project->task() ? settings
                                                            : withTask(settings, findTask(task->text)->task);
    }
    settings = changedSettings(arguments, settings);
    if (arguments.has("--encoder"))
        prepareChosenEncoder(settings, sampleRows(project->snapshot()));
    // The rounds that are due cannot be run once the features have changed.
    if (arguments.has("--encoder") || arguments.has("--embeddings"))
        Learner().catchUp(*project, ProgressLine().progress());
    if (const auto file = arguments.value("--embeddings")) {
        const OwnEmbeddings own =
            prepareEmbeddings(project->snapshot(), file->text == "none" ? QString() : file->path(),
                              arguments.valueOr("--test-embeddings").path(), ProgressLine().progress());
        project->useEmbeddings(own, ProgressLine().progress());
        settings.encoder = builtInEncoder;
    }
    if (settings != project->settings())
        project->setSettings(settings);
    if (arguments.has("--encoder"))
        finishVectors(*project, ProgressLine().progress());

    const QJsonObject json = settingsJson(settings);
    TextRows rows;
    for (const QString& key : json.keys())
        rows.push_back({QString(key).replace('_', '-').toStdString(), settingText(json[key])});
    printResult(arguments, json, rows, {});
}

} // namespace

Command settingsCommand()
{
    OptionGroup own = editingOptions();
    own.options.push_back(
        {"--task", "multilabel", "Let an item have several classes from now on. There is no way back."});
    own.options.push_back({"--embeddings", "FILE.npy",
                           "Learn from these vectors, a row an item; with none, from the columns again."});
    own.options.push_back(
        {"--test-embeddings", "FILE.npy", "Those of the test file's labeled rows, if the project has one."});
    return {"settings",
            {"PROJECT"},
            "Show or change how a project learns.",
            "What is not named stays as it is, and every label is kept.",
            {own, learningOptions()},
            runSettings};
}

} // namespace plateau::cli
