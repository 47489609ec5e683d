#include "core/base/Error.h"
#include "core/data/Cells.h"
#include "core/data/NumberLabels.h"
#include "core/labels/Labels.h"
#include "core/models/Examples.h"
#include "core/models/kernel/GaussianProcess.h"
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

RowTargets readNumbers(const Table& table, std::size_t column, std::vector<std::string>& /*classes*/)
{
    const GivenLabels given = givenLabels(table);
    RowTargets labels(table.rowCount());
    for (std::size_t row = 0; row < labels.size(); ++row) {
        if (given.rows[row] < 0)
            continue;
        const std::string& cell = given.classes[given.rows[row]];
        const std::optional<double> number = parseNumber(cell, table.columns[column].decimalComma);
        if (!number && !isMissing(cell))
            throw Error(
                "the label \"{}\" in the column \"{}\" is not a number. Correct it, or label with classes.",
                cell, table.columns[column].name);
        if (std::abs(number.value_or(0)) > largestNumberLabel)
            throw Error("the label {} of item {} is past the limit of {}. Correct it, or use a larger unit.",
                        cell, row + 1, largestNumberLabel);
        if (number)
            labels[row] = Label::ofNumber(*number);
    }
    return labels;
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
    .fewestClasses = 0,
    .measure = rmseMeasure,
    .confidence = {"standard_deviation", "standard deviation", "Standard deviation", false},
    .model = "gpr",
    .sampler = "variance",
    .labelLimit = GaussianProcess::labelLimit,
    .modelNeeds = "it has three labels",
    .constant = "Every label so far is the same number.",
    .words = {.labeled = "with numbers", .inFavour = "For more", .against = "For less"},
    .objection = objectionToNumber,
    .current = [](const Labels&, const Label& label) { return std::optional(label); },
    .parse = parseAnswer,
    .plain = [](const Labels&, const Label& label) { return PlainLabel(label.number()); },
    .unpack = [](double number, std::span<const ClassId>) { return Label::ofNumber(number); },
    .read = readNumbers,
    .labelsOf = numbersOfRows,
    .addExample = [](Examples& examples, ItemId row, const Mark& mark,
                     const Labels&) { examples.add(row, mark.label.number()); },
    .round = runNumberRound,
    .predict = numberPredictions,
    .secondOpinions = numberOpinions,
    .score = rootMeanSquareError,
    .kappas = [](const Labels&, std::span<const CheckedPrediction>) { return Kappas(); }};

} // namespace plateau
