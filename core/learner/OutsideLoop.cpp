#include "core/learner/OutsideLoop.h"

#include "core/loop/History.h"
#include "core/loop/Registry.h"
#include "core/loop/RoundSteps.h"
#include "core/models/blend/ProbabilityModel.h"

#include <algorithm>
#include <set>

namespace plateau {
namespace {

/// Its rows are their own probabilities.
class GivenProbabilities final : public ProbabilityModel
{
public:
    [[nodiscard]] DenseRows probabilities(const Dataset& data, Eigen::Index first,
                                          Eigen::Index count) const override
    {
        return data.dense().middleRows(first, count);
    }
    [[nodiscard]] std::shared_ptr<const Model> leaning(std::span<const float> offsets) const override
    {
        return withOffsets(*this, offsets);
    }
    [[nodiscard]] WarmStart warmStart() const override { return {}; }
};

/// The steps that need only probabilities. The other program has fitted the model, and chooses the items.
class OutsideRound final : public RoundSteps
{
public:
    explicit OutsideRound(const RoundRequest& request)
        : RoundSteps(request, {})
    {
    }

private:
    [[nodiscard]] bool canFit() const override { return true; }
    void fit() override { m_round.model = std::make_shared<GivenProbabilities>(); }
    void score() override
    {
        m_survey = surveyPool(*m_round.model, m_request.data, m_request.pool, {.keepsScores = true});
    }
    [[nodiscard]] std::vector<Question> choose() override { return {}; }

    void judge() override
    {
        describePool(m_survey);
        m_summary.stability = 0;
        m_summary.realShare = 1;
        describeSelection({}, {});
        if (m_summary.checkpoint)
            describeProbes(*m_survey.scores);
        judgeLearning([] { return 0.0; });
    }

    Survey m_survey;
};

void checkOutsideRound(const DenseRows& probabilities, const Examples& labels)
{
    const bool areShares = probabilities.cols() >= 2 && probabilities.rows() > 0 &&
                           probabilities.allFinite() && probabilities.minCoeff() >= 0 &&
                           (probabilities.rowwise().sum().array() - 1).abs().maxCoeff() < 0.01;
    if (!areShares || std::cmp_not_equal(probabilities.cols(), labels.classCount))
        throw Error("The probabilities need a row for each item and a column for each class, and each row "
                    "must add up to 1.");
    const std::set<ItemId> distinct(labels.items.begin(), labels.items.end());
    if (distinct.empty() || distinct.size() != labels.targets.size() || distinct.size() != labels.size() ||
        *distinct.begin() < 0 || *distinct.rbegin() >= probabilities.rows())
        throw Error("The labeled items must be different rows of the probabilities, with one label each.");
    if (std::ranges::any_of(labels.targets, [&](double target) {
            return !(target >= 0 && target < double(labels.classCount));
        }))
        throw Error("A label must be a column of the probabilities, from 0 to {}.", labels.classCount - 1);
}

} // namespace

OutsideLoop::OutsideLoop(Settings settings)
    : m_settings(std::move(settings))
{
    validate(m_settings);
    refuseSettings(m_settings,
                   {"goal", "encoder", "watch", "eta", "model", "kernel", "sampler", "c", "batch", "checks"},
                   "your own loop fits the model and chooses the items");
    for (const char* rule : {"ms", "quire", "margin", "committee"}) {
        if (std::ranges::count(m_settings.rules, rule) > 0)
            throw Error("The rule \"{}\" needs the model itself, not only its predictions. Choose another.",
                        rule);
    }
}

Advice OutsideLoop::update(const DenseRows& probabilities, const Examples& labels)
{
    checkOutsideRound(probabilities, labels);
    if (!m_history.empty() && (m_last.rows() != probabilities.rows() ||
                               m_last.cols() != probabilities.cols() || labels.size() <= m_labeled.size() ||
                               !std::equal(m_labeled.begin(), m_labeled.end(), labels.items.begin())))
        throw Error("A round needs the same rows as the last, and its labeled items followed by new ones.");

    if (!m_history.empty()) {
        // Only now is it known which items the last model was to be judged on.
        RoundSummary& last = m_history.back();
        last.nextItems.assign(labels.items.begin() + std::ssize(m_labeled), labels.items.end());
        Scores scores = GivenProbabilities().score(Dataset(m_last).subset(last.nextItems));
        last.nextPredictions = std::move(scores.prediction);
        last.nextConfidence = std::move(scores.confidence);
    }
    const Dataset rows(probabilities);
    RoundRequest request{.data = rows,
                         .settings = m_settings,
                         .examples = labels,
                         .pool = itemsBetween(0, rows.rows()),
                         .history = m_history};
    const std::set<ItemId> labeled(labels.items.begin(), labels.items.end());
    std::erase_if(request.pool, [&](ItemId item) { return labeled.contains(item); });
    m_history.push_back(OutsideRound(request).run().summary);
    m_labeled = labels.items;
    m_last = probabilities;
    return advise(m_history, m_settings);
}

} // namespace plateau
