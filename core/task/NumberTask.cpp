#include "core/base/Error.h"
#include "core/data/NumberLabels.h"
#include "core/task/TaskTraits.h"

#include <cmath>

namespace plateau {
namespace {

Target parseAnswer(const Labels& /*labels*/, std::string_view text)
{
    if (const auto number = parseTypedNumber(text))
        return *number;
    throw Error("\"{:.60}\" is not a number. Write one such as 12.5 or -0,75, without grouping its digits.",
                text);
}

Interval rootMeanSquareError(const Labels& /*labels*/, std::span<const CheckedPrediction> checks)
{
    std::vector<double> squares;
    for (const CheckedPrediction& check : checks)
        squares.push_back(std::pow(*check.predicted - check.truth, 2));
    return rootMeanSquare(squares);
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
    .accepts = [](const Labels&, Target number) { return std::isfinite(number); },
    .current = [](const Labels&, Target number) { return std::optional(number); },
    .parse = parseAnswer,
    .print = [](const Labels&, Target number, int digits) { return fmt::format("{:.{}g}", number, digits); },
    .score = rootMeanSquareError};

} // namespace plateau
