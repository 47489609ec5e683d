#include "core/base/Error.h"
#include "core/data/Cells.h"
#include "core/data/NumberLabels.h"
#include "core/labels/Labels.h"
#include "core/models/Examples.h"
#include "core/task/numbers/NumberLearning.h"

#include <cmath>

namespace plateau {

namespace {

std::string objectionToNumber(const Labels& /*labels*/, const Label& label)
{
    if (!label.isNumber() || !std::isfinite(label.number()))
        return "A label must be a finite number.";
    if (std::abs(label.number()) > largestNumberLabel)
        return fmt::format("The label {} is past the limit of {}. Use a larger unit.", label.number(),
                           largestNumberLabel);
    return {};
}

Label parseAnswer(const Labels& /*labels*/, std::string_view text)
{
    if (const auto number = parseTypedNumber(text))
        return Label::ofNumber(*number);
    throw Error("\"{:.60}\" is not a number. Write one such as 12.5 or -0,75, without grouping its digits.",
                text);
}

Interval rootMeanSquareError(std::span<const CheckedPrediction> checks)
{
    std::vector<double> squares;
    for (const CheckedPrediction& check : checks)
        squares.push_back(std::pow(check.predicted->number() - check.truth.number(), 2));
    return rootMeanSquare(squares);
}

std::vector<Label> numbersOfRows(const GivenLabels& given, bool decimalComma)
{
    std::vector<Label> labels;
    for (const int row : given.rows) {
        const std::optional<double> number = parseNumber(given.classes[row], decimalComma);
        if (!number)
            throw Error("The label \"{}\" is not a number. Correct it, or take the labels as classes.",
                        given.classes[row]);
        labels.push_back(Label::ofNumber(*number));
    }
    return labels;
}

} // namespace

constinit const TaskTraits numberTask{
    .task = Task::Regress,
    .name = "regress",
    .answers = "numbers",
    .hasClasses = false,
    .measure = rmseMeasure,
    .model = "gpr",
    .sampler = "variance",
    .modelNeeds = "it has three labels",
    .constant = "Every label so far is the same number.",
    .fromTarget = Label::ofNumber,
    .objection = objectionToNumber,
    .current = [](const Labels&, const Label& label) { return std::optional(label); },
    .parse = parseAnswer,
    .print = [](const Labels&, const Label& label,
                int digits) { return fmt::format("{:.{}g}", label.number(), digits); },
    .unpack = [](double number, std::span<const ClassId>) { return Label::ofNumber(number); },
    .addExample = [](Examples& examples, ItemId row, const Mark& mark,
                     const Labels&) { examples.add(row, mark.label.number()); },
    .round = runNumberRound,
    .predict = numberPredictions,
    .secondOpinions = numberOpinions,
    .score = rootMeanSquareError,
    .labelsOf = numbersOfRows};

} // namespace plateau
