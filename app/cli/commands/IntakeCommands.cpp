#include "app/cli/Commands.h"
#include "app/cli/Editing.h"
#include "app/cli/LearningOptions.h"
#include "app/cli/ProgressLine.h"
#include "app/cli/ReadingOptions.h"
#include "app/cli/Terminal.h"
#include "core/data/References.h"
#include "core/project/NewProject.h"
#include "core/project/Project.h"
#include "core/project/intake/Addition.h"
#include "core/project/intake/Encoding.h"

#include <QJsonObject>
#include <fmt/ranges.h>

#include <algorithm>
#include <iterator>

namespace plateau::cli {

namespace {

std::vector<std::string> classNames(const Project& project)
{
    std::vector<std::string> names;
    for (const LabelClass& each : project.labels().classes())
        names.push_back(each.name);
    return names;
}

void runNew(const Arguments& arguments)
{
    if (arguments.has("--test-embeddings") != (arguments.has("--test") && arguments.has("--embeddings")))
        throw UsageError("Give --test-embeddings when you give both --test and --embeddings, and only then.");
    NewProject options;
    checkLearningOptions(arguments);
    options.classes = readOptionsFrom(arguments).classes;
    options.keepLabels = !arguments.has("--hide-labels");

    const QString path = arguments.path(0);
    const Source source = readData(arguments.path(1), arguments);
    options.settings = settingsFor(arguments, source.table);
    prepareChosenEncoder(options.settings, source.table);
    std::vector<std::string> warnings = warningTexts(source.path.toStdString(), source.warnings);
    std::optional<Source> test;
    if (const auto testPath = arguments.value("--test")) {
        test = readData(testPath->path(), arguments, "--test-embeddings");
        options.test = &*test;
        std::ranges::copy(warningTexts(test->path.toStdString(), test->warnings),
                          std::back_inserter(warnings));
    }
    const std::vector<std::string> ofProject =
        createProject(path, source, options, ProgressLine().progress());
    printWarnings(ofProject);
    std::ranges::copy(ofProject, std::back_inserter(warnings));

    Project project(path);
    finishVectors(project, ProgressLine().progress());
    const Counts counts = countLabels(project.labels());
    const std::vector<std::string> classes = classNames(project);
    if (arguments.json()) {
        printJson(QJsonObject{{"project", path},
                              {"task", QString::fromUtf8(project.task().name)},
                              {"encoder", jsonText(options.settings.encoder)},
                              {"items", qint64(counts.items)},
                              {"labeled", qint64(counts.labeled)},
                              {"classes", jsonTexts(classes)},
                              {"warnings", jsonTexts(warnings)}});
        return;
    }
    printLine(fmt::format("Made {} with {}, {} labeled.", path.toStdString(), counted(counts.items, "item"),
                          counts.labeled));
    if (!classes.empty())
        printLine("Classes: " + shortened(fmt::format("{}", fmt::join(classes, ", ")), 400));
    else if (classes.size() < project.task().fewestClasses)
        printLine("It has no classes yet. To add one: plateau-cli class add PROJECT NAME");
    else
        printLine(fmt::format("Its labels are {}.", project.task().answers));
    if (holdsReferences(project.columns()) && !arguments.has("--goal"))
        printLine(
            "These are references. To screen them for a review: plateau-cli settings PROJECT --goal find");
}

void runAdd(const Arguments& arguments)
{
    const auto project = openForEditing(arguments);
    const Source source = readData(arguments.path(1), arguments, "--embeddings", project->settings().task,
                                   classNames(*project));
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
                              {"guesses", qint64(addition.guesses.size())},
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
    if (!addition.guesses.empty())
        printLine(fmt::format("Took the guesses for {}.", counted(addition.guesses.size(), "item")));
    for (const std::string& name : addition.newClasses)
        printLine(fmt::format("Added the class \"{}\".", name));
}

} // namespace

std::vector<Command> intakeCommands()
{
    const OptionGroup making{
        "Options",
        {{"--test", "DATA", "A labeled file to measure accuracy on, in place of check items."},
         {"--test-embeddings", "FILE.npy", "The embeddings of that file, if you give --embeddings."},
         {"--hide-labels", "",
          "Take only the class names from the label column, and start with no labels."}}};
    OptionGroup adding = editingOptions();
    adding.options.push_back({"--hide-labels", "", "Leave out the labels in DATA."});
    return {
        {"new",
         {"PROJECT DATA"},
         "Make a project from a data file.",
         "Labels in the data count as given. It never replaces an existing file.",
         {making, readingOptions(), learningOptions()},
         runNew},
        {"add",
         {"PROJECT DATA"},
         "Add more items to a project.",
         "Columns are matched by name. A row that the project has already only brings its label and its "
         "guess. For guesses alone, DATA needs only the ids beside them.",
         {adding, readingOptions()},
         runAdd},
    };
}

} // namespace plateau::cli
