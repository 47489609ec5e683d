#pragma once

#include "core/analysis/Survey.h"
#include "core/loop/RunRound.h"
#include "core/models/FitRequest.h"

namespace plateau {

/// The labels that the checkpoint after this one needs at least. A checkpoint is a round that also does the
/// slow work, such as the forecast. Checkpoints are at least ten labels, and a tenth of the labels, apart.
[[nodiscard]] std::size_t nextCheckpoint(const RoundSummary& checkpoint);

/// The skeleton of every round: fit, score, choose, judge. A task or a goal supplies those steps, and this
/// class has what they share.
class RoundSteps
{
public:
    virtual ~RoundSteps() = default;

    [[nodiscard]] Round run();

protected:
    RoundSteps(const RoundRequest& request, const Progress& progress);

    /// If not, the round has no model, and chooseWithoutModel() is its only step.
    [[nodiscard]] virtual bool canFit() const = 0;
    /// By default, items that stand for the parts of the data that have no labels.
    [[nodiscard]] virtual std::vector<Question> chooseWithoutModel();

    /// Sets the round's model. It is the only step if the round is for Purpose::Prediction.
    virtual void fit() = 0;
    /// Applies the model to the pool.
    virtual void score() = 0;
    /// The ranking, which is handed over before the last step.
    [[nodiscard]] virtual std::vector<Question> choose() = 0;
    /// Works out what the curves and the stopping rules need.
    virtual void judge() = 0;

    [[nodiscard]] bool followsPaper() const
    {
        return m_request.purpose == Purpose::Paper || m_request.purpose == Purpose::Trial;
    }

    [[nodiscard]] bool isForPerson() const
    {
        return m_request.purpose == Purpose::Project || m_request.purpose == Purpose::Package;
    }

    /// Has the fits draw on the unlabeled items, unless the labels speak against that.
    void chooseSmoothing();

    /// Has the further fits of this round, and the next round, start from `model`.
    void keepWarmStart(const Model& model);

    /// Items to ask for other reasons than the sampler's: one in every `period` questions.
    struct Exploration
    {
        std::vector<ItemId> items;
        std::size_t period = 3;
    };

    /// Enough items from parts of the data that have no labels, for one question in `period`.
    [[nodiscard]] Exploration unlabeledRegions(std::size_t period) const;

    /// The sampler's ranking with the exploration mixed in, after a likely item of each class that has no
    /// example yet, and one of a kind that no label has touched. The result is as long as `ranked`.
    [[nodiscard]] std::vector<Question> questionsFrom(const std::vector<ItemId>& ranked,
                                                      const Exploration& exploration);

    /// The stability score and the pool's uncertainty.
    void describePool(const Survey& survey);

    /// How the round before did on the items labeled since, and what the next round needs to say the same.
    /// `next` is the head of the ranking, and `scores` has one entry for each of its items.
    void describeSelection(std::vector<ItemId> next, Scores scores);

    /// Lists the most doubtful items with the check rows among them. `pool` names rows of `scores`, and
    /// `items` has the item of each row, unless they are the same.
    void describeDoubt(std::span<const ItemId> pool, const Scores& scores,
                       std::span<const ItemId> items = {});

    /// Decides whether the model has been shown to beat chance. `validate` gives its skill in
    /// cross-validation.
    void judgeLearning(const std::function<double()>& validate);

    /// A fixed random sample of the items.
    [[nodiscard]] std::vector<ItemId> probes() const;

    /// The predictions on the probes, and how they differ from those of the last checkpoint.
    void describeProbes(const Scores& scores);

    const RoundRequest& m_request;
    const Examples& m_examples = m_request.examples;
    unsigned m_needs; ///< Flags of Needs.
    FitRequest m_fit;
    Round m_round;
    RoundSummary& m_summary = m_round.summary;

    /// The latest round, and the latest checkpoint, that this round can be compared with: they had a model
    /// and fewer labels, and the classes, model and data have not changed since. Null if there is none.
    const RoundSummary* m_last = nullptr;
    const RoundSummary* m_checkpoint = nullptr;

private:
    [[nodiscard]] bool isCheckpoint() const;
    /// Puts a likely item of each class that has no example at the head of the ranking, and then `others`.
    void putLeadsFirst(std::vector<Question>& ranking, std::span<const Question> others = {}) const;
    /// The centres of the largest kinds of item that no label has touched.
    [[nodiscard]] std::vector<Question> lookForUnseenKinds();

    std::shared_ptr<const Smoothing> m_smoothing; ///< Also while the labels have it switched off.
};

/// How the models did on the items that they asked for, before they saw the answers.
struct TrackRecord
{
    std::size_t items = 0;
    /// Right answers beyond chance, weighted by how much the model claimed, in standard errors. If the labels
    /// have nothing to do with the items, it is 0 ± 1 however the items were chosen.
    double skill = 0;
};

[[nodiscard]] TrackRecord trackRecord(const RoundRequest& request);

} // namespace plateau
