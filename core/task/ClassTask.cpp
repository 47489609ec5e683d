#include "core/base/Error.h"
#include "core/data/Cells.h"
#include "core/data/GivenLabels.h"
#include "core/labels/Labels.h"
#include "core/task/TaskTraits.h"

#include <algorithm>
#include <limits>

namespace plateau {
namespace {

bool isClass(const Labels& labels, Target target)
{
    return target >= 0 && target <= std::numeric_limits<ClassId>::max() && target == ClassId(target) &&
           labels.findClass(ClassId(target)) != nullptr;
}

Target parseClass(const Labels& labels, std::string_view text)
{
    if (const auto found = findSpelling(labels.classes(), trimmed(text), &LabelClass::name);
        found != labels.classes().end())
        return found->id;
    std::string names;
    for (const LabelClass& each : labels.classes())
        names += fmt::format("{}\"{}\"", names.empty() ? "" : ", ", each.name);
    throw Error("There is no class \"{}\". {}.", text,
                names.empty() ? "The project has no classes yet" : "The classes are " + names);
}

Interval shareRight(const Labels& /*labels*/, std::span<const CheckedPrediction> checks)
{
    const auto isRight = [](const CheckedPrediction& check) { return check.predicted == check.truth; };
    return wilson(std::size_t(std::ranges::count_if(checks, isRight)), checks.size());
}

} // namespace

constinit const TaskTraits classTask{
    .task = Task::Classify,
    .name = "classify",
    .answers = "classes",
    .hasClasses = true,
    .measure = accuracyMeasure,
    .model = "auto",
    .sampler = "mixed",
    .modelNeeds = "two classes have a label",
    .constant = "The model still puts every item in one class.",
    .accepts = isClass,
    .current = [](const Labels& labels,
                  Target id) { return std::optional<Target>(labels.successorOf(ClassId(id))); },
    .parse = parseClass,
    .print = [](const Labels& labels, Target id, int) { return labels.findClass(ClassId(id))->name; },
    .score = shareRight};

} // namespace plateau
