#include "core/loop/RunRound.h"

#include "core/loop/Registry.h"
#include "core/samplers/Exploration.h"

namespace plateau {
namespace {

std::vector<Question> questionsOf(const std::vector<ItemId>& items, Reason reason)
{
    std::vector<Question> questions;
    questions.reserve(items.size());
    for (const ItemId item : items)
        questions.push_back({item, reason});
    return questions;
}

} // namespace

Round runRound(const RoundRequest& request, const Progress& progress)
{
    const Settings& settings = request.settings;
    const Examples& examples = request.examples;
    const std::uint64_t seed = Random(settings.seed, examples.size()).next();
    const std::vector<std::size_t> perClass = examples.perClass();
    const auto missing = std::size_t(std::ranges::count(perClass, 0));
    const std::size_t rankCount = request.rankCount;

    Round round;
    RoundSummary& summary = round.summary;
    summary = {.revision = request.revision,
               .basis = request.basis,
               .labels = examples.size(),
               .labeled = examples.size() + request.checkLabels,
               .pool = request.pool.size()};
    if (examples.classCount - missing < 2) {
        round.ranking = questionsOf(explore(request.data, request.pool, examples.items, rankCount, seed),
                                    Reason::Explore);
        return round;
    }

    const ModelEntry& entry = modelNamed(settings.model);
    round.model = entry.fit({.data = request.data,
                             .examples = examples,
                             .c = settings.c.value_or(entry.defaultC(request.data, examples.classCount)),
                             .warmStart = request.warmStart,
                             .seed = seed,
                             .progress = progress});
    round.warmStart = round.model->warmStart();
    const Scores scores = round.model->score(request.data);
    round.ranking = questionsOf(
        samplerNamed(settings.sampler).create()->rank({request.data, request.pool, scores, seed}, rankCount),
        Reason::Informative);
    if (request.onRanked)
        request.onRanked(round.ranking);

    summary.fitted = true;
    summary.allClasses = missing == 0;
    summary.constant =
        std::ranges::adjacent_find(scores.prediction, std::not_equal_to()) == scores.prediction.end();
    for (const ItemId item : request.pool)
        summary.stability = std::max(summary.stability, double(scores.change[item]));
    summary.eta = settings.eta.value_or(0.3 * request.data.rmsNorm());
    if (request.checkRows) {
        summary.checkPredictions = round.model->score(*request.checkRows).prediction;
        for (float& prediction : summary.checkPredictions)
            prediction =
                request.classIds.empty() ? prediction : float(request.classIds[std::size_t(prediction)]);
    }
    return round;
}

} // namespace plateau
