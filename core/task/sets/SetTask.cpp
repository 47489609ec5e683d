#include "core/data/LabelLists.h"
#include "core/labels/PackedSets.h"
#include "core/loop/Status.h"
#include "core/models/Examples.h"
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
            classes.push_back(classTask.parse(labels, name).classId());
    }
    return Label::ofClasses(std::move(classes));
}

std::string printSet(const Labels& labels, const Label& label, int /*digits*/)
{
    std::string text;
    for (const ClassId id : label.classes())
        text += (text.empty() ? "" : " + ") + labels.findClass(id)->name;
    return text.empty() ? "(none)" : text;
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
    .answers = "several classes an item",
    .hasClasses = true,
    .measure = microF1Measure,
    .model = "lr", // A blend for each class would make the rounds slow.
    .sampler = "mixed",
    .modelNeeds = "two items have different classes",
    .constant = "The model still gives every item the same classes.",
    .fromTarget = [](Target id) { return unpackClasses(id, {}); },
    .objection = objectionToSet,
    .current = [](const Labels& labels,
                  const Label& label) { return std::optional(labels.today(label).value_or(Label())); },
    .parse = parseSet,
    .print = printSet,
    .unpack = unpackClasses,
    .addExample = addSetExample,
    .round = runSetRound,
    .predict = setPredictions,
    .secondOpinions = setOpinions,
    .score = [](std::span<const CheckedPrediction> checks) { return tallyOf(checks).microF1(); },
    .macroF1 = [](std::span<const CheckedPrediction> checks) { return tallyOf(checks).macroF1(); },
    .tabulate = tabulateSets,
    .unknown = [](const Labels& labels, const Mark& mark) { return labels.unknownOf(mark); },
    .hasSets = true,
    .given = givenSets,
    .labelsOf = setsOfRows};

} // namespace plateau
