#include "core/base/Parallel.h"
#include "core/labels/Labels.h"
#include "core/loop/Guessing.h"
#include "core/loop/Registry.h"
#include "core/models/sets/SetModel.h"
#include "core/task/sets/SetLearning.h"

namespace plateau {

std::vector<Prediction> setPredictions(const Model& model, const Dataset& rows, const Labels& labels)
{
    const Scores scores = model.score(rows);
    std::vector<Prediction> predictions(scores.prediction.size());
    std::vector<ClassId> ids(labels.classes().size());
    std::ranges::transform(labels.classes(), ids.begin(), &LabelClass::id);
    parallelChunks(predictions.size(), Model::blockRows, [&](std::size_t first, std::size_t end) {
        const DenseRows chances = model.probabilities(rows, Eigen::Index(first), Eigen::Index(end - first));
        for (std::size_t row = first; row < end; ++row)
            predictions[row] = {
                Label::ofClasses(classesOver(chances, Eigen::Index(row - first), *model.setThreshold(), ids)),
                scores.confidence[row]};
    });
    return predictions;
}

/// A set is as doubtful as its most doubtful class.
std::vector<SecondOpinion> setOpinions(const Dataset& rows, const Examples& examples,
                                       const Settings& /*settings*/, const Labels& labels,
                                       const Progress& progress)
{
    const Settings plain = defaultSettings(setTask.task);
    const std::vector<int> positions = guessPositions(labels);
    const DenseRows raw = SetModel::heldOut({.data = rows,
                                             .examples = examples,
                                             .c = cOf(plain, rows, 2),
                                             .progress = {.stop = progress.stop},
                                             .guessPositions = positions},
                                            fitterOf(plain));
    const DenseRows odds = SetCalibration::fit(raw, examples, DenseRows(0, raw.cols()), 0).logOdds(raw);
    std::vector<SecondOpinion> opinions;
    for (Eigen::Index row = 0; row < odds.rows(); ++row) {
        ClassSet suggested;
        double worst = 0;
        for (Eigen::Index position = 0; position < odds.cols(); ++position) {
            const bool has = examples.has(row, position);
            // The only example of a class has no model to judge it.
            const bool isJudged = std::abs(raw(row, position)) != SetCalibration::certain &&
                                  examples.memberOf(row, position) != Examples::Member::Unknown;
            const double against = !isJudged ? 0 : has ? -odds(row, position) : odds(row, position);
            worst = std::max(worst, against);
            if (has != (against > 0))
                suggested.push_back(labels.classes()[position].id);
        }
        opinions.push_back({Label::ofClasses(suggested), worst, 1 / (1 + std::exp(-worst))});
    }
    return opinions;
}

} // namespace plateau
