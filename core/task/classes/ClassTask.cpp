#include "core/base/Error.h"
#include "core/data/Cells.h"
#include "core/labels/PackedSets.h"
#include "core/loop/Status.h"
#include "core/models/Examples.h"
#include "core/task/classes/ClassLearning.h"

#include <algorithm>

namespace plateau {

namespace {

std::string objectionToClass(const Labels& labels, const Label& label)
{
    if (label.isOneClass() && labels.findClass(label.classId()))
        return {};
    return label.isOneClass() || label.isNumber() ? "There is no such class. Add it to the project first."
                                                  : "An item has exactly one class here. Give it one.";
}

Label parseClass(const Labels& labels, std::string_view text)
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

void addClassExample(Examples& examples, ItemId row, const Mark& mark, const Labels& labels)
{
    examples.add(row, double(*labels.classIndex(mark.label.classId())));
}

Interval shareRight(std::span<const CheckedPrediction> checks)
{
    const auto isRight = [](const CheckedPrediction& check) { return check.predicted == check.truth; };
    return wilson(std::size_t(std::ranges::count_if(checks, isRight)), checks.size());
}

double macroF1OfClasses(std::span<const CheckedPrediction> checks)
{
    ClassId highest = 0;
    for (const CheckedPrediction& check : checks)
        highest = std::max({highest, check.truth.classId(), check.predicted->classId()});
    Confusion confusion(std::size_t(highest) + 1);
    for (const CheckedPrediction& check : checks)
        confusion.add(check.truth.classId(), check.predicted->classId());
    return confusion.macroF1();
}

/// Over all the classes, so that one with no check item widens the interval.
Interval macroF1Band(const Labels& labels, std::span<const CheckedPrediction> checks)
{
    std::vector<std::size_t> right(labels.classes().size());
    std::vector<std::size_t> involved(right.size());
    for (const CheckedPrediction& check : checks) {
        const std::size_t position = *labels.classIndex(check.truth.classId());
        ++involved[position];
        if (check.predicted == check.truth)
            ++right[position];
        else if (check.predicted)
            ++involved[*labels.classIndex(check.predicted->classId())];
    }
    return macroF1Interval(right, involved);
}

void tabulateClasses(const Labels& labels, Status& status)
{
    setTask.tabulate(labels, status);
    status.confusion = Confusion(labels.classes().size());
    for (const CheckedPrediction& check : status.checked) {
        if (check.predicted)
            status.confusion.add(*labels.classIndex(check.truth.classId()),
                                 *labels.classIndex(check.predicted->classId()));
    }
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
    .fromTarget = [](Target id) { return unpackClasses(id, {}); },
    .objection = objectionToClass,
    .current = [](const Labels& labels, const Label& label) { return labels.today(label); },
    .parse = parseClass,
    .print = [](const Labels& labels, const Label& label,
                int) { return labels.findClass(label.classId())->name; },
    .unpack = unpackClasses,
    .addExample = addClassExample,
    .round = runClassRound,
    .predict = classPredictions,
    .secondOpinions = classOpinions,
    .score = shareRight,
    .macroF1 = macroF1OfClasses,
    .tabulate = tabulateClasses,
    .rareClassMeasure = &macroF1Measure,
    .rareClassScore = macroF1Band,
    .labelsOf = [](const GivenLabels& given,
                   bool) { return std::vector<Label>(given.rows.begin(), given.rows.end()); }};

} // namespace plateau
