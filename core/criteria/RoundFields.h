#pragma once

#include "core/criteria/RoundSummary.h"

#include <type_traits>

// The members of a round by the names under which they are stored. Each table calls `field(name, member)`.
namespace plateau {

// A new member needs one line here, and no migration.
inline constexpr auto summaryFields = [](auto& summary, const auto& field) {
    field("revision", summary.revision);
    field("basis", summary.basis);
    field("labels", summary.labels);
    field("labeled", summary.labeled);
    field("pool", summary.pool);
    field("fitted", summary.fitted);
    field("all_classes", summary.allClasses);
    field("constant", summary.constant);
    field("checkpoint", summary.checkpoint);
    field("stability", summary.stability);
    field("eta", summary.eta);
    field("quire_share", summary.quireShare);
    field("tuned_at", summary.tunedAt);
    field("max_entropy", summary.maxEntropy);
    field("mean_entropy", summary.meanEntropy);
    field("mean_error", summary.meanError);
    field("min_margin", summary.minMargin);
    field("selected_confidence", summary.selectedConfidence);
    field("selected_right", summary.selectedRight);
    field("quire", summary.quire);
    field("agreement", summary.agreement);
    field("aims_at_f1", summary.aimsAtF1);
    field("offsets", summary.offsets);
    field("learning", summary.learning);
    field("not_learning", summary.notLearning);
    field("kappa", summary.kappa);
    field("changed", summary.changed);
    field("mean_confidence", summary.meanConfidence);
    field("progress", summary.progress);
    field("error", summary.error);
    field("smoothed", summary.smoothed);
    field("unseen", summary.unseen);
    field("kernel_better", summary.kernelBetter);
    field("gain", summary.gain);
    field("probe_predictions", summary.probePredictions);
    field("next_items", summary.nextItems);
    field("next_predictions", summary.nextPredictions);
    field("next_confidence", summary.nextConfidence);
    field("check_predictions", summary.checkPredictions);
    field("doubtful", summary.doubtful);
    field("out_of_turn", summary.outOfTurn);
    field("real_share", summary.realShare);
    field("trend_share", summary.trendShare);
    field("member_weights", summary.memberWeights);
    field("probe_values", summary.probeValues);
    field("bound", summary.bound);
    field("found", summary.found);
    field("expected_errors", summary.expectedErrors);
    field("check_sets", summary.checkSets);
    field("wanted", summary.wanted);
    field("drawn_order", summary.drawn.order);
    field("drawn_frame", summary.drawn.frame);
    field("drawn_sure", summary.drawn.sure);
    field("drawn_classes", summary.drawn.classes);
    field("drawn_places", summary.drawn.places);
    field("drawn_guesses", summary.drawn.guesses);
    field("drawn_means", summary.drawn.means);
    field("drawn_guessed", summary.drawn.guessed);
};

inline constexpr auto auditFields = [](auto& plan, const auto& field) {
    field("audit_order", plan.order);
    field("audit_predictions", plan.predictions);
    field("audit_confidence", plan.confidence);
    field("audited", plan.audited);
    field("allowed_errors", plan.allowedErrors);
    field("tolerated_errors", plan.toleratedErrors);
};

template <typename T>
inline constexpr bool isNumberList = false;
template <typename T>
inline constexpr bool isNumberList<std::vector<T>> = std::is_arithmetic_v<T> && !std::is_same_v<T, bool>;

} // namespace plateau
