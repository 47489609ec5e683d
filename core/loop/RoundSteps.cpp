#include "core/loop/RoundSteps.h"

#include "core/analysis/SmoothingTrial.h"
#include "core/base/RandomSample.h"
#include "core/data/Metrics.h"
#include "core/loop/Registry.h"
#include "core/models/Model.h"
#include "core/models/blend/Blend.h"
#include "core/samplers/Exploration.h"
#include "core/samplers/UnseenKinds.h"
#include "core/task/TaskTraits.h"

#include <algorithm>
#include <ranges>
#include <unordered_map>
#include <unordered_set>

namespace plateau {

std::size_t nextCheckpoint(const RoundSummary& checkpoint)
{
    return checkpoint.labels + std::max<std::size_t>(10, checkpoint.inTurn() / 10);
}

RoundSteps::RoundSteps(const RoundRequest& request, const Progress& progress)
    : m_request(request)
    , m_needs(needsOf(request.settings))
    , m_fit{.data = request.data,
            .examples = request.examples,
            .c = cOf(request.settings, request.data, request.examples.classCount),
            .warmStart = request.warmStart,
            .seed = Random(request.settings.seed, request.examples.size()).next(),
            .progress = progress,
            .guessPositions = request.guessPositions}
    , m_round{.summary = {.revision = request.revision,
                          .basis = request.basis,
                          .labels = request.examples.size(),
                          .labeled = request.examples.size() + request.checkLabels,
                          .pool = request.pool.size(),
                          .outOfTurn = std::size_t(std::ranges::count(request.outOfTurn, true))}}
{
    if (!followsPaper())
        m_needs |= NeedsProbabilities;
    if (isForPerson())
        m_needs |= NeedsForecast | NeedsEta;
    for (const RoundSummary& round : request.history) {
        if (round.fitted && round.basis == request.basis &&
            (round.labels < m_examples.size() || request.purpose == Purpose::Prediction)) {
            m_last = &round;
            m_checkpoint = round.checkpoint ? &round : m_checkpoint;
        }
    }
}

Round RoundSteps::run()
{
    if (!canFit()) {
        m_round.ranking = chooseWithoutModel();
        for (const Question& question : m_round.ranking)
            m_summary.nextItems.push_back(question.item);
        return std::move(m_round);
    }
    m_summary.fitted = true;
    m_summary.allClasses = std::ranges::count(m_examples.perClass(), 0) == 0;
    m_summary.checkpoint = isCheckpoint();
    m_fit.progress.step("Training", 0, 4);
    if (m_fit.warmStart && !m_fit.warmStart->levels.empty()) {
        m_round.warmStart = m_fit.warmStart->unpacked();
        m_fit.warmStart = &m_round.warmStart;
    }
    fit();
    if (m_request.purpose == Purpose::Prediction)
        return std::move(m_round);
    keepWarmStart(*m_round.model);
    m_fit.progress.step("Training", 2, 4);
    score();
    m_round.ranking = choose();
    if (m_request.onRanked)
        m_request.onRanked(m_round.ranking);
    m_fit.progress.step("Training", 3, 4);
    judge();
    // A weight for each word and each of many classes would make the project far larger than its data.
    constexpr std::size_t manyClasses = 16;
    constexpr std::size_t manyWeights = 100'000;
    if (m_examples.classCount >= manyClasses && m_round.warmStart.weights.size() >= manyWeights)
        m_round.warmStart = m_round.warmStart.packed();
    return std::move(m_round);
}

void RoundSteps::keepWarmStart(const Model& model)
{
    m_round.warmStart = model.warmStart();
    m_fit.warmStart = &m_round.warmStart;
}

/// Labels that the annotator chose do not bring a checkpoint nearer.
bool RoundSteps::isCheckpoint() const
{
    if (!m_checkpoint || m_request.pool.empty())
        return true;
    const std::vector<bool>& outOfTurn = m_request.outOfTurn;
    const auto chosen =
        outOfTurn.empty()
            ? 0
            : std::count(outOfTurn.begin() + std::ptrdiff_t(m_checkpoint->labels), outOfTurn.end(), true);
    return m_examples.size() - std::size_t(chosen) >= nextCheckpoint(*m_checkpoint);
}

void RoundSteps::chooseSmoothing()
{
    if (!m_request.smoothing)
        return;
    m_smoothing = m_request.smoothing(m_fit.progress);
    const bool isSettled =
        m_last && (!m_summary.checkpoint || m_checkpoint->labels >= examplesToJudgeSmoothing);
    const SmoothingTrial trial =
        isSettled ? SmoothingTrial{m_last->smoothed} : trySmoothing(*m_smoothing, m_request.data, m_examples);
    m_summary.smoothed = trial.helps;
    m_summary.learning = m_summary.learning || trial.beatsChance;
    if (m_summary.smoothed)
        m_fit.smoothing = m_smoothing.get();
}

std::vector<Question> RoundSteps::lookForUnseenKinds()
{
    constexpr std::size_t sampleSize = 600;
    constexpr std::size_t mostLabeled = 1000;
    // Among thousands of plain features, all items are about equally far apart.
    if (followsPaper() || !(m_needs & NeedsExploration) || !(m_smoothing || Blend::suits(m_request.data)))
        return {};
    const auto placesOf = [&](std::span<const ItemId> items) {
        Dataset rows = m_request.data.subset(items);
        return m_smoothing ? Dataset(m_smoothing->apply(rows)) : std::move(rows);
    };
    Random random(m_fit.seed, 3);
    const std::vector<ItemId> sample = sampleItems(random, m_request.pool, sampleSize);
    const std::vector<UnseenKind> kinds =
        unseenKinds(placesOf(sample), placesOf(sampleItems(random, m_examples.items, mostLabeled)));
    const double unlabeled = double(m_summary.pool) / double(m_summary.pool + m_summary.labels);
    m_summary.unseen = kinds.empty() ? 0 : kinds.front().share * unlabeled;
    std::vector<Question> questions(kinds.size());
    std::ranges::transform(kinds, questions.begin(), [&](const UnseenKind& kind) {
        return Question{sample[kind.centre], Reason::Explore};
    });
    return questions;
}

void RoundSteps::putLeadsFirst(std::vector<Question>& ranking, std::span<const Question> others) const
{
    const std::size_t length = ranking.size();
    const std::vector<std::size_t> perClass = m_examples.perClass();
    std::vector<Question> first;
    for (std::size_t position = 0; position < m_request.leads.size(); ++position) {
        const auto lead = std::ranges::find_if(m_request.leads[position], [&](ItemId item) {
            return std::ranges::binary_search(m_request.pool, item) &&
                   std::ranges::count(first, item, &Question::item) == 0;
        });
        if (perClass[position] == 0 && lead != m_request.leads[position].end())
            first.push_back({*lead, Reason::Explore});
    }
    for (const Question& other : others) {
        if (std::ranges::count(first, other.item, &Question::item) == 0)
            first.push_back(other);
    }
    std::erase_if(ranking, [&](const Question& each) {
        return std::ranges::count(first, each.item, &Question::item) > 0;
    });
    ranking.insert(ranking.begin(), first.begin(), first.end());
    ranking.resize(length);
}

std::vector<Question> RoundSteps::chooseWithoutModel()
{
    std::vector<Question> questions;
    for (const ItemId item :
         explore(m_request.data, m_request.pool, m_examples.items, m_request.rankCount, m_fit.seed))
        questions.push_back({item, Reason::Explore});
    putLeadsFirst(questions);
    return questions;
}

RoundSteps::Exploration RoundSteps::unlabeledRegions(std::size_t period) const
{
    return {explore(m_request.data, m_request.pool, m_examples.items, m_request.rankCount / period + 1,
                    m_fit.seed),
            period};
}

std::vector<Question> RoundSteps::questionsFrom(const std::vector<ItemId>& ranked,
                                                const Exploration& exploration)
{
    std::vector<Question> questions;
    std::unordered_set<ItemId> taken;
    auto nextRanked = ranked.begin();
    auto nextExtra = exploration.items.begin();
    while (questions.size() < ranked.size()) {
        // Counting from the labels so far keeps the share the same with batches of one.
        const bool explores = (m_examples.size() + questions.size()) % exploration.period == 2 &&
                              nextExtra != exploration.items.end();
        const ItemId item = explores ? *nextExtra++ : *nextRanked++;
        if (taken.insert(item).second)
            questions.push_back({item, explores ? Reason::Explore : Reason::Informative});
    }
    putLeadsFirst(questions, lookForUnseenKinds());
    return questions;
}

void RoundSteps::describePool(const Survey& survey)
{
    m_summary.constant = survey.constant;
    m_summary.stability = survey.maxChange;
    m_summary.maxEntropy = survey.maxEntropy;
    m_summary.meanEntropy = survey.meanEntropy;
    m_summary.meanError = survey.meanError;
    m_summary.minMargin = survey.minMargin;
}

void RoundSteps::describeSelection(std::vector<ItemId> next, Scores scores)
{
    m_summary.nextItems = std::move(next);
    m_summary.nextPredictions = std::move(scores.prediction);
    m_summary.nextConfidence = std::move(scores.confidence);
    if (m_request.history.empty() || m_request.history.back().basis != m_request.basis)
        return;
    const RoundSummary& before = m_request.history.back();
    for (std::size_t example = before.labels; example < m_examples.size(); ++example) {
        const auto at = std::size_t(std::ranges::find(before.nextItems, m_examples.items[example]) -
                                    before.nextItems.begin());
        if (at >= std::min(before.nextConfidence.size(), before.nextPredictions.size()))
            continue;
        m_summary.selectedConfidence.push_back(before.nextConfidence[at]);
        m_summary.selectedRight += m_examples.has(example, std::size_t(before.nextPredictions[at])) ? 1 : 0;
    }
}

void RoundSteps::describeDoubt(std::span<const ItemId> pool, const Scores& scores,
                               std::span<const ItemId> items)
{
    if (!isForPerson() || !m_request.checkRows || pool.empty() || pool.size() < m_request.pool.size())
        return;
    std::vector<std::pair<float, ItemId>> order;
    for (const ItemId row : smallestBy(pool, m_request.rankCount, [&](ItemId at) { return scores.gap[at]; }))
        order.emplace_back(scores.gap[row], items.empty() ? row : items[row]);
    const float widest = order.back().first;
    const std::vector<float> gaps = m_round.model->score(*m_request.checkRows).gap;
    for (std::size_t row = 0; row < gaps.size(); ++row) {
        if (gaps[row] <= widest)
            order.emplace_back(gaps[row],
                               row < m_request.reserve.size() ? m_request.reserve[row] : testRowId(row));
    }
    std::ranges::sort(order);
    for (const auto& entry : order)
        m_summary.doubtful.push_back(entry.second);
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

void RoundSteps::judgeLearning(const std::function<double()>& validate)
{
    m_summary.learning = m_summary.learning || (m_last && m_last->learning);
    if (m_summary.learning || !m_summary.checkpoint) {
        m_summary.notLearning = !m_summary.learning && m_last->notLearning;
        return;
    }
    // Cross-validation can pass pure noise if the model chose the items, as their positions give earlier
    // labels away. So it counts only for labels that mostly came another way. Both tests are repeated until
    // one passes, so their bars are high.
    const TrackRecord record = trackRecord(m_request);
    const double validated = validate();
    m_summary.learning = record.skill >= 3.5 || (2 * record.items < m_examples.size() && validated >= 4.5);

    // A model that is learning slowly gets the benefit of the doubt, and less of it as the labels grow.
    const auto labels = double(m_examples.size());
    const bool isDoubtful = record.skill < labels / 250 - 0.5 || (record.skill < 2 && validated < 1);
    const std::size_t minority = m_examples.size() - std::ranges::max(m_examples.perClass());
    m_summary.notLearning = !m_summary.learning && isDoubtful && labels >= 200 && minority >= 40;
}

std::vector<ItemId> RoundSteps::probes() const
{
    constexpr std::size_t mostProbes = 20'000;
    return Random(m_request.settings.seed, UINT64_MAX)
        .sample(itemsBetween(0, m_request.data.rows()), mostProbes);
}

void RoundSteps::describeProbes(const Scores& scores)
{
    const std::vector<ItemId> items = probes();
    const std::size_t stopSet = std::min<std::size_t>(items.size(), 2000);
    for (const ItemId item : items)
        m_summary.probePredictions.push_back(std::uint16_t(scores.prediction[item]));
    for (std::size_t at = 0; at < stopSet; ++at)
        m_summary.meanConfidence += scores.confidence[items[at]] / double(stopSet);
    if (!m_checkpoint || m_checkpoint->probePredictions.size() != items.size())
        return;

    Confusion agreement(m_examples.classCount);
    std::vector<double> sizes(m_examples.classCount, 1);
    for (const std::size_t predicted : m_summary.probePredictions)
        ++sizes[predicted];
    m_summary.changed = 0;
    m_summary.progress = 0;
    for (std::size_t at = 0; at < items.size(); ++at) {
        const std::size_t before = m_checkpoint->probePredictions[at];
        if (at < stopSet)
            agreement.add(before, m_summary.probePredictions[at]);
        const std::size_t now = m_summary.probePredictions[at];
        if (before == now)
            continue;
        // The new class is likelier than the old by tanh(lead / 2). To macro-F1, an item of a small class is
        // worth more.
        const double weight = m_summary.aimsAtF1
                                  ? (1 / sizes[before] + 1 / sizes[now]) / double(2 * sizes.size())
                                  : 1 / double(items.size());
        *m_summary.progress += weight * std::tanh(scores.lead[items[at]] / 2);
        if (std::ranges::binary_search(m_request.pool, items[at]))
            ++*m_summary.changed;
    }
    m_summary.kappa = agreement.kappa();
}

} // namespace plateau
