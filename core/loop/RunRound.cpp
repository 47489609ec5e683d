#include "core/loop/RunRound.h"

#include "core/analysis/Committee.h"
#include "core/analysis/Forecast.h"
#include "core/analysis/Quire.h"
#include "core/analysis/RareClasses.h"
#include "core/base/Parallel.h"
#include "core/base/RandomSample.h"
#include "core/loop/KernelChoice.h"
#include "core/loop/Registry.h"
#include "core/loop/RegressionRound.h"
#include "core/loop/RoundSteps.h"
#include "core/loop/ThresholdTuning.h"
#include "core/samplers/Exploration.h"

#include <array>
#include <unordered_set>

namespace plateau {
namespace {

/// Up to this many rows, a round keeps all their scores and starts no thread for its own steps.
constexpr Eigen::Index fewRows = 30'000;

/// Items to ask for other reasons than the sampler's: one in every `period` questions.
struct Detour
{
    std::vector<ItemId> items;
    std::size_t period = 3;
};

/// Mixes the detour's items into the sampler's ranking. The result is as long as `ranked`.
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

/// The steps of one round for classes, and what they share.
class RoundWork
{
public:
    RoundWork(const RoundRequest& request, const Progress& progress);

    Round run();

private:
    void fit();
    [[nodiscard]] Detour planDetour() const;
    void survey();
    [[nodiscard]] std::vector<ItemId> sampled(std::span<const float> votes, std::span<const float> quire);
    void rank(const Detour& detour);
    /// Where a class is rare, aims at macro-F1 in place of accuracy.
    void chooseAim();
    /// Adds `offsets` to the model's outputs before it picks a class, in favour of rare classes.
    void lean(std::vector<float> offsets);
    void recordSelection();
    /// Decides whether the model has been shown to beat chance.
    void judgeLearning();
    void compareKernel();
    void chooseThresholds();
    void forecast();
    const DenseRows& crossValidated();
    const Scores& allScores();
    [[nodiscard]] Scores scoresOf(std::span<const ItemId> items) const;
    [[nodiscard]] bool followsPaper() const
    {
        return m_request.purpose == Purpose::Paper || m_request.purpose == Purpose::Trial;
    }

    const RoundRequest& m_request;
    const Examples& m_examples;
    Fitter m_fitter;
    unsigned m_needs;
    FitRequest m_fit;
    EarlierRounds m_earlier;
    Round m_round;
    RoundSummary& m_summary = m_round.summary;
    std::shared_ptr<const Sampler> m_sampler = samplerOf(m_request.settings);
    Survey m_survey;
    std::optional<DenseRows> m_crossValidated;
};

RoundWork::RoundWork(const RoundRequest& request, const Progress& progress)
    : m_request(request)
    , m_examples(request.examples)
    , m_fitter(fitterOf(request.settings))
    , m_needs(needsOf(request.settings))
    , m_fit{.data = request.data,
            .examples = request.examples,
            .c = cOf(request.settings, request.data, request.examples.classCount),
            .warmStart = request.warmStart,
            .seed = Random(request.settings.seed, request.examples.size()).next(),
            .progress = progress}
    , m_earlier(earlierRounds(request))
{
    if (request.purpose == Purpose::Project || request.purpose == Purpose::Prediction)
        m_needs |= NeedsProbabilities | NeedsForecast | NeedsEta;
    if (request.settings.eta)
        m_needs &= ~NeedsEta;
    if (request.purpose == Purpose::Trial)
        m_needs &= ~(NeedsEta | NeedsQuireShare);
    m_fit.probabilities = (m_needs & (NeedsProbabilities | NeedsEta | NeedsQuireShare)) != 0;
    if (request.settings.preimage)
        m_fit.kernel = kernelFor(request.settings, request.data);
    else if (request.settings.hasKernel() && !request.settings.c)
        m_fit.c *= kernelCFactor;
    m_summary = startSummary(request);
}

Round RoundWork::run()
{
    const auto missing = std::size_t(std::ranges::count(m_examples.perClass(), 0));
    if (m_examples.classCount - missing < 2) {
        m_round.ranking = exploringQuestions(m_request, m_fit.seed);
        return std::move(m_round);
    }
    m_summary.fitted = true;
    m_summary.allClasses = missing == 0;
    m_summary.checkpoint = followsPaper() || isCheckpoint(m_request, m_earlier);
    m_summary.learning = followsPaper() || (m_earlier.last && m_earlier.last->learning);

    if (m_request.purpose == Purpose::Prediction) {
        fit();
        chooseAim();
        return std::move(m_round);
    }
    Detour detour;
    if (m_request.data.rows() > fewRows) {
        // The detour does not depend on the model, so the two can be worked out side by side.
        parallelFor(2, [&](std::size_t job) {
            if (job == 0)
                fit();
            else
                detour = planDetour();
        });
    } else {
        fit();
        detour = planDetour();
    }
    survey();
    rank(detour);

    chooseAim();
    recordSelection();
    if (m_summary.checkpoint && m_request.purpose != Purpose::Trial)
        describeProbes(m_request, allScores(), m_earlier.checkpoint, m_summary);
    judgeLearning();
    compareKernel();
    chooseThresholds();
    if (m_summary.checkpoint && (m_needs & NeedsForecast) && canForecast(m_request.data))
        forecast();
    if (m_request.checkRows) {
        m_summary.checkPredictions = m_round.model->score(*m_request.checkRows).prediction;
        for (float& prediction : m_summary.checkPredictions)
            prediction =
                m_request.classIds.empty() ? prediction : float(m_request.classIds[std::size_t(prediction)]);
    }
    return std::move(m_round);
}

void RoundWork::fit()
{
    m_round.model = m_fitter(m_fit);
    m_round.warmStart = m_round.model->warmStart();
    m_fit.warmStart = &m_round.warmStart;
    if (!m_summary.checkpoint) {
        m_summary.aimsAtF1 = m_earlier.last->aimsAtF1;
        lean(m_earlier.last->offsets);
    }
}

/// Items on the boundary neither turn up a missing class nor show whether the model is right away from it.
Detour RoundWork::planDetour() const
{
    constexpr std::size_t labelsBeforeDoubt = 50;
    const auto exploring = [&](std::size_t period) {
        return Detour{explore(m_request.data, m_request.pool, m_examples.items,
                              m_request.rankCount / period + 1, m_fit.seed),
                      period};
    };
    if (followsPaper())
        return {};
    if (!m_summary.allClasses)
        return exploring(3);
    if (!m_summary.learning && m_earlier.last && m_examples.size() >= labelsBeforeDoubt)
        return {sampleItems(Random(m_fit.seed, 1), m_request.pool, m_request.rankCount / 3 + 1), 3};
    // The forecast knows nothing of a cluster that the model is confidently wrong about.
    if ((m_needs & NeedsExploration) && (canForecast(m_request.data) || m_request.settings.hasKernel()))
        return exploring(5);
    return {};
}

void RoundWork::survey()
{
    const std::optional<std::size_t> shortlist =
        m_request.data.rows() > fewRows ? m_sampler->shortlist(m_request.rankCount) : std::nullopt;
    m_survey = surveyPool(*m_round.model, m_request.data, m_request.pool,
                          {.doubtful = shortlist.value_or(0), .keepsScores = !shortlist});
    describePool(m_survey, m_summary);
}

const Scores& RoundWork::allScores()
{
    if (!m_survey.scores)
        m_survey.scores = m_round.model->score(m_request.data);
    return *m_survey.scores;
}

Scores RoundWork::scoresOf(std::span<const ItemId> items) const
{
    return m_survey.scores ? m_survey.scores->subset(items)
                           : m_round.model->score(m_request.data.subset(items));
}

std::vector<ItemId> RoundWork::sampled(std::span<const float> votes, std::span<const float> quire)
{
    if (m_survey.scores)
        return m_sampler->rank({m_request.data, m_request.pool, *m_survey.scores, m_fit.seed, votes, quire},
                               m_request.rankCount);
    const Dataset rows = m_request.data.subset(m_survey.doubtful);
    std::vector<ItemId> ranked = m_sampler->rank(
        {rows, itemsBetween(0, rows.rows()), m_round.model->score(rows), m_fit.seed}, m_request.rankCount);
    for (ItemId& item : ranked)
        item = m_survey.doubtful[item];
    return ranked;
}

void RoundWork::rank(const Detour& detour)
{
    const std::vector<ItemId>& pool = m_request.pool;
    const std::size_t count = m_request.rankCount;
    std::vector<float> votes;
    std::vector<float> quire;
    if ((m_needs & NeedsCommittee) && !pool.empty())
        votes = voteEntropies(m_fit, m_fitter);
    if ((m_needs & NeedsQuire) && !pool.empty()) {
        quire = quireValues(m_request.data, m_examples, pool, m_request.settings.seed);
        m_summary.quire = std::ranges::max(quire);
    }
    const std::vector<ItemId> ranked = sampled(votes, quire);
    m_round.ranking = interleave(ranked, detour, m_examples.size());
    followLeads(m_request, m_round.ranking);
    if (m_request.onRanked)
        m_request.onRanked(m_round.ranking);

    if (!votes.empty()) {
        const auto batch = std::span(ranked).first(std::min(
            ranked.size(), m_request.purpose == Purpose::Project ? m_request.settings.batch : count));
        m_summary.agreement = 1;
        for (const ItemId item : batch)
            *m_summary.agreement -= votes[item] / double(batch.size());
    }
}

const DenseRows& RoundWork::crossValidated()
{
    if (!m_crossValidated)
        m_crossValidated = crossValidatedOutputs(m_fit, m_fitter, 4);
    return *m_crossValidated;
}

void RoundWork::chooseAim()
{
    if (followsPaper() || !m_summary.checkpoint || !m_summary.allClasses ||
        !hasRareClass(m_examples, m_request.pool, allScores()))
        return;
    const Dataset sample = m_request.data.subset(sampleItems(Random(m_fit.seed), m_request.pool, 10'000));
    m_summary.aimsAtF1 = true;
    lean(offsetsForMacroF1(m_examples, crossValidated(), m_round.model->outputs(sample, 0, sample.rows()),
                           double(m_request.pool.size()) / double(std::max<Eigen::Index>(1, sample.rows()))));
}

void RoundWork::lean(std::vector<float> offsets)
{
    m_summary.offsets = std::move(offsets);
    if (std::ranges::all_of(m_summary.offsets, [](float offset) { return offset == 0; }))
        return;
    m_round.model = m_round.model->leaning(m_summary.offsets);
    // Scores that were taken already have the old predictions.
    if (m_survey.scores) {
        m_survey = {};
        m_survey = surveyPool(*m_round.model, m_request.data, m_request.pool, {.keepsScores = true});
        describePool(m_survey, m_summary);
    }
}

void RoundWork::recordSelection()
{
    std::vector<ItemId> next(
        std::min(m_round.ranking.size(), std::max<std::size_t>(200, m_request.settings.batch)));
    for (std::size_t at = 0; at < next.size(); ++at)
        next[at] = m_round.ranking[at].item;
    describeSelection(m_request, next, scoresOf(next), m_summary);
}

void RoundWork::judgeLearning()
{
    if (m_summary.learning || !m_summary.checkpoint) {
        m_summary.notLearning = !m_summary.learning && m_earlier.last->notLearning;
        return;
    }
    // Cross-validation can pass pure noise if the model chose the items, as their positions give earlier
    // labels away. So it counts only for labels that mostly came another way. Both tests are repeated until
    // one passes, so their bars are high.
    const TrackRecord record = trackRecord(m_request);
    const double validated = skillOf(crossValidated(), m_examples);
    m_summary.learning = record.skill >= 3.5 || (2 * record.items < m_examples.size() && validated >= 4.5);

    // A model that is learning slowly gets the benefit of the doubt, and less of it as the labels grow.
    const auto labels = double(m_examples.size());
    const bool isDoubtful = record.skill < labels / 250 - 0.5 || (record.skill < 2 && validated < 1);
    const std::size_t minority = m_examples.size() - std::ranges::max(m_examples.perClass());
    m_summary.notLearning = !m_summary.learning && isDoubtful && labels >= 200 && minority >= 40;
}

void RoundWork::compareKernel()
{
    m_summary.kernelBetter = m_earlier.last && m_earlier.last->kernelBetter;
    // Wide data such as text is all but separable as it is.
    const bool isWorthTrying = m_request.purpose == Purpose::Project && !m_request.settings.hasKernel() &&
                               canForecast(m_request.data) && m_examples.size() >= 50 &&
                               m_examples.size() * m_examples.classCount <= 20'000;
    if (!m_summary.kernelBetter && m_summary.checkpoint && isWorthTrying)
        m_summary.kernelBetter = kernelWouldDoBetter(m_fit, crossValidated());
}

void RoundWork::chooseThresholds()
{
    Thresholds thresholds = defaultThresholds(m_request.data);
    if (m_earlier.last) {
        thresholds = {m_earlier.last->eta, m_earlier.last->quireShare};
        m_summary.tunedAt = m_earlier.last->tunedAt;
    }
    const unsigned wanted = m_needs & (NeedsEta | NeedsQuireShare);
    const bool due =
        followsPaper()
            ? !m_earlier.last
            : m_summary.checkpoint && m_examples.size() >= std::max<std::size_t>(40, 4 * m_summary.tunedAt);
    if (wanted != 0 && due && !m_request.pool.empty()) {
        if (const auto tuned = tuneThresholds(m_request, allScores(), m_fit.c, wanted, m_fit.progress)) {
            thresholds = *tuned;
            m_summary.tunedAt = m_examples.size();
        }
    }
    m_summary.eta = m_request.settings.eta.value_or(thresholds.eta);
    m_summary.quireShare = thresholds.quireShare;
}

void RoundWork::forecast()
{
    FitRequest request = m_fit.with(m_examples);
    // The same draws at every checkpoint make the forecast's curve smoother.
    request.seed = m_request.settings.seed;
    const LogisticRegression* logistic = m_round.model->logistic();
    std::shared_ptr<const LogisticRegression> standIn;
    if (!logistic) {
        request.c = LogisticRegression::defaultC(m_request.data, m_examples.classCount);
        standIn = LogisticRegression::fit(request);
        logistic = standIn.get();
    }
    m_summary.gain = forecastGain(*logistic, request, m_request.pool, m_summary.aimsAtF1);
}

Round runClassRound(const RoundRequest& request, const Progress& progress)
{
    return RoundWork(request, progress).run();
}

/// One round for each task, in the order of the enumeration.
constexpr std::array roundsByTask{runClassRound, runRegressionRound};

} // namespace

Round runRound(const RoundRequest& request, const Progress& progress)
{
    return roundsByTask.at(std::size_t(request.settings.task))(request, progress);
}

} // namespace plateau
