
#include "core/analysis/CrossValidation.h"
#include "core/base/RandomSample.h"
#include "core/loop/Registry.h"
#include "core/loop/RoundSteps.h"
#include "core/task/numbers/NumberLearning.h"

namespace plateau {
namespace {

class NumberRound final : public RoundSteps
{
public:
    NumberRound(const RoundRequest& request, const Progress& progress)
        : RoundSteps(request, progress)
    {
    }

private:
    [[nodiscard]] bool canFit() const override { return m_examples.size() >= 3; }

    void fit() override
    {
        m_fit.previous = m_request.previousModel.get();
        m_fit.retune = m_summary.checkpoint;
        m_round.model = m_fitter(m_fit);
    }

    /// Of a large pool, a round sees a fresh sample.
    void score() override
    {
        constexpr std::size_t mostOfPool = 3000;
        m_sample = sampleItems(Random(m_fit.seed), m_request.pool, std::max(mostOfPool, m_request.rankCount));
        m_rows = m_request.data.subset(m_sample);
        m_scores = m_round.model->score(m_rows);
    }

    [[nodiscard]] std::vector<Question> choose() override
    {
        std::vector<ItemId> ranked =
            samplerOf(m_request.settings)
                ->rank({m_rows, itemsBetween(0, m_rows.rows()), m_scores, m_fit.seed}, m_request.rankCount);
        for (ItemId& row : ranked)
            row = m_sample[row];
        m_summary.nextItems = ranked;
        return questionsFrom(ranked, {});
    }

    void judge() override
    {
        m_summary.constant = std::ranges::min(m_examples.targets) == std::ranges::max(m_examples.targets);
        m_summary.stability = m_sample.empty() ? 0 : std::ranges::max(m_scores.change);
        // The score has no scale that is known beforehand, so the default is a share of the highest so far.
        m_summary.eta =
            m_request.settings.eta.value_or(std::max(0.3 * m_summary.stability, m_last ? m_last->eta : 0));
        const std::size_t labels = m_examples.size();
        m_summary.learning = (m_last && m_last->learning) ||
                             (!m_summary.constant && labels >= 30 && explainedShare() * double(labels) >= 20);
        m_summary.notLearning = !m_summary.learning && !m_summary.constant && labels >= 200;
        if (m_summary.checkpoint && (m_needs & NeedsForecast))
            forecast();
        describeDoubt(itemsBetween(0, m_rows.rows()), m_scores, m_sample);
        if (m_request.checkRows)
            m_summary.checkPredictions = predictionsFor(*m_request.checkRows);
    }

    [[nodiscard]] std::vector<float> predictionsFor(const Dataset& rows) const
    {
        const DenseRows values = m_round.model->outputs(rows, 0, rows.rows());
        return {values.data(), values.data() + values.size()};
    }

    /// The share of the labels' variance that the model explains on labels that it has not seen.
    [[nodiscard]] double explainedShare() const
    {
        if (const std::optional<double> share = m_round.model->explainedShare())
            return *share;
        const Eigen::Map<const Vector> targets(m_examples.targets.data(), Eigen::Index(m_examples.size()));
        const Vector predictions = crossValidatedOutputs(m_fit, m_fitter, 4).col(0).cast<double>();
        return 1 - (predictions - targets).squaredNorm() / (targets.array() - targets.mean()).square().sum();
    }

    void forecast()
    {
        const auto outlook =
            m_round.model->errorOutlook(m_request.data, m_request.pool, m_request.settings.seed);
        if (!outlook)
            return;
        m_summary.error = outlook->error;
        m_summary.gain = outlook->fall;
        // The posterior takes its covariance as known, and so misses part of the fall. The trend sees that
        // part, but where the labels are noisy, most changes of the predictions are noise too.
        m_summary.realShare = 0.8;
        m_summary.trendShare = 0.4 * std::pow(std::max(0.0, explainedShare()), 2);

        constexpr std::size_t mostProbes = 500;
        std::vector<ItemId> items = probes();
        items.resize(std::min(items.size(), mostProbes));
        m_summary.probeValues = predictionsFor(m_request.data.subset(items));
        if (!m_checkpoint || m_checkpoint->probeValues.size() != items.size())
            return;
        // An item's own label moves its prediction, which is no gain for any other.
        double squares = 0;
        double count = 0;
        for (std::size_t at = 0; at < items.size(); ++at) {
            if (std::ranges::binary_search(m_request.pool, items[at])) {
                squares += std::pow(m_summary.probeValues[at] - m_checkpoint->probeValues[at], 2);
                ++count;
            }
        }
        m_summary.progress = squares / std::max(count, 1.0);
    }

    Fitter m_fitter = fitterOf(m_request.settings);
    std::vector<ItemId> m_sample;
    Dataset m_rows; ///< Those of the sample, as are the scores.
    Scores m_scores;
};

} // namespace

Round runNumberRound(const RoundRequest& request, const Progress& progress)
{
    return NumberRound(request, progress).run();
}

} // namespace plateau
