#include "core/data/LabelLists.h"
#include "core/labels/PackedSets.h"
#include "core/loop/Status.h"
#include "core/models/Examples.h"
#include "core/task/classes/ClassLearning.h"
#include "core/task/sets/SetLearning.h"
#include "core/task/sets/SetTally.h"

#include <algorithm>

namespace plateau {

namespace {

std::string objectionToSet(const Labels& labels, const Label& label)
{
    const auto exists = [&](ClassId id) { return labels.findClass(id) != nullptr; };
    const bool isSet =
        !label.isNumber() && !labels.classes().empty() && std::ranges::all_of(label.classes(), exists);
    return isSet ? "" : "There is no such class. Add it to the project first.";
}

/// Names with tabs between them.
Label parseSet(const Labels& labels, std::string_view text)
{
    ClassSet classes;
    for (std::size_t end = 0; !text.empty(); text.remove_prefix(std::min(text.size(), end + 1))) {
        end = std::min(text.find('\t'), text.size());
        if (const std::string_view name = text.substr(0, end);
            name.find_first_not_of(' ') != std::string_view::npos)
            classes.push_back(parseClass(labels, name));
    }
    return Label::ofClasses(std::move(classes));
}

PlainLabel namesInSet(const Labels& labels, const Label& label)
{
    std::vector<std::string> names;
    for (const ClassId id : label.classes())
        names.push_back(labels.findClass(id)->name);
    return names;
}

RowTargets readSets(const Table& table, std::size_t column, std::vector<std::string>& classes)
{
    const GivenLabels given = givenSets(table);
    const std::vector<ClassId> positions = classPositions(given.classes, table.columns[column], classes);
    RowTargets labels(table.rowCount());
    for (std::size_t row = 0; row < labels.size() && !classes.empty(); ++row) {
        if (given.rows[row] < 0)
            continue;
        ClassSet set = given.sets[given.rows[row]];
        for (ClassId& id : set)
            id = positions[id];
        labels[row] = Label::ofClasses(std::move(set));
    }
    return labels;
}

void addSetExample(Examples& examples, ItemId row, const Mark& mark, const Labels& labels)
{
    examples.add(row, 0);
    const std::size_t first = examples.members.size();
    examples.members.resize(first + examples.classCount);
    for (const ClassId id : labels.unknownOf(mark))
        examples.members[first + *labels.classIndex(id)] = Examples::Member::Unknown;
    for (const ClassId id : mark.label.classes())
        examples.members[first + *labels.classIndex(id)] = Examples::Member::Yes;
}

SetTally tallyOf(std::span<const CheckedPrediction> checks)
{
    SetTally tally;
    for (const CheckedPrediction& check : checks) {
        if (check.predicted)
            tally.add(check.truth.classes(), check.predicted->classes(), check.unknown);
    }
    return tally;
}

void tabulateSets(const Labels& labels, Status& status)
{
    const SetTally tally = tallyOf(status.checked);
    for (const LabelClass& each : labels.classes())
        status.byClass.push_back(tally.of(each.id));
}

/// The overall one is of every pair of an item and a class.
Kappas setKappas(const Labels& labels, std::span<const CheckedPrediction> pairs)
{
    const SetTally tally = tallyOf(pairs);
    Kappas kappas;
    Confusion all(2);
    for (const LabelClass& each : labels.classes()) {
        const Confusion own = tally.of(each.id);
        kappas.byClass.emplace_back(each.name, own.kappa());
        for (const std::size_t cell : {0, 1, 2, 3})
            all.add(cell / 2, cell % 2, own.count(cell / 2, cell % 2));
    }
    kappas.overall = all.kappa();
    return kappas;
}

std::vector<Label> setsOfRows(const GivenLabels& given, bool /*decimalComma*/)
{
    std::vector<Label> labels(given.rows.size());
    std::ranges::transform(given.rows, labels.begin(),
                           [&](int row) { return Label::ofClasses(given.sets.at(row)); });
    return labels;
}

} // namespace

constinit const TaskTraits setTask{
    .task = Task::MultiLabel,
    .name = "multilabel",
    .answers = "several classes for each item",
    .hasSets = true,
    .measure = microF1Measure,
    .model = "lr", // A blend for each class would make the rounds slow.
    .sampler = "mixed",
    .modelNeeds = "two items have different classes",
    .constant = "The model still gives every item the same classes.",
    .words = {.labeled = "with any number of %1 classes",
              .models = " There was one for each class, with thresholds chosen by cross-validation.",
              .classRemoved = "keep their other classes"},
    .objection = objectionToSet,
    .current = [](const Labels& labels,
                  const Label& label) { return std::optional(labels.today(label).value_or(Label())); },
    .parse = parseSet,
    .plain = namesInSet,
    .unpack = unpackClasses,
    .unknown = [](const Labels& labels, const Mark& mark) { return labels.unknownOf(mark); },
    .given = givenSets,
    .read = readSets,
    .labelsOf = setsOfRows,
    .addExample = addSetExample,
    .round = runSetRound,
    .predict = setPredictions,
    .secondOpinions = setOpinions,
    .score = [](std::span<const CheckedPrediction> checks) { return tallyOf(checks).microF1(); },
    .macroF1 = [](std::span<const CheckedPrediction> checks) { return tallyOf(checks).macroF1(); },
    .tabulate = tabulateSets,
    .kappas = setKappas};

} // namespace plateau
