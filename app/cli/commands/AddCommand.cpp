#include "app/cli/Commands.h"
#include "app/cli/Editing.h"
#include "app/cli/ProgressLine.h"
#include "app/cli/ReadingOptions.h"
#include "app/cli/Terminal.h"
#include "core/project/intake/Addition.h"

#include <QJsonObject>

namespace plateau::cli {
namespace {

void runAdd(const Arguments& arguments)
{
    const auto project = openForEditing(arguments);
    std::vector<std::string> classes;
    for (const LabelClass& each : project->labels().classes())
        classes.push_back(each.name);
    const Source source =
        readData(arguments.path(1), arguments, "--embeddings", project->settings().task, classes);
    const std::size_t first = project->labels().items().count() + 1;
    const Addition addition = prepareAddition(project->snapshot(), source, !arguments.has("--hide-labels"),
                                              ProgressLine().progress());
    project->addData(addition, ProgressLine().progress());
    printWarnings(addition.warnings);

    if (arguments.json()) {
        std::vector<std::string> warnings = warningTexts(source.path.toStdString(), source.warnings);
        warnings.insert(warnings.end(), addition.warnings.begin(), addition.warnings.end());
        printJson(QJsonObject{{"added", qint64(addition.items)},
                              {"known", qint64(addition.known)},
                              {"updated", qint64(addition.updates.size())},
                              {"first", qint64(first)},
                              {"duplicates", qint64(addition.duplicates)},
                              {"labeled", qint64(addition.labeled)},
                              {"reserved", qint64(addition.reserved)},
                              {"items", qint64(project->labels().presentCount())},
                              {"new_classes", jsonTexts(addition.newClasses)},
                              {"warnings", jsonTexts(warnings)}});
        return;
    }
    if (addition.known > 0)
        printLine(fmt::format("The project already has {}. Updated {}.", counted(addition.known, "row"),
                              counted(addition.updates.size(), "label")));
    if (addition.items > 0)
        printLine(fmt::format("Added {}, numbered from {}: {} labeled, {}.", counted(addition.items, "item"),
                              first, addition.labeled, counted(addition.duplicates, "duplicate")));
    for (const std::string& name : addition.newClasses)
        printLine(fmt::format("Added the class \"{}\".", name));
}

} // namespace

Command addCommand()
{
    OptionGroup own = editingOptions();
    own.options.push_back({"--hide-labels", "", "Leave out the labels in DATA."});
    return {"add",
            {"PROJECT DATA"},
            "Add more items to a project.",
            "Columns are matched by name. A row that the project has already only brings its label.",
            {own, readingOptions()},
            runAdd};
}

} // namespace plateau::cli
