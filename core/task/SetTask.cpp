#include "core/data/LabelLists.h"
#include "core/labels/Labels.h"
#include "core/task/SetTally.h"
#include "core/task/TaskTraits.h"

#include <algorithm>

namespace plateau {
namespace {

bool isSetOfClasses(const Labels& labels, Target target)
{
    return !labels.classes().empty() && std::ranges::all_of(labels.classesOf(target), [&](ClassId id) {
        return labels.findClass(id) != nullptr;
    });
}

/// Names with tabs between them.
Target parseSet(const Labels& labels, std::string_view text)
{
    ClassSet classes;
    for (std::size_t end = 0; !text.empty(); text.remove_prefix(std::min(text.size(), end + 1))) {
        end = std::min(text.find('\t'), text.size());
        if (const std::string_view name = text.substr(0, end);
            name.find_first_not_of(' ') != std::string_view::npos)
            classes.push_back(ClassId(classTask.parse(labels, name)));
    }
    return labels.targetOf(std::move(classes));
}

std::string printSet(const Labels& labels, Target target, int /*digits*/)
{
    std::string text;
    for (const ClassId id : labels.classesOf(target))
        text += (text.empty() ? "" : " + ") + labels.findClass(id)->name;
    return text.empty() ? "(none)" : text;
}

Interval microF1OfChecks(const Labels& labels, std::span<const CheckedPrediction> checks)
{
    SetTally tally;
    for (const CheckedPrediction& check : checks)
        tally.add(labels.classesOf(check.truth), labels.classesOf(*check.predicted));
    return tally.microF1();
}

} // namespace

constinit const TaskTraits setTask{.task = Task::MultiLabel,
                                   .name = "multilabel",
                                   .answers = "several classes an item",
                                   .hasClasses = true,
                                   .measure = microF1Measure,
                                   .model = "lr", // A blend for each class would make the rounds slow.
                                   .sampler = "mixed",
                                   .modelNeeds = "two items have different classes",
                                   .constant = "The model still gives every item the same classes.",
                                   .accepts = isSetOfClasses,
                                   .current =
                                       [](const Labels& labels, Target target) {
                                           return std::optional(
                                               labels.today(target).value_or(labels.targetOf({})));
                                       },
                                   .parse = parseSet,
                                   .print = printSet,
                                   .score = microF1OfChecks,
                                   .hasSets = true,
                                   .given = givenSets};

} // namespace plateau
