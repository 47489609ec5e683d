
#include "core/analysis/CrossValidation.h"
#include "core/analysis/OutputChange.h"
#include "core/base/RandomSample.h"
#include "core/data/Metrics.h"
#include "core/labels/PackedSets.h"
#include "core/loop/KernelChoice.h"
#include "core/loop/Registry.h"
#include "core/loop/RoundSteps.h"
#include "core/models/sets/SetModel.h"
#include "core/task/sets/SetLearning.h"

#include <bit>
#include <unordered_set>

namespace plateau {
namespace {

/// As skillOf(), over all classes.
double skillOnSets(const DenseRows& heldOut, const Examples& examples)
{
    double sum = 0;
    for (std::size_t position = 0; position < examples.classCount; ++position) {
        Examples own{.classCount = 2};
        std::vector<float> outputs;
        for (std::size_t at = 0; at < examples.size(); ++at) {
            if (examples.memberOf(at, position) != Examples::Member::Unknown) {
                own.add(0, examples.has(at, position) ? 1 : 0);
                outputs.push_back(heldOut(Eigen::Index(at), Eigen::Index(position)));
            }
        }
        sum += outputs.empty() ? 0 : skillOf(DenseRows::Map(outputs.data(), std::ssize(outputs), 1), own);
    }
    return sum / std::sqrt(double(examples.classCount));
}

class SetRound final : public RoundSteps
{
public:
    SetRound(const RoundRequest& request, const Progress& progress)
        : RoundSteps(request, progress)
    {
        m_fit.c = cOf(request.settings, request.data, 2);
    }

private:
    /// Some class must have been both given and ruled out.
    [[nodiscard]] bool canFit() const override
    {
        const std::vector<std::size_t> counts = m_examples.perClass();
        for (std::size_t at = 0; at < m_examples.members.size(); ++at) {
            if (m_examples.members[at] == Examples::Member::No && counts[at % m_examples.classCount] > 0)
                return true;
        }
        return false;
    }

    void judge() override
    {
        recordSelection();
        describeDoubt(m_pool, m_scores, m_items);
        // Some class is nearly always rare, and its kinds are too small to be seen in a sample.
        m_summary.unseen.reset();
        if (m_summary.checkpoint)
            compareProbes();
        if (!m_request.checkRows)
            return;
        const DenseRows odds = m_model->outputs(*m_request.checkRows, 0, m_request.checkRows->rows());
        for (Eigen::Index row = 0; row < odds.rows(); ++row) {
            const ClassSet classes = classesOver(odds, row, m_calibration.cut(), m_request.classIds);
            m_summary.checkPredictions.push_back(
                float(packLabel(Label::ofClasses(classes), m_summary.checkSets)));
        }
    }

    /// Of a large pool, a round sees a fresh sample.
    void chooseRows()
    {
        constexpr std::size_t mostOfPool = 20'000;
        constexpr std::size_t mostProbes = 3000;
        m_probes = probes();
        m_probes.resize(std::min(m_probes.size(), mostProbes));
        m_items = sampleItems(Random(m_fit.seed, 2), m_request.pool, mostOfPool + m_request.rankCount);
        m_items.insert(m_items.end(), m_probes.begin(), m_probes.end());
        std::ranges::sort(m_items);
        m_items.erase(std::ranges::unique(m_items).begin(), m_items.end());
        m_rows = m_request.data.subset(m_items);
        for (ItemId row = 0; row < ItemId(m_items.size()); ++row) {
            if (std::ranges::binary_search(m_request.pool, m_items[row]))
                m_pool.push_back(row);
        }
    }

    [[nodiscard]] ItemId rowOf(ItemId item) const
    {
        return ItemId(std::ranges::lower_bound(m_items, item) - m_items.begin());
    }

    /// Cross-validation costs four times the fit. Once a model learns, its result changes slowly, so it is
    /// repeated each time the labels have grown by the square root of two.
    [[nodiscard]] bool isCalibrationDue() const
    {
        constexpr std::size_t fewLabels = 200;
        const RoundSummary* before = m_checkpoint;
        if (!m_summary.checkpoint || !before || !before->learning || !before->allClasses ||
            before->labels < fewLabels || m_request.pool.empty())
            return m_summary.checkpoint;
        return std::bit_width(before->labels * before->labels) !=
               std::bit_width(m_examples.size() * m_examples.size());
    }

    void fit() override
    {
        if (m_request.settings.hasKernel() && !m_request.settings.c)
            m_fit.c *= kernelCFactor;
        chooseSmoothing();
        const Fitter fitOne = fitterOf(m_request.settings);
        m_model = SetModel::fit(m_fit, fitOne, m_request.outOfTurn);
        keepWarmStart(*m_model);
        chooseRows();
        m_raw = m_model->rawOutputs(m_rows, 0, m_rows.rows());

        const auto last =
            m_last ? SetCalibration::unpacked(m_last->offsets, m_examples.classCount) : std::nullopt;
        if (last && !isCalibrationDue()) {
            m_calibration = *last;
        } else {
            const Examples judged = m_examples.sample(Model::mostHeldOut, m_fit.seed);
            const DenseRows heldOut = SetModel::heldOut(m_fit.with(judged), fitOne);
            const double weight = double(m_request.pool.size() * judged.size()) /
                                  double(std::max<std::size_t>(1, m_pool.size()) * m_examples.size());
            m_calibration =
                SetCalibration::fit(heldOut, judged, m_raw(m_pool, Eigen::seqN(0, m_raw.cols())), weight);
            m_validated = skillOnSets(heldOut, judged);
        }
        m_summary.offsets = m_calibration.packed();
        m_round.model = m_model = m_model->with(m_calibration);
    }

    void score() override
    {
        m_odds = m_calibration.logOdds(m_raw);
        m_scores = m_model->scoresOf(m_raw, m_rows.norms().data());
        const auto given = (m_odds.array() > m_calibration.cut()).colwise().count().eval();
        m_summary.constant = (given == 0 || given == m_odds.rows()).all();
        m_summary.minMargin = m_pool.empty() ? 0 : SetCalibration::certain;
        for (const ItemId row : m_pool) {

            m_summary.maxEntropy = std::max<double>(m_summary.maxEntropy, m_scores.entropy[row]);
            m_summary.minMargin = std::min<double>(m_summary.minMargin, m_scores.margin[row]);
            m_summary.meanEntropy += m_scores.entropy[row] / double(m_pool.size());
            m_summary.meanError += (1 - m_scores.confidence[row]) / double(m_pool.size());
        }
        // Some class nearly always has a doubtful item, so the score is the mean over the classes.
        const DenseRows chances = sigmoidOf(m_raw(m_pool, Eigen::seqN(0, m_raw.cols())));
        // With fewer examples than this, a class has no doubtful item only because it is not learned yet.
        constexpr std::size_t fewestExamples = 10;
        constexpr double coinToss = 0.5;
        const std::vector<std::size_t> examples = m_examples.perClass();
        for (Eigen::Index position = 0; position < chances.cols(); ++position) {
            const auto ofClass = chances.col(position).array();
            const bool isUnlearned = examples[position] < fewestExamples && !m_pool.empty();
            m_summary.stability +=
                (isUnlearned ? coinToss : stabilityOf(2 * ofClass * (1 - ofClass))) / double(chances.cols());
        }
        m_summary.eta = m_request.settings.eta.value_or(outputChangeThreshold);
        m_summary.realShare = realShareOf(m_request.settings, m_request.data, false);
    }

    /// The most doubtful items belong to the common classes. So the classes take turns at every second
    /// question, each with the item that is nearest to its own threshold.
    [[nodiscard]] std::vector<ItemId> sharedAmongClasses(const std::vector<ItemId>& ranked) const
    {
        std::vector<std::vector<ItemId>> queues(m_examples.classCount);
        std::unordered_set<ItemId> taken;
        std::vector<ItemId> rows;
        while (rows.size() < ranked.size()) {
            const std::size_t turn = m_examples.size() + rows.size();
            const std::size_t position = turn / 2 % queues.size();
            const bool isOwn =
                turn % 2 == 1 && std::abs(m_raw(0, Eigen::Index(position))) != SetCalibration::certain;
            if (isOwn && queues[position].empty())
                queues[position] = smallestBy(m_pool, ranked.size(), [&](ItemId row) {
                    return std::abs(m_odds(row, Eigen::Index(position)) - m_calibration.cut());
                });
            rows.push_back(*std::ranges::find_if(isOwn ? queues[position] : ranked,
                                                 [&](ItemId row) { return !taken.contains(row); }));
            taken.insert(rows.back());
        }
        return rows;
    }

    [[nodiscard]] std::vector<Question> choose() override
    {
        std::vector<ItemId> ranked = samplerOf(m_request.settings)
                                         ->rank({.data = m_rows,
                                                 .pool = m_pool,
                                                 .scores = m_scores,
                                                 .seed = m_fit.seed,
                                                 .model = m_model.get()},
                                                m_request.rankCount);
        if (m_needs & NeedsExploration)
            ranked = sharedAmongClasses(ranked);
        for (ItemId& row : ranked)
            row = m_items[row];
        return questionsFrom(ranked, m_summary.allClasses ? Exploration() : unlabeledRegions(3));
    }

    /// The model's record is that of its likeliest class.
    void recordSelection()
    {
        std::vector<ItemId> next;
        std::vector<ItemId> rows;
        for (const Question& question : m_round.ranking) {
            if (std::ranges::binary_search(m_items, question.item)) {
                next.push_back(question.item);
                rows.push_back(rowOf(question.item));
            }
        }
        Scores scores = m_scores.subset(rows);
        for (std::size_t at = 0; at < rows.size(); ++at)
            scores.confidence[at] = 1 / (1 + std::exp(-m_odds.row(rows[at]).maxCoeff()));
        describeSelection(std::move(next), std::move(scores));
        judgeLearning([this] { return m_validated; });
    }

    /// Giving a class of probability p adds (2p − F) / (all true + all given) to an F1 of F, which is twice
    /// the threshold. The summary keeps a bit for each probe and class.
    void compareProbes()
    {
        constexpr std::size_t bits = 16;
        const std::size_t classes = m_examples.classCount;
        std::vector<std::uint16_t>& now = m_summary.probePredictions;
        now.resize((m_probes.size() * classes + bits - 1) / bits);
        const RoundSummary* before = m_checkpoint;
        const bool compares = before && before->probePredictions.size() == now.size();
        const DenseRows chances = sigmoidOf(m_odds);
        Confusion agreement(2);
        double worth = 0;
        double all = 1;
        double changed = 0;
        for (std::size_t probe = 0; probe < m_probes.size(); ++probe) {
            const ItemId row = rowOf(m_probes[probe]);
            bool differs = false;
            for (std::size_t at = probe * classes; at < (probe + 1) * classes; ++at) {
                const double chance = chances(row, Eigen::Index(at % classes));
                const unsigned isGiven = chance > m_calibration.threshold ? 1 : 0;
                const unsigned was =
                    compares ? (before->probePredictions[at / bits] >> (at % bits)) & 1U : isGiven;
                now[at / bits] |= std::uint16_t(isGiven << (at % bits));
                agreement.add(was, isGiven);
                all += chance + isGiven;
                worth += was == isGiven ? 0 : 2 * std::abs(chance - m_calibration.threshold);
                differs = differs || was != isGiven;
            }
            changed += differs && std::ranges::binary_search(m_pool, row) ? 1 : 0;
            m_summary.meanConfidence += m_scores.confidence[row] / double(m_probes.size());
        }
        if (compares) {
            m_summary.progress = worth / all;
            m_summary.changed = changed;
            m_summary.kappa = agreement.kappa();
        }
    }

    std::shared_ptr<const SetModel> m_model;
    SetCalibration m_calibration;
    double m_validated = 0;
    std::vector<ItemId> m_probes;
    std::vector<ItemId> m_items; ///< Those that are scored, ascending. The rest of these are by their rows.
    Dataset m_rows;
    std::vector<ItemId> m_pool;
    DenseRows m_raw;
    DenseRows m_odds;
    Scores m_scores;
};

} // namespace

Round runSetRound(const RoundRequest& request, const Progress& progress)
{
    return SetRound(request, progress).run();
}

} // namespace plateau
