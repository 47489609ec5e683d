#include "core/analysis/CrossValidation.h"
#include "core/labels/Labels.h"
#include "core/loop/Registry.h"
#include "core/task/numbers/NumberLearning.h"
#include <numbers>

namespace plateau {

std::vector<Prediction> numberPredictions(const Model& model, const Dataset& rows, const Labels& /*labels*/)
{
    const Scores scores = model.score(rows, Scores::Use::Predicting);
    std::vector<Prediction> predictions(scores.prediction.size());
    for (std::size_t row = 0; row < predictions.size(); ++row)
        predictions[row] = {Label::ofNumber(scores.prediction[row]), scores.confidence[row]};
    return predictions;
}

std::vector<SecondOpinion> numberOpinions(const Dataset& rows, const Examples& examples,
                                          const Settings& settings, const Labels& /*labels*/,
                                          const Progress& progress)
{
    const FitRequest request{.data = rows, .examples = examples, .progress = {.stop = progress.stop}};
    const Fitter fit = fitterOf(settings);
    const DenseRows outputs = heldOutOutputsOf(*fit(request), request, fit, opinionFolds);
    std::vector<double> errors(examples.size());
    for (std::size_t row = 0; row < errors.size(); ++row)
        errors[row] = std::abs(outputs(Eigen::Index(row), 0) - examples.targets[row]);
    // The median, which the mistakes themselves hardly move, scaled to a normal distribution's deviation. The
    // floor keeps rounding errors from counting where the model is exact.
    std::vector<double> sorted = errors;
    std::ranges::sort(sorted);
    const double spread =
        std::max({1.4826 * sorted[sorted.size() / 2], 1e-6 * outputs.cwiseAbs().maxCoeff(), 1e-30});

    constexpr double usualDeviations = 3;
    std::vector<SecondOpinion> opinions;
    for (std::size_t row = 0; row < errors.size(); ++row) {
        const double deviations = errors[row] / spread;
        opinions.push_back({Label::ofNumber(outputs(Eigen::Index(row), 0)), deviations - usualDeviations,
                            std::erf(deviations / std::numbers::sqrt2)});
    }
    return opinions;
}

} // namespace plateau
