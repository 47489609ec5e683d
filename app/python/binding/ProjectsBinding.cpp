#include "app/python/binding/Binding.h"

#include "core/goals/find/Stages.h"
#include "core/labels/AcceptedGuess.h"
#include "core/project/Learner.h"
#include "core/project/Project.h"
#include "core/project/review/Duplicates.h"
#include "core/wording/FlowText.h"
#include "core/wording/MethodsText.h"

#include <QJsonDocument>
#include <QJsonObject>

namespace plateau::python {

py::dict readProject(const std::string& path)
{
    const Snapshot snapshot = interruptibly([&](const Progress& progress) {
        Project project(QString::fromStdString(path), Opening::Watch);
        Learner().catchUp(project, progress);
        return project.snapshot();
    });
    const Labels& labels = snapshot.log.labels();
    py::list classes;
    const py::dict definitions;
    const py::dict examples;
    for (const LabelClass& each : labels.classes()) {
        classes.append(each.name);
        definitions[py::str(each.name)] = each.definition;
        examples[py::str(each.name)] = py::str(each.examples).attr("splitlines")();
    }
    const LabelCoder coder(snapshot.settings.task, classes);
    const py::dict given;
    const py::dict stages;
    const py::dict reasons;
    py::list checks;
    py::list accepted;
    for (ItemId item = 0; item < ItemId(labels.items().count()); ++item) {
        const Mark mark = labels.markOf(item);
        if (mark.state == Mark::State::Labeled)
            given[py::int_(item)] = coder.objectOf(mark.label, labels);
        if (const Event* source = snapshot.log.sourceOf(item); source && acceptsGuess(*source))
            accepted.append(item);
        if (mark.checks())
            checks.append(item);
        if (!screensRecords(snapshot.settings) || !labels.isPresent(item))
            continue;
        const Fate fate = fateOf(snapshot.log, snapshot.settings, item);
        stages[py::int_(item)] = std::string(stageName(fate.stage));
        if (!fate.reason.empty())
            reasons[py::int_(item)] = fate.reason;
    }
    const Status status = statusOf(snapshot);
    py::object prisma = py::none();
    if (const std::optional<Flow> flow = flowOf(snapshot))
        prisma =
            py::module_::import("json").attr("loads")(QJsonDocument(flowJson(*flow)).toJson().toStdString());
    return py::dict("classes"_a = classes, "definitions"_a = definitions, "examples"_a = examples,
                    "labels"_a = given, "checks"_a = checks, "accepted_guesses"_a = accepted,
                    "stages"_a = stages, "reasons"_a = reasons, "duplicates"_a = joinedGroups(labels),
                    "prisma"_a = prisma, "methods"_a = methodsText(snapshot, status).toStdString(),
                    "status"_a = statusDict(status));
}

} // namespace plateau::python
