#pragma once

#include "core/base/Ids.h"
#include "core/criteria/AuditPlan.h"
#include "core/criteria/DrawnSample.h"

#include <cstdint>
#include <optional>
#include <vector>

namespace plateau {

/// What is kept of a round: all that the curves and the stopping rules need.
struct RoundSummary
{
    Revision revision = 0;   ///< The prefix of the log that the round saw.
    Revision basis = 0;      ///< When the classes, the model or the data last changed.
    std::size_t labels = 0;  ///< Labels trained on.
    std::size_t labeled = 0; ///< The same, with the check labels.
    std::size_t pool = 0;    ///< Items that could still be asked.

    bool fitted = false;     ///< There was a model. If not, nothing below is set.
    bool allClasses = false; ///< Every declared class had a label.
    bool constant = false;   ///< The model put every item in one class.
    bool checkpoint = false; ///< Far enough from the checkpoint before for their models to be compared.

    double stability = 0;    ///< The largest expected model change in the pool.
    double eta = 0;          ///< The threshold for it that was in force.
    double quireShare = 0;   ///< QUIRE's threshold, as a share of its first value.
    std::size_t tunedAt = 0; ///< The labels from which those two were tuned; 0 if they were not.

    double maxEntropy = 0;  ///< Over the pool, in nats.
    double meanEntropy = 0; ///< Over the pool.
    double meanError = 0;   ///< The pool's mean of 1 − confidence.
    double minMargin = 0;   ///< The pool's smallest Scores::margin.

    /// Of the items labeled since the round before: how sure that round was of each, and how many it had
    /// right.
    std::vector<float> selectedConfidence;
    std::size_t selectedRight = 0;

    std::optional<double> quire;     ///< The pool's largest v / (1 + |μ|)², if a rule or sampler wanted it.
    std::optional<double> agreement; ///< 1 − the committee's vote entropy on the next batch, likewise.

    bool aimsAtF1 = false;      ///< A class is rare, so predictions and the forecast aim at macro-F1.
    std::vector<float> offsets; ///< What that adds to each class's output; for sets, a SetCalibration.
    /// The model beats chance, by its record on items that it had not yet seen; by cross-validation only if
    /// most labels were not of its own choosing.
    bool learning = false;
    bool notLearning = false; ///< That has not been shown, although there are enough labels to tell.

    bool smoothed = false; ///< The model drew on the unlabeled items; see Smoothing.
    /// The share of all items in the largest kind that no label has touched. Nothing if the round did not
    /// look.
    std::optional<double> unseen;

    bool kernelBetter = false; ///< Cross-validation has shown that an RBF model would do clearly better.

    // At checkpoints only. The probe set is a fixed random sample of the items.
    std::optional<double> kappa;   ///< Agreement with the checkpoint before, on the first 2,000 probes.
    std::optional<double> changed; ///< Probes in the pool whose prediction differs from that checkpoint's.
    double meanConfidence = 0;     ///< Over the first 2,000 probes.
    /// Fractions of accuracy or macro-F1: what the changed predictions are worth by this model's odds, and
    /// what labeling the whole pool would add by the posterior, where that can be worked out.
    std::optional<double> progress;
    std::optional<double> gain;
    /// Set only for numbers: the RMSE that the model expects. `gain` is then its forecast fall, in the same
    /// units.
    std::optional<double> error;
    std::vector<std::uint16_t> probePredictions;

    /// Predicted targets of the reserve, or of the test file.
    std::vector<float> checkPredictions;

    /// The head of the ranking with this model's view of it, for the next round to compare with the answers.
    std::vector<ItemId> nextItems;
    std::vector<float> nextPredictions;
    std::vector<float> nextConfidence;

    /// The most doubtful of the pool and the check rows together, in that order; see scoreOfRest(). It is
    /// empty if the round scored only part of the pool.
    std::vector<ItemId> doubtful;

    std::size_t outOfTurn = 0; ///< Of `labels`, those that say nothing of how fast the model learns.
    /// How much of this round's forecast is expected to come true, with the model and the sampler that it
    /// had.
    std::optional<double> realShare;
    std::optional<double> trendShare; ///< For numbers: how much of the trend comes true besides.
    std::vector<float> memberWeights; ///< As Model::memberWeights().
    /// For numbers: the predictions for some probes. `progress` is then the mean square of their changes.
    std::vector<float> probeValues;

    std::optional<double> bound;      ///< A goal's: the most finds that are left, or labels that are wrong.
    std::optional<std::size_t> found; ///< Of the class to find.
    SharedPlan audit;                 ///< Only in the round that froze the predictions.
    std::optional<double> expectedErrors; ///< Among the predictions for the pool.
    std::vector<ClassId> checkSets;       ///< The list that `checkPredictions` point into; see packSet().

    std::optional<ClassId> wanted; ///< The class that a search ranked for.
    DrawnSample drawn;             ///< For the goal of measuring.

    [[nodiscard]] std::size_t inTurn() const { return labels - outOfTurn; }

    bool operator==(const RoundSummary&) const = default;
};

} // namespace plateau
