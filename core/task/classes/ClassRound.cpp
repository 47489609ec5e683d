
#include "core/analysis/Committee.h"
#include "core/analysis/Forecast.h"
#include "core/analysis/OutputChange.h"
#include "core/analysis/Quire.h"
#include "core/analysis/RareClasses.h"
#include "core/base/Parallel.h"
#include "core/base/RandomSample.h"
#include "core/loop/KernelChoice.h"
#include "core/loop/Registry.h"
#include "core/loop/RoundSteps.h"
#include "core/loop/ThresholdTuning.h"
#include "core/task/classes/ClassLearning.h"

#include <future>

namespace plateau {
namespace {

/// Up to this many rows, a round keeps all their scores and starts no thread for its own steps.
constexpr Eigen::Index fewRows = 30'000;

class ClassRound final : public RoundSteps
{
public:
    ClassRound(const RoundRequest& request, const Progress& progress);

private:
    [[nodiscard]] bool canFit() const override;
    void fit() override;
    void score() override;
    [[nodiscard]] std::vector<Question> choose() override;
    void judge() override;

    [[nodiscard]] Exploration planExploration() const;
    [[nodiscard]] bool scoresOnlyPart() const;
    void surveyPart();
    [[nodiscard]] std::vector<ItemId> sampled(std::span<const float> votes, std::span<const float> quire);
    /// Where a class is rare, aims at macro-F1 in place of accuracy.
    void chooseAim();
    [[nodiscard]] bool showsRareClass();
    /// By the predictions for the probes, as a part of an even share.
    [[nodiscard]] double smallestClassShare() const;
    /// Adds `offsets` to the model's outputs before it picks a class, in favour of rare classes.
    void applyOffsets(std::vector<float> offsets);
    void recordSelection();
    void scoreStability();
    void compareKernel();
    void chooseThresholds();
    void forecast();
    const DenseRows& crossValidated();
    /// By row. Where only part is scored, that is the probes, and the other rows have zeros.
    const Scores& allScores();
    [[nodiscard]] Scores scoresOf(std::span<const ItemId> items) const;

    Fitter m_fitter = fitterOf(m_request.settings);
    std::shared_ptr<const Sampler> m_sampler = samplerOf(m_request.settings);
    /// The paper's models and its protocol keep its stability score, which is about the weights.
    bool m_scoresOutputs = modelOf(m_request.settings).isFlexible && !followsPaper();
    Survey m_survey;
    std::optional<Scores> m_shortlistScores; ///< Those of Survey::doubtful, if they are known.
    Scores m_probeScores;
    Examples m_judged; ///< The examples that are cross-validated: all, or a sample of many.
    std::optional<DenseRows> m_crossValidated;
    std::future<Exploration> m_exploration;
};

ClassRound::ClassRound(const RoundRequest& request, const Progress& progress)
    : RoundSteps(request, progress)
{
    if (request.settings.eta || m_scoresOutputs)
        m_needs &= ~NeedsEta;
    if (request.purpose == Purpose::Trial)
        m_needs &= ~(NeedsEta | NeedsQuireShare);
    m_fit.probabilities = modelOf(request.settings).isFlexible ||
                          (m_needs & (NeedsProbabilities | NeedsEta | NeedsQuireShare)) != 0;
    if (request.settings.preimage)
        m_fit.kernel = kernelFor(request.settings, request.data);
    else if (request.settings.hasKernel() && !request.settings.c)
        m_fit.c *= kernelCFactor;
}

bool ClassRound::canFit() const
{
    return m_examples.classCount - std::size_t(std::ranges::count(m_examples.perClass(), 0)) >= 2;
}

void ClassRound::judge()
{
    chooseAim();
    recordSelection();
    if (m_scoresOutputs)
        scoreStability();
    if (m_survey.scores)
        describeDoubt(m_request.pool, *m_survey.scores);
    if (m_summary.checkpoint && m_request.purpose != Purpose::Trial)
        describeProbes(allScores());
    judgeLearning([this] {
        const DenseRows& heldOut = crossValidated();
        return skillOf(heldOut, m_judged);
    });
    // The kinds of a very rare class are too small to be seen in a sample. With one that is only rare, the
    // forecast means little until it is in points of macro-F1.
    if (m_summary.checkpoint && m_summary.unseen && smallestClassShare() < (m_summary.aimsAtF1 ? 0.1 : 0.3))
        m_summary.unseen.reset();
    compareKernel();
    chooseThresholds();
    // The posterior is that of a linear model, and knows nothing of trees.
    const bool hasPosterior = canForecast(m_request.data) && !m_round.model->isSlow();
    if (m_summary.checkpoint && (m_needs & NeedsForecast) && hasPosterior)
        forecast();
    // A smoothed model settles sooner, while the few items of a very rare class are still turning up.
    const double rareClassFactor = m_summary.smoothed && m_summary.aimsAtF1 && !m_summary.unseen ? 1.5 : 1;
    m_summary.realShare = rareClassFactor * realShareOf(m_request.settings, m_request.data, hasPosterior);
    if (!m_request.checkRows)
        return;
    m_summary.checkPredictions = m_round.model->score(*m_request.checkRows).prediction;
    for (float& prediction : m_summary.checkPredictions)
        prediction =
            m_request.classIds.empty() ? prediction : float(m_request.classIds[std::size_t(prediction)]);
}

void ClassRound::fit()
{
    m_summary.checkpoint = m_summary.checkpoint || followsPaper();
    m_summary.learning = followsPaper() || (m_last && m_last->learning);
    const bool onlyPredicts = m_request.purpose == Purpose::Prediction;
    // The exploration does not depend on the model, so in a large pool it is worked out meanwhile.
    const bool inParallel = !onlyPredicts && m_request.data.rows() > fewRows && threadCount() > 1;
    m_exploration = std::async(inParallel ? std::launch::async : std::launch::deferred,
                               [this] { return planExploration(); });
    chooseSmoothing();
    if (!m_summary.checkpoint)
        m_fit.memberWeights = m_last->memberWeights;
    m_round.model = m_fitter(m_fit);
    m_summary.memberWeights = m_round.model->memberWeights();
    if (!m_summary.checkpoint) {
        m_summary.aimsAtF1 = m_last->aimsAtF1;
        applyOffsets(m_last->offsets);
    }
    if (onlyPredicts) {
        keepWarmStart(*m_round.model);
        chooseAim();
    }
}

/// Items on the boundary neither turn up a missing class nor show whether the model is right away from it.
RoundSteps::Exploration ClassRound::planExploration() const
{
    constexpr std::size_t labelsBeforeDoubt = 50;
    if (followsPaper())
        return {};
    if (!m_summary.allClasses)
        return unlabeledRegions(3);
    if (!m_summary.learning && m_last && m_examples.size() >= labelsBeforeDoubt)
        return {sampleItems(Random(m_fit.seed, 1), m_request.pool, m_request.rankCount / 3 + 1), 3};
    // The forecast knows nothing of a cluster that the model is confidently wrong about.
    if ((m_needs & NeedsExploration) && (canForecast(m_request.data) || m_request.settings.hasKernel()))
        return unlabeledRegions(5);
    return {};
}

bool ClassRound::scoresOnlyPart() const
{
    return m_round.model->isSlow() && m_request.data.rows() > fewRows &&
           !ownMethods(m_request.settings).samplers.contains(m_request.settings.sampler);
}

/// A slow model sees a fresh random sample, and the items that its linear member doubts most.
void ClassRound::surveyPart()
{
    constexpr std::size_t sampleSize = 8000;
    constexpr std::size_t doubted = 2000;
    std::vector<ItemId> items =
        sampleItems(Random(m_fit.seed, 2), m_request.pool, sampleSize + m_request.rankCount);
    const std::vector<ItemId> sample = items;
    std::optional<Survey> whole;
    if (const LogisticRegression* linear = m_round.model->logistic()) {
        whole = surveyPool(*linear, m_request.data, m_request.pool, {.doubtful = doubted});
        items.insert(items.end(), whole->doubtful.begin(), whole->doubtful.end());
    }
    std::ranges::sort(items);
    items.erase(std::ranges::unique(items).begin(), items.end());
    std::vector<ItemId> sampledRows(sample.size());
    std::ranges::transform(sample, sampledRows.begin(), [&](ItemId item) {
        return ItemId(std::ranges::lower_bound(items, item) - items.begin());
    });
    std::ranges::sort(sampledRows);

    m_survey = surveyPool(*m_round.model, m_request.data.subset(items), sampledRows, {.keepsScores = true});
    m_shortlistScores = std::exchange(m_survey.scores, std::nullopt);
    m_survey.doubtful = std::move(items);
    if (whole) {
        m_survey.maxChange = whole->maxChange;
        m_survey.constant = m_survey.constant && whole->constant;
    }
    describePool(m_survey);
}

void ClassRound::score()
{
    if (scoresOnlyPart())
        return surveyPart();
    const std::optional<std::size_t> shortlist =
        m_request.data.rows() > fewRows ? m_sampler->shortlist(m_request.rankCount) : std::nullopt;
    m_survey = surveyPool(*m_round.model, m_request.data, m_request.pool,
                          {.doubtful = shortlist.value_or(0), .keepsScores = !shortlist});
    describePool(m_survey);
}

const Scores& ClassRound::allScores()
{
    if (!scoresOnlyPart()) {
        if (!m_survey.scores)
            m_survey.scores = m_round.model->score(m_request.data);
        return *m_survey.scores;
    }
    if (m_probeScores.prediction.empty()) {
        const std::vector<ItemId> items = probes();
        const Scores scores = m_round.model->score(m_request.data.subset(items));
        m_probeScores.resize(std::size_t(m_request.data.rows()));
        for (ItemId at = 0; at < ItemId(items.size()); ++at)
            m_probeScores.paste(scores.subset({&at, 1}), std::size_t(items[at]));
    }
    return m_probeScores;
}

Scores ClassRound::scoresOf(std::span<const ItemId> items) const
{
    return m_survey.scores ? m_survey.scores->subset(items)
                           : m_round.model->score(m_request.data.subset(items));
}

std::vector<ItemId> ClassRound::sampled(std::span<const float> votes, std::span<const float> quire)
{
    if (m_survey.scores)
        return m_sampler->rank({m_request.data, m_request.pool, *m_survey.scores, m_fit.seed, votes, quire,
                                m_round.model.get(), &m_examples},
                               m_request.rankCount);
    const Dataset rows = m_request.data.subset(m_survey.doubtful);
    const auto ofShortlist = [&](std::span<const float> values) {
        std::vector<float> some(values.empty() ? 0 : m_survey.doubtful.size());
        for (std::size_t at = 0; at < some.size(); ++at)
            some[at] = values[m_survey.doubtful[at]];
        return some;
    };
    std::vector<ItemId> ranked =
        m_sampler->rank({rows, itemsBetween(0, rows.rows()),
                         m_shortlistScores ? *m_shortlistScores : m_round.model->score(rows), m_fit.seed,
                         ofShortlist(votes), ofShortlist(quire)},
                        m_request.rankCount);
    for (ItemId& item : ranked)
        item = m_survey.doubtful[item];
    return ranked;
}

std::vector<Question> ClassRound::choose()
{
    const std::vector<ItemId>& pool = m_request.pool;

    std::vector<float> votes;
    std::vector<float> quire;
    if ((m_needs & NeedsCommittee) && !pool.empty())
        votes = voteEntropies(m_fit, scoresOnlyPart() ? Fitter(LogisticRegression::fit) : m_fitter);
    if ((m_needs & NeedsQuire) && !pool.empty()) {
        quire = quireValues(m_request.data, m_examples, pool, m_request.settings.seed);
        m_summary.quire = std::ranges::max(quire);
    }
    const std::vector<ItemId> ranked = sampled(votes, quire);
    if (!votes.empty()) {
        const auto batch = std::span(ranked).first(
            std::min(ranked.size(), followsPaper() ? m_request.rankCount : m_request.settings.batch));
        m_summary.agreement = 1;
        for (const ItemId item : batch)
            *m_summary.agreement -= votes[item] / double(batch.size());
    }
    return questionsFrom(ranked, m_exploration.get());
}

const DenseRows& ClassRound::crossValidated()
{
    if (!m_crossValidated) {
        const DenseRows* known = m_round.model->heldOutOutputs();
        m_judged = known ? m_examples : m_examples.sample(Model::mostHeldOut, m_fit.seed);
        m_crossValidated = known ? *known : crossValidatedOutputs(m_fit.with(m_judged), m_fitter, 4);
    }
    return *m_crossValidated;
}

void ClassRound::chooseAim()
{
    if (followsPaper() || !m_summary.checkpoint || !m_summary.allClasses || !showsRareClass())
        return;
    const Dataset sample = m_request.data.subset(sampleItems(Random(m_fit.seed), m_request.pool, 10'000));
    m_summary.aimsAtF1 = true;
    const DenseRows& heldOut = crossValidated();
    const double poolWeight =
        double(m_request.pool.size()) / double(std::max<Eigen::Index>(1, sample.rows()));
    applyOffsets(offsetsForMacroF1(m_judged, heldOut, m_round.model->outputs(sample, 0, sample.rows()),
                                   poolWeight * double(m_judged.size()) / double(m_examples.size())));
}

bool ClassRound::showsRareClass()
{
    // A young model predicts the class that happens to have the fewest labels for next to nothing.
    constexpr std::size_t labelsForEachClass = 50;
    constexpr std::size_t enoughLabels = 400;
    if (m_examples.size() < std::min(labelsForEachClass * m_examples.classCount, enoughLabels) &&
        m_examples.size() < m_request.pool.size())
        return false;
    if (!scoresOnlyPart())
        return hasRareClass(m_examples, m_request.pool, allScores());
    return hasRareClass({.classCount = m_examples.classCount}, probes(), allScores());
}

double ClassRound::smallestClassShare() const
{
    std::vector<std::size_t> sizes(m_examples.classCount);
    for (const std::size_t predicted : m_summary.probePredictions)
        ++sizes[predicted];
    return double(sizes.size() * std::ranges::min(sizes)) / double(m_summary.probePredictions.size());
}

void ClassRound::applyOffsets(std::vector<float> offsets)
{
    m_summary.offsets = std::move(offsets);
    if (std::ranges::all_of(m_summary.offsets, [](float offset) { return offset == 0; }))
        return;
    m_round.model = m_round.model->leaning(m_summary.offsets);
    // Scores that were taken already have the old predictions.
    m_probeScores = {};
    if (m_survey.scores) {
        m_survey = {};
        m_survey = surveyPool(*m_round.model, m_request.data, m_request.pool, {.keepsScores = true});
        describePool(m_survey);
    }
}

void ClassRound::recordSelection()
{
    std::vector<ItemId> next(std::min(
        m_round.ranking.size(),
        std::max<std::size_t>({200, m_request.settings.batch, followsPaper() ? 0 : m_examples.size() / 10})));
    for (std::size_t at = 0; at < next.size(); ++at)
        next[at] = m_round.ranking[at].item;
    describeSelection(next, scoresOf(next));
}

void ClassRound::scoreStability()
{
    constexpr std::size_t candidates = 50;
    const auto confidenceOf = [&](ItemId item) { return m_survey.scores->confidence[item]; };
    // Of a large pool, the head of the ranking stands for the least sure items.
    const Dataset rows = m_request.data.subset(
        m_survey.scores ? smallestBy(m_request.pool, candidates, confidenceOf) : m_summary.nextItems);
    m_summary.stability =
        rows.rows() == 0 ? 0 : stabilityOf(outputChanges(m_round.model->probabilities(rows, 0, rows.rows())));
}

void ClassRound::compareKernel()
{
    m_summary.kernelBetter = m_last && m_last->kernelBetter;
    // Wide data such as text is all but separable as it is.
    const bool isWorthTrying = m_request.purpose == Purpose::Project && !m_request.settings.hasKernel() &&
                               !modelOf(m_request.settings).isFlexible && canForecast(m_request.data) &&
                               m_examples.size() >= 50 && m_examples.size() * m_examples.classCount <= 20'000;
    if (!m_summary.kernelBetter && m_summary.checkpoint && isWorthTrying)
        m_summary.kernelBetter = kernelWouldDoBetter(m_fit, crossValidated());
}

void ClassRound::chooseThresholds()
{
    Thresholds thresholds = defaultThresholds(m_request.data);
    if (m_last) {
        thresholds = {m_last->eta, m_last->quireShare};
        m_summary.tunedAt = m_last->tunedAt;
    }
    const unsigned wanted = m_needs & (NeedsEta | NeedsQuireShare);
    const bool due = followsPaper()
                         ? !m_last
                         : m_summary.checkpoint && m_summary.learning &&
                               m_examples.size() >= std::max<std::size_t>(40, 4 * m_summary.tunedAt);
    if (wanted != 0 && due && !m_request.pool.empty()) {
        if (const auto tuned = tuneThresholds(m_request, allScores(), m_fit.c, wanted, m_fit.progress)) {
            thresholds = *tuned;
            m_summary.tunedAt = m_examples.size();
        }
    }
    m_summary.eta = m_request.settings.eta.value_or(m_scoresOutputs ? outputChangeThreshold : thresholds.eta);
    m_summary.quireShare = thresholds.quireShare;
}

void ClassRound::forecast()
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

} // namespace

Round runClassRound(const RoundRequest& request, const Progress& progress)
{
    return ClassRound(request, progress).run();
}

} // namespace plateau
