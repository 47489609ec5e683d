#include "app/cli/Commands.h"
#include "app/cli/Editing.h"
#include "app/cli/Terminal.h"
#include "core/project/export/CodebookExport.h"
#include "core/project/review/Codebook.h"

#include <QJsonArray>
#include <QJsonObject>

namespace plateau::cli {
namespace {

/// @return what was done, as a sentence.
std::string editClass(Project& project, const std::vector<std::string>& operands)
{
    const std::string& verb = operands[0];
    const std::string& name = operands[2];
    if (verb == "add") {
        const ClassId added = project.addClass(name);
        const bool isLate = !labeledBeforeClass(project.labels(), project.settings().task, added).empty();
        return fmt::format(
            "Added the class \"{}\".{}", name,
            isLate ? " For the earlier items that may belong to it: plateau-cli revisit PROJECT NAME" : "");
    }
    const ClassId id = classNamed(project, name);
    if (verb == "remove") {
        const std::size_t count = countLabels(project.labels()).perClass[*project.labels().classIndex(id)];
        project.removeClass(id);
        return fmt::format("Removed the class \"{}\", and its {}.", name, counted(count, "label"));
    }
    const std::string& value = operands[3];
    if (verb == "rename") {
        project.renameClass(id, value);
        return fmt::format("The class \"{}\" is now \"{}\".", name, value);
    }
    if (verb == "merge") {
        project.mergeClasses(id, classNamed(project, value));
        return fmt::format("The class \"{}\" is now part of \"{}\".", name, value);
    }
    if (verb == "keywords") {
        project.setClassKeywords(id, value);
        return fmt::format("The class \"{}\" has these keywords: {}", name, value.empty() ? "none" : value);
    }
    if (verb == "definition" || verb == "examples") {
        verb == "examples" ? project.setClassExamples(id, value) : project.setClassDefinition(id, value);
        return fmt::format("{} the {} of \"{}\".", value.empty() ? "Removed" : "Saved", verb, name);
    }
    verb == "key" ? project.setClassKey(id, value) : project.setClassColour(id, value);
    return fmt::format("The class \"{}\" has {}.", name,
                       value.empty() ? fmt::format("no {} of its own", verb)
                                     : fmt::format("the {} {}", verb, value));
}

void runClass(const Arguments& arguments)
{
    const std::vector<std::string>& operands = arguments.operands();
    const bool edits = operands[0] != "list" && operands[0] != "export";
    const auto project = openForEditingIf(edits, arguments, 1);
    std::string done = edits ? editClass(*project, operands) : "";
    if (operands[0] == "export") {
        printWarnings(exportCodebook(project->snapshot(), arguments.path(2)));
        done = fmt::format("Wrote the codebook to {}.", operands[2]);
    }

    const std::vector<LabelClass>& classes = project->labels().classes();
    const Counts counts = countLabels(project->labels());
    QJsonArray names;
    QJsonArray details;
    TextRows rows{{"Class", "Key", "Colour", "Labels"}};
    for (std::size_t index = 0; index < classes.size(); ++index) {
        const LabelClass& each = classes[index];
        names.append(jsonText(each.name));
        details.append(QJsonObject{
            {"name", jsonText(each.name)},
            {"key", jsonText(each.key)},
            {"colour", jsonText(each.colour)},
            {"keywords", jsonText(each.keywords)},
            {"definition", jsonText(each.definition)},
            {"examples", QJsonArray::fromStringList(
                             QString::fromStdString(each.examples).split('\n', Qt::SkipEmptyParts))},
            {"labeled", qint64(counts.perClass[index])}});
        rows.push_back({each.name, each.key, each.colour, std::to_string(counts.perClass[index])});
    }
    if (arguments.json())
        printJson(QJsonObject{{"classes", names}, {"details", details}});
    else if (done.empty())
        printTable(rows, 3);
    else
        printLine(done);
}

} // namespace

Command classCommand()
{
    return {
        "class",
        {"list PROJECT", "add PROJECT NAME", "rename PROJECT OLD NEW", "merge PROJECT FROM INTO",
         "remove PROJECT NAME", "key PROJECT NAME KEY", "colour PROJECT NAME COLOUR",
         "keywords PROJECT NAME WORDS", "definition PROJECT NAME TEXT", "examples PROJECT NAME TEXT",
         "export PROJECT OUT"},
        "List or change the classes, or export them as a codebook.",
        "A renamed class keeps its labels, a merged one passes them on, and the items of a removed one are "
        "unlabeled again. KEY is a digit or a letter, and COLOUR is like #0072b2; either may be empty. "
        "WORDS, with commas between them, are marked in texts. The examples in TEXT are one a line.",
        {editingOptions()},
        runClass};
}

} // namespace plateau::cli
