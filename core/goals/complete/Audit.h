#pragma once

#include "core/criteria/AuditPlan.h"
#include "core/loop/Question.h"
#include "core/loop/Status.h"

// An exact bound on the errors among a model's surest predictions, in the spirit of Candès, Ilyas and Zrnic,
// "Probably Approximately Correct Labels" (2025).
//
// The plan tolerates t audited errors, and keeps the predictions, surest first, up to the next one. Say that
// E errors are allowed. If more than E unaudited errors were kept, the sample would have held at most t of
// the first E + t + 1 errors. The sample's size bounds the hypergeometric chance of that.
namespace plateau {

/// A model that has learned from its hardest items is too modest about the others. This only plans the work:
/// the claim does not rest on it.
[[nodiscard]] double likelyError(double confidence);

/// The fewest of `items` to audit so that, with `tolerated` audited errors, more than `allowed` unaudited
/// ones have a chance of at most `alpha`.
[[nodiscard]] std::size_t auditSize(std::size_t items, std::size_t allowed, std::size_t tolerated,
                                    double alpha);

/// The level of an audit after so many earlier ones. All the levels add up to 0.05.
[[nodiscard]] double auditLevel(std::size_t earlierAudits);

/// Fills in `order`, `audited` and `toleratedErrors`, for the fewest questions that the confidence promises.
void planAudit(AuditPlan& plan, double alpha, std::uint64_t seed);

/// Items whose label was taken away after the predictions were frozen, so that they have neither.
[[nodiscard]] std::vector<ItemId> unpredictedItems(const AuditPlan& plan, const Labels& labels);

/// False in a share that was made during the audit, and lacks some of the items that are still to be audited.
[[nodiscard]] bool canFinish(const AuditPlan& plan, const Labels& labels);

/// Where the audit stands. An audited item with no label counts as an error.
/// @param allowed the errors that the target allows now, which are fewer than planned once items are
/// discarded.
[[nodiscard]] AuditState auditState(const AuditPlan& plan, const Labels& labels,
                                    std::size_t allowed = SIZE_MAX);

/// How right the frozen predictions are for the items that still have no label. The least sure are asked
/// first, so the audited items that are as sure as those left are a random sample of their like. Nothing if
/// there is no such answer yet.
[[nodiscard]] std::optional<RestScore> restByAudit(const AuditPlan& plan, const Labels& labels);

/// The next `count` questions: the audit, then the least sure predictions, with what was put off in between.
[[nodiscard]] std::vector<Question> auditQuestions(const AuditPlan& plan, const Labels& labels,
                                                   std::size_t allowed, std::size_t count);

} // namespace plateau
