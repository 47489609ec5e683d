#include "core/loop/RoundSteps.h"

#include "core/base/Random.h"
#include "core/data/Metrics.h"
#include "core/samplers/Exploration.h"

#include <algorithm>
#include <ranges>
#include <unordered_map>
#include <unordered_set>

namespace plateau {

EarlierRounds earlierRounds(const RoundRequest& request)
{
    EarlierRounds earlier;
    for (const RoundSummary& round : request.history) {
        if (round.fitted && round.basis == request.basis && round.labels < request.examples.size())
            earlier = {&round, round.checkpoint ? &round : earlier.checkpoint};
    }
    return earlier;
}

std::size_t nextCheckpoint(const RoundSummary& checkpoint)
{
    return checkpoint.labels + std::max<std::size_t>(10, checkpoint.inTurn() / 10);
}

bool isCheckpoint(const RoundRequest& request, const EarlierRounds& earlier)
{
    if (!earlier.checkpoint || request.pool.empty())
        return true;
    const std::size_t before = earlier.checkpoint->labels;
    const auto chosen =
        request.outOfTurn.empty()
            ? 0
            : std::count(request.outOfTurn.begin() + std::ptrdiff_t(before), request.outOfTurn.end(), true);
    return request.examples.size() - std::size_t(chosen) >= nextCheckpoint(*earlier.checkpoint);
}

RoundSummary startSummary(const RoundRequest& request)
{
    return {.revision = request.revision,
            .basis = request.basis,
            .labels = request.examples.size(),
            .labeled = request.examples.size() + request.checkLabels,
            .pool = request.pool.size(),
            .outOfTurn = std::size_t(std::ranges::count(request.outOfTurn, true))};
}

void followLeads(const RoundRequest& request, std::vector<Question>& ranking)
{
    const std::size_t length = ranking.size();
    const std::vector<std::size_t> perClass = request.examples.perClass();
    std::vector<Question> first;
    for (std::size_t position = 0; position < request.leads.size(); ++position) {
        const auto lead = std::ranges::find_if(request.leads[position], [&](ItemId item) {
            return std::ranges::binary_search(request.pool, item) &&
                   std::ranges::count(first, item, &Question::item) == 0;
        });
        if (perClass[position] == 0 && lead != request.leads[position].end())
            first.push_back({*lead, Reason::Explore});
    }
    std::erase_if(ranking, [&](const Question& each) {
        return std::ranges::count(first, each.item, &Question::item) > 0;
    });
    ranking.insert(ranking.begin(), first.begin(), first.end());
    ranking.resize(length);
}

std::vector<Question> exploringQuestions(const RoundRequest& request, std::uint64_t seed)
{
    std::vector<Question> questions;
    for (const ItemId item :
         explore(request.data, request.pool, request.examples.items, request.rankCount, seed))
        questions.push_back({item, Reason::Explore});
    followLeads(request, questions);
    return questions;
}

std::vector<Question> interleave(const std::vector<ItemId>& ranked, const Detour& detour, std::size_t labels)
{
    std::vector<Question> questions;
    std::unordered_set<ItemId> taken;
    auto nextRanked = ranked.begin();
    auto nextExtra = detour.items.begin();
    while (questions.size() < ranked.size()) {
        // Counting from the labels so far keeps the share the same with batches of one.
        const bool explores =
            (labels + questions.size()) % detour.period == 2 && nextExtra != detour.items.end();
        const ItemId item = explores ? *nextExtra++ : *nextRanked++;
        if (taken.insert(item).second)
            questions.push_back({item, explores ? Reason::Explore : Reason::Informative});
    }
    return questions;
}

void describePool(const Survey& survey, RoundSummary& summary)
{
    summary.constant = survey.constant;
    summary.stability = survey.maxChange;
    summary.maxEntropy = survey.maxEntropy;
    summary.meanEntropy = survey.meanEntropy;
    summary.meanError = survey.meanError;
    summary.minMargin = survey.minMargin;
}

void describeSelection(const RoundRequest& request, std::vector<ItemId> next, Scores scores,
                       RoundSummary& summary)
{
    summary.nextItems = std::move(next);
    summary.nextPredictions = std::move(scores.prediction);
    summary.nextConfidence = std::move(scores.confidence);
    if (request.history.empty() || request.history.back().basis != request.basis)
        return;
    const RoundSummary& before = request.history.back();
    for (std::size_t example = before.labels; example < request.examples.size(); ++example) {
        const auto at = std::size_t(std::ranges::find(before.nextItems, request.examples.items[example]) -
                                    before.nextItems.begin());
        if (at >= std::min(before.nextConfidence.size(), before.nextPredictions.size()))
            continue;
        summary.selectedConfidence.push_back(before.nextConfidence[at]);
        summary.selectedRight +=
            request.examples.has(example, std::size_t(before.nextPredictions[at])) ? 1 : 0;
    }
}

TrackRecord trackRecord(const RoundRequest& request)
{
    const Examples& examples = request.examples;
    std::unordered_map<ItemId, std::size_t> positions;
    for (std::size_t at = 0; at < examples.size(); ++at)
        positions[examples.items[at]] = at;
    const std::vector<std::size_t> perClass = examples.perClass();

    TrackRecord record;
    double variance = 0;
    // Newest first, so that each item counts once, by the last model that had not seen its label.
    for (const RoundSummary& round : std::views::reverse(request.history)) {
        const std::size_t known =
            std::min({round.nextItems.size(), round.nextPredictions.size(), round.nextConfidence.size()});
        for (std::size_t at = 0; at < known; ++at) {
            const auto found = positions.find(round.nextItems[at]);
            const auto predicted = std::size_t(round.nextPredictions[at]);
            if (found == positions.end() || predicted >= perClass.size())
                continue;
            const double chance = double(perClass[predicted]) / double(examples.size());
            const double claim = std::max(0.0, round.nextConfidence[at] - chance);
            record.skill += claim * (double(examples.has(found->second, predicted)) - chance);
            variance += claim * claim * chance * (1 - chance);
            ++record.items;
            positions.erase(found);
        }
    }
    record.skill = variance > 0 ? record.skill / std::sqrt(variance) : 0;
    return record;
}

void judgeLearning(const RoundRequest& request, const EarlierRounds& earlier,
                   const std::function<double()>& validate, RoundSummary& summary)
{
    summary.learning = summary.learning || (earlier.last && earlier.last->learning);
    if (summary.learning || !summary.checkpoint) {
        summary.notLearning = !summary.learning && earlier.last->notLearning;
        return;
    }
    // Cross-validation can pass pure noise if the model chose the items, as their positions give earlier
    // labels away. So it counts only for labels that mostly came another way. Both tests are repeated until
    // one passes, so their bars are high.
    const Examples& examples = request.examples;
    const TrackRecord record = trackRecord(request);
    const double validated = validate();
    summary.learning = record.skill >= 3.5 || (2 * record.items < examples.size() && validated >= 4.5);

    // A model that is learning slowly gets the benefit of the doubt, and less of it as the labels grow.
    const auto labels = double(examples.size());
    const bool isDoubtful = record.skill < labels / 250 - 0.5 || (record.skill < 2 && validated < 1);
    const std::size_t minority = examples.size() - std::ranges::max(examples.perClass());
    summary.notLearning = !summary.learning && isDoubtful && labels >= 200 && minority >= 40;
}

std::vector<ItemId> probesOf(const RoundRequest& request)
{
    constexpr std::size_t mostProbes = 20'000;
    return Random(request.settings.seed, UINT64_MAX).sample(itemsBetween(0, request.data.rows()), mostProbes);
}

void describeProbes(const RoundRequest& request, const Scores& scores, const RoundSummary* previous,
                    RoundSummary& summary)
{
    const std::vector<ItemId> probes = probesOf(request);
    const std::size_t stopSet = std::min<std::size_t>(probes.size(), 2000);
    for (const ItemId item : probes)
        summary.probePredictions.push_back(std::uint16_t(scores.prediction[item]));
    for (std::size_t at = 0; at < stopSet; ++at)
        summary.meanConfidence += scores.confidence[probes[at]] / double(stopSet);
    if (!previous || previous->probePredictions.size() != probes.size())
        return;

    Confusion agreement(request.examples.classCount);
    std::vector<double> sizes(request.examples.classCount, 1);
    for (const std::size_t predicted : summary.probePredictions)
        ++sizes[predicted];
    summary.changed = 0;
    summary.progress = 0;
    for (std::size_t at = 0; at < probes.size(); ++at) {
        const std::size_t before = previous->probePredictions[at];
        if (at < stopSet)
            agreement.add(before, summary.probePredictions[at]);
        const std::size_t now = summary.probePredictions[at];
        if (before == now)
            continue;
        // The new class is likelier than the old by tanh(lead / 2). To macro-F1, an item of a small class is
        // worth more.
        const double weight = summary.aimsAtF1
                                  ? (1 / sizes[before] + 1 / sizes[now]) / double(2 * sizes.size())
                                  : 1 / double(probes.size());
        *summary.progress += weight * std::tanh(scores.lead[probes[at]] / 2);
        if (std::ranges::binary_search(request.pool, probes[at]))
            ++*summary.changed;
    }
    summary.kappa = agreement.kappa();
}

} // namespace plateau
