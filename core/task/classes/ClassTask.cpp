#include "core/base/Error.h"
#include "core/data/Cells.h"
#include "core/labels/PackedSets.h"
#include "core/loop/Status.h"
#include "core/models/Examples.h"
#include "core/task/classes/ClassLearning.h"

#include <algorithm>
#include <unordered_map>

namespace plateau {

namespace {

std::string objectionToClass(const Labels& labels, const Label& label)
{
    if (label.isOneClass() && labels.findClass(label.classId()))
        return {};
    return label.isOneClass() || label.isNumber() ? "There is no such class. Add it to the project first."
                                                  : "An item has exactly one class here. Give it one.";
}

RowTargets readClasses(const Table& table, std::size_t column, std::vector<std::string>& classes)
{
    const GivenLabels given = givenLabels(table);
    const std::vector<ClassId> positions = classPositions(given.classes, table.columns[column], classes);
    // Classes that were declared apart, such as "A" and "a", stay apart.
    std::unordered_map<std::string_view, ClassId> exact;
    for (std::size_t position = 0; position < classes.size(); ++position)
        exact.emplace(classes[position], position);
    RowTargets labels(table.rowCount());
    for (std::size_t row = 0; row < labels.size(); ++row) {
        const auto same = exact.find(trimmed(table.cell(row, column)));
        if (given.rows[row] >= 0)
            labels[row] = same != exact.end() ? same->second : positions[given.rows[row]];
    }
    return labels;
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

Confusion confusionOf(const Labels& labels, std::span<const CheckedPrediction> checks)
{
    Confusion confusion(labels.classes().size());
    for (const CheckedPrediction& check : checks) {
        if (check.predicted)
            confusion.add(*labels.classIndex(check.truth.classId()),
                          *labels.classIndex(check.predicted->classId()));
    }
    return confusion;
}

void tabulateClasses(const Labels& labels, Status& status)
{
    setTask.tabulate(labels, status);
    status.confusion = confusionOf(labels, status.checked);
}

} // namespace

ClassId parseClass(const Labels& labels, std::string_view text)
{
    if (const auto found = findSpelling(labels.classes(), trimmed(text), &LabelClass::name);
        found != labels.classes().end())
        return found->id;
    std::string names;
    for (const LabelClass& each : labels.classes())
        names += fmt::format("{}\"{}\"", names.empty() ? "" : ", ", each.name);
    throw UnknownClass("There is no class \"{}\". {}.", text,
                       names.empty() ? "The project has no classes yet" : "The classes are " + names);
}

std::vector<ClassId> classPositions(std::span<const std::string> names, const Column& column,
                                    std::vector<std::string>& classes)
{
    std::vector<ClassId> positions;
    for (const std::string& name : names) {
        auto found = findSpelling(classes, name);
        // Names that the file keeps apart, such as "A" and "a", are two classes.
        if (found != classes.end() && *found != name && std::ranges::count(names, *found) > 0)
            found = classes.end();
        const auto position = std::size_t(found - classes.begin());
        if (position == classLimit)
            throw Error("the label \"{}\" in the column \"{}\" would be class number {}, and a project can "
                        "have at most {} classes. Use fewer, or choose another label column.",
                        name, column.name, classLimit + 1, classLimit);
        if (position == classes.size())
            classes.push_back(name);
        positions.push_back(ClassId(position));
    }
    return positions;
}

constinit const TaskTraits classTask{
    .task = Task::Classify,
    .name = "classify",
    .answers = "classes",
    .wider = &setTask,
    .measure = accuracyMeasure,
    .model = "auto",
    .sampler = "mixed",
    .modelNeeds = "two classes have a label",
    .constant = "The model still puts every item in one class.",
    .words = {.labeled = "into %1 classes", .classRemoved = "are unlabeled again"},
    .objection = objectionToClass,
    .current = [](const Labels& labels, const Label& label) { return labels.today(label); },
    .parse = [](const Labels& labels, std::string_view text) { return Label(parseClass(labels, text)); },
    .plain = [](const Labels& labels,
                const Label& label) { return PlainLabel(labels.findClass(label.classId())->name); },
    .unpack = unpackClasses,
    .read = readClasses,
    .labelsOf = [](const GivenLabels& given,
                   bool) { return std::vector<Label>(given.rows.begin(), given.rows.end()); },
    .addExample = addClassExample,
    .round = runClassRound,
    .predict = classPredictions,
    .secondOpinions = classOpinions,
    .score = shareRight,
    .macroF1 = [](std::span<const CheckedPrediction> checks) { return setTask.macroF1(checks); },
    .tabulate = tabulateClasses,
    .kappas =
        [](const Labels& labels, std::span<const CheckedPrediction> pairs) {
            return Kappas{confusionOf(labels, pairs).kappa()};
        },
    .rareClassMeasure = &macroF1Measure,
    .rareClassScore = macroF1Band};

} // namespace plateau
