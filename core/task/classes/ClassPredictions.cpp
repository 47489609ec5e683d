#include "core/analysis/CrossValidation.h"
#include "core/labels/Labels.h"
#include "core/loop/Guessing.h"
#include "core/loop/KernelChoice.h"
#include "core/loop/Registry.h"
#include "core/models/blend/Blend.h"
#include "core/task/classes/ClassLearning.h"

namespace plateau {

std::vector<Prediction> classPredictions(const Model& model, const Dataset& rows, const Labels& labels)
{
    const Scores scores = model.score(rows);
    std::vector<Prediction> predictions(scores.prediction.size());
    for (std::size_t row = 0; row < predictions.size(); ++row)
        predictions[row] = {labels.classes()[std::size_t(scores.prediction[row])].id, scores.confidence[row]};
    return predictions;
}

std::vector<SecondOpinion> classOpinions(const Dataset& rows, const Examples& examples,
                                         const Settings& settings, const Labels& labels,
                                         const Progress& progress)
{
    const std::vector<int> positions = guessPositions(labels);
    const auto linear = [&] { return heldOutLogOdds(rows, examples, 1, opinionFolds, progress, positions); };
    DenseRows outputs;
    // A linear model doubts right labels where the boundary bends, and a kernel model doubts those beside a
    // wrong one. Their mean does both less. Wide data such as text has no use for a kernel.
    if (modelOf(settings).isFlexible && Blend::suits(rows)) {
        const FitRequest request{.data = rows,
                                 .examples = examples,
                                 .c = cOf(settings, rows, examples.classCount),
                                 .progress = {.stop = progress.stop},
                                 .guessPositions = positions};
        outputs = heldOutOutputsOf(*Blend::fit(request), request, Fitter(Blend::fit), opinionFolds);
    } else if (settings.hasKernel() || (!rows.isSparse() && examples.size() >= 50 &&
                                        examples.size() * examples.classCount <= 30'000)) {
        progress.step("Checking labels", 1, 3);
        Settings withKernel = settings;
        withKernel.preimage = false;
        if (!settings.hasKernel())
            withKernel.kernel = "rbf";
        const Dataset curved = nystromFor(withKernel, rows)->apply(rows, {.stop = progress.stop});
        outputs =
            (linear() + heldOutLogOdds(curved, examples, kernelCFactor, opinionFolds, progress, positions)) /
            2;
    } else {
        outputs = linear();
    }

    std::vector<SecondOpinion> opinions;
    Eigen::RowVectorXf byClass = Eigen::RowVectorXf::Zero(Eigen::Index(examples.classCount));
    for (Eigen::Index row = 0; row < outputs.rows(); ++row) {
        byClass.tail(outputs.cols()) = outputs.row(row);
        Eigen::Index best = 0;
        const double lead = byClass.maxCoeff(&best) - byClass[Eigen::Index(examples.targets[row])];
        opinions.push_back({labels.classes()[std::size_t(best)].id, lead, 1 / (1 + std::exp(-lead))});
    }
    return opinions;
}

} // namespace plateau
