#include "app/cli/Commands.h"
#include "app/cli/Editing.h"
#include "app/cli/LearningOptions.h"
#include "app/cli/Terminal.h"

#include <QJsonArray>
#include <QJsonObject>
#include <QVariant>

namespace plateau::cli {
namespace {

QJsonObject learningJson(const Settings& settings)
{
    const auto orAuto = [](std::optional<double> number) {
        return number ? QJsonValue(*number) : QJsonValue("auto");
    };
    const bool numbers = settings.task == Task::Regress;
    return {{"task", numbers ? "regress" : "classify"},
            {"model", jsonText(settings.model)},
            {"kernel", numbers ? QString("rbf") : jsonText(settings.kernel)},
            {"kernel_form", settings.preimage ? "preimage" : "nystrom"},
            {"kernel_width", orAuto(settings.kernelWidth)},
            {"degree", qint64(settings.degree)},
            {"sampler", jsonText(settings.sampler)},
            {"stop", jsonTexts(settings.rules)},
            {"combine", settings.allRules ? "all" : "any"},
            {"tolerance", numbers ? orAuto(settings.errorTolerance) : QJsonValue(settings.tolerance)},
            {"budget", qint64(settings.budget)},
            {"eta", orAuto(settings.eta)},
            {"c", orAuto(settings.c)},
            {"batch", qint64(settings.batch)},
            {"seed", QString::number(settings.seed)}};
}

void runSettings(const Arguments& arguments)
{
    const auto project = openForEditing(arguments);
    const Settings settings = changedSettings(arguments, project->settings());
    if (settings != project->settings())
        project->setSettings(settings);
    const QJsonObject json = learningJson(settings);
    if (arguments.json()) {
        printJson(json);
        return;
    }
    TextRows rows;
    for (const QString& key : json.keys()) {
        const QVariant value = json[key].toVariant();
        const QString text = json[key].isArray() ? value.toStringList().join(',') : value.toString();
        rows.push_back({QString(key).replace('_', '-').toStdString(), text.toStdString()});
    }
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
