#include "core/loop/RegressionRound.h"

#include "core/analysis/CrossValidation.h"
#include "core/base/RandomSample.h"
#include "core/loop/Registry.h"
#include "core/loop/RoundSteps.h"
#include "core/samplers/Exploration.h"

namespace plateau {
namespace {

/// The share of the labels' variance that the model explains on labels that it has not seen.
double explainedBy(const Model& model, const FitRequest& request, const Fitter& fit)
{
    if (const std::optional<double> share = model.explainedShare())
        return *share;
    const Eigen::Map<const Vector> targets(request.examples.targets.data(),
                                           Eigen::Index(request.examples.size()));
    const Vector predictions = crossValidatedOutputs(request, fit, 4).col(0).cast<double>();
    return 1 - (predictions - targets).squaredNorm() / (targets.array() - targets.mean()).square().sum();
}

void describeMovement(const RoundRequest& request, const Model& model, const RoundSummary* before,
                      RoundSummary& summary)
{
    constexpr std::size_t mostProbes = 500;
    std::vector<ItemId> probes = probesOf(request);
    probes.resize(std::min(probes.size(), mostProbes));
    const DenseRows values = model.outputs(request.data.subset(probes), 0, Eigen::Index(probes.size()));
    summary.probeValues.assign(values.data(), values.data() + values.size());
    if (!before || before->probeValues.size() != probes.size())
        return;
    // An item's own label moves its prediction, which is no gain for any other.
    double squares = 0;
    double count = 0;
    for (std::size_t at = 0; at < probes.size(); ++at) {
        if (std::ranges::binary_search(request.pool, probes[at])) {
            squares += std::pow(summary.probeValues[at] - before->probeValues[at], 2);
            ++count;
        }
    }
    summary.progress = squares / std::max(count, 1.0);
}

} // namespace

Round runRegressionRound(const RoundRequest& request, const Progress& progress)
{
    const Examples& examples = request.examples;
    const std::uint64_t seed = Random(request.settings.seed, examples.size()).next();
    const EarlierRounds earlier = earlierRounds(request);
    Round round{.summary = startSummary(request)};
    if (examples.size() < 3) {
        round.ranking = exploringQuestions(request, seed);
        return round;
    }
    RoundSummary& summary = round.summary;
    summary.fitted = summary.allClasses = true;
    summary.checkpoint = isCheckpoint(request, earlier);
    const Fitter fitter = fitterOf(request.settings);
    const FitRequest fit{.data = request.data,
                         .examples = examples,
                         .c = cOf(request.settings, request.data, 0),
                         .warmStart = request.warmStart,
                         .seed = seed,
                         .progress = progress,
                         .previous = request.previousModel.get(),
                         .retune = summary.checkpoint};
    const std::shared_ptr<const Model> model = fitter(fit);
    round.model = model;
    round.warmStart = model->warmStart();
    if (request.purpose == Purpose::Prediction)
        return round;

    const std::vector<ItemId> sample =
        sampleItems(Random(seed), request.pool, std::max<std::size_t>(3000, request.rankCount));
    const Dataset rows = request.data.subset(sample);
    const Scores scores = model->score(rows);
    for (const ItemId row : samplerOf(request.settings)
                                ->rank({rows, itemsBetween(0, rows.rows()), scores, seed}, request.rankCount))
        round.ranking.push_back({sample[row], Reason::Informative});
    if (request.onRanked)
        request.onRanked(round.ranking);
    progress.check();

    summary.constant = std::ranges::min(examples.targets) == std::ranges::max(examples.targets);
    summary.stability = sample.empty() ? 0 : std::ranges::max(scores.change);
    // The score has no scale that is known beforehand, so the default is a share of the highest so far.
    summary.eta = request.settings.eta.value_or(
        std::max(0.3 * summary.stability, earlier.last ? earlier.last->eta : 0));
    summary.learning = (earlier.last && earlier.last->learning) ||
                       (!summary.constant && examples.size() >= 30 &&
                        explainedBy(*model, fit, fitter) * double(examples.size()) >= 20);
    summary.notLearning = !summary.learning && !summary.constant && examples.size() >= 200;
    if (summary.checkpoint &&
        (request.purpose == Purpose::Project || (needsOf(request.settings) & NeedsForecast))) {
        if (const auto outlook = model->errorOutlook(request.data, request.pool, request.settings.seed)) {
            summary.error = outlook->error;
            summary.gain = outlook->fall;
            // The posterior takes its covariance as known, and so sees about half of the fall.
            summary.realShare = 2;
            describeMovement(request, *model, earlier.checkpoint, summary);
        }
    }
    if (request.checkRows) {
        const DenseRows predictions = model->outputs(*request.checkRows, 0, request.checkRows->rows());
        summary.checkPredictions.assign(predictions.data(), predictions.data() + predictions.size());
    }
    return round;
}

} // namespace plateau
