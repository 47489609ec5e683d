#include "app/python/binding/Binding.h"

#include "core/criteria/RoundFields.h"
#include "core/loop/LoopState.h"
#include "core/task/FitsLog.h"

namespace plateau::python {
namespace {

/// @param fields a round's JSON, with its lists of numbers as bytes.
RoundSummary storedRound(const py::dict& fields)
{
    const auto load = [&]<typename T>(const char* name, T& value) {
        if (!fields.contains(name))
            return;
        if constexpr (isNumberList<T>) {
            if (py::isinstance<py::bytes>(fields[name])) {
                const auto bytes = fields[name].cast<std::string>();
                value.resize(bytes.size() / sizeof(typename T::value_type));
                std::ranges::copy(std::as_bytes(std::span(bytes)).first(std::span(value).size_bytes()),
                                  std::as_writable_bytes(std::span(value)).begin());
                return;
            }
        }
        // A number that is not finite is stored as text.
        const py::object given = fields[name];
        value = (py::isinstance<py::str>(given) ? py::object(py::float_(given)) : given).template cast<T>();
    };
    RoundSummary summary;
    summaryFields(summary, load);
    if (fields.contains("allowed_errors")) {
        AuditPlan plan;
        auditFields(plan, load);
        summary.audit = {std::make_shared<const AuditPlan>(std::move(plan))};
    }
    return summary;
}

using StoredEvent = std::tuple<std::string, ItemId, Target, std::string, std::string, bool>;

/// Replays what Python has read from a project file.
py::dict replayProject(const Settings& settings, const Items& items, const std::vector<StoredEvent>& events,
                       const std::vector<py::dict>& rounds, const std::vector<Target>& testLabels,
                       const std::vector<ClassId>& testSets)
{
    LabelLog log(std::make_shared<const Items>(items));
    for (const auto& [kind, item, target, text, reason, continues] : events) {
        Event event{.kind = eventKindNamed(kind),
                    .item = item,
                    .target = target,
                    .text = text,
                    .reason = reasonNamed(reason),
                    .continues = continues};
        if (!fitsLog(event, log, settings.task))
            throw Error("Event {} makes no sense.", log.revision());
        log.replay(std::move(event));
    }
    const Labels& labels = log.labels();
    std::vector<Label> testLabels(testLabels.size());
    std::ranges::transform(testLabels, testLabels.begin(),
                           [&](Target target) { return traitsOf(settings.task).unpack(target, testSets); });
    std::vector<RoundSummary> history(rounds.size());
    std::ranges::transform(rounds, history.begin(), storedRound);

    const TaskTraits& task = traitsOf(settings.task);
    const py::dict given;
    py::list checks;
    for (ItemId item = 0; std::cmp_less(item, items.count()); ++item) {
        const Mark mark = labels.markOf(item);
        if (mark.state != Mark::State::Labeled || !labels.isPresent(item))
            continue;
        py::list names;
        for (const ClassId id : task.hasClasses ? mark.label.classes() : ClassSet())
            names.append(labels.findClass(id)->name);
        given[py::int_(item)] = task.hasSets      ? py::object(names)
                                : task.hasClasses ? py::object(names[0])
                                                  : py::float_(mark.label.number());
        if (mark.checks())
            checks.append(item);
    }
    py::list classes;
    for (const LabelClass& each : labels.classes())
        classes.append(each.name);
    return py::dict("classes"_a = classes, "labels"_a = given, "checks"_a = checks,
                    "status"_a = statusDict(statusOf({log, settings, testLabels, history})));
}

} // namespace

void bindProjects(py::module_& module)
{
    py::class_<Items>(module, "Items")
        .def(py::init([](std::vector<ItemId> originals, std::vector<ItemId> reserve,
                         std::vector<ItemId> additions, std::pair<std::size_t, std::size_t> share,
                         std::vector<ItemId> common) {
            for (const auto* list : {&originals, &reserve, &additions, &common}) {
                if (share.first >= share.second || std::ranges::any_of(*list, [&](ItemId item) {
                        return std::size_t(item) >= originals.size();
                    }))
                    throw Error("One of its lists names an item that is not there.");
            }
            return Items{std::move(originals),
                         std::move(reserve),
                         std::move(additions),
                         {share.first, share.second, std::move(common)}};
        }))
        .def("part_unlike", [](Items& items, const std::vector<std::pair<std::string, std::string>>& roles,
                               const py::function& cellsOf) {
            std::vector<Column> columns;
            columns.reserve(roles.size());
            for (const auto& [name, role] : roles)
                columns.push_back({name, roleNamed(role)});
            partUnlikeItems(items, std::move(columns),
                            [&](ItemId item) { return cellsOf(item).cast<std::string>(); });
        });
    module.def("replay_project", &replayProject);
}

} // namespace plateau::python
