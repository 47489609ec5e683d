#include "app/cli/Commands.h"
#include "app/cli/Editing.h"
#include "app/cli/LearningOptions.h"
#include "app/cli/Terminal.h"

namespace plateau::cli {
namespace {

void runSettings(const Arguments& arguments)
{
    const auto project = openForEditing(arguments);
    const Settings settings = changedSettings(arguments, project->settings());
    if (settings != project->settings())
        project->setSettings(settings);
    const QJsonObject json = settingsJson(settings);
    if (arguments.json()) {
        printJson(json);
        return;
    }
    TextRows rows;
    for (const QString& key : json.keys())
        rows.push_back({QString(key).replace('_', '-').toStdString(), settingText(json[key])});
    printTable(rows);
}

} // namespace

Command settingsCommand()
{
    return {"settings",
            {"PROJECT"},
            "Show or change how a project learns.",
            "What is not named stays as it is, and every label is kept.",
            {editingOptions(), learningOptions()},
            runSettings};
}

} // namespace plateau::cli
