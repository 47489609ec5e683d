#include "app/cli/Commands.h"
#include "app/cli/LearningOptions.h"
#include "app/cli/ProgressLine.h"
#include "app/cli/ReadingOptions.h"
#include "app/cli/Terminal.h"
#include "core/project/NewProject.h"
#include "core/project/Project.h"
#include "core/project/intake/Encoding.h"

#include <QJsonObject>

#include <algorithm>
#include <iterator>

namespace plateau::cli {
namespace {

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
    std::vector<std::string> classes;
    std::string names;
    for (const LabelClass& each : project.labels().classes()) {
        classes.push_back(each.name);
        names += (names.empty() ? "" : ", ") + each.name;
    }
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
        printLine("Classes: " + shortened(names, 400));
    else if (classes.size() < project.task().fewestClasses)
        printLine("It has no classes yet. To add one: plateau-cli class add PROJECT NAME");
    else
        printLine(fmt::format("Its labels are {}.", project.task().answers));
}

} // namespace

Command newCommand()
{
    const OptionGroup own{
        "Options",
        {{"--test", "DATA", "A labeled file to measure accuracy on, in place of check items."},
         {"--test-embeddings", "FILE.npy", "The embeddings of that file, if you give --embeddings."},
         {"--hide-labels", "",
          "Take only the class names from the label column, and start with no labels."}}};
    return {"new",
            {"PROJECT DATA"},
            "Make a project from a data file.",
            "Labels in the data count as given. It never replaces an existing file.",
            {own, readingOptions(), learningOptions()},
            runNew};
}

} // namespace plateau::cli
