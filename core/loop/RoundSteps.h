#pragma once

#include "core/analysis/Survey.h"
#include "core/loop/RunRound.h"

namespace plateau {

// The parts of a round that classes and numbers share, and those that come straight from the scores.

/// The latest round, and the latest checkpoint, that this round can be compared with: they had a model and
/// fewer labels, and the classes, model and data have not changed since. Null if there is none.
struct EarlierRounds
{
    const RoundSummary* last = nullptr;
    const RoundSummary* checkpoint = nullptr;
};

[[nodiscard]] EarlierRounds earlierRounds(const RoundRequest& request);

/// A checkpoint is a round that also does the slow work, such as the forecast. Checkpoints are at least ten
/// labels, and a tenth of the labels, apart. Labels out of turn do not count.
[[nodiscard]] bool isCheckpoint(const RoundRequest& request, const EarlierRounds& earlier);

/// The labels that the next one needs at least.
[[nodiscard]] std::size_t nextCheckpoint(const RoundSummary& checkpoint);

/// The summary of a round with no model.
[[nodiscard]] RoundSummary startSummary(const RoundRequest& request);

/// Puts a lead for each class that has no example at the head of `ranking`, which keeps its length.
void followLeads(const RoundRequest& request, std::vector<Question>& ranking);

/// The ranking of a round with no model.
[[nodiscard]] std::vector<Question> exploringQuestions(const RoundRequest& request, std::uint64_t seed);

/// Items to ask for other reasons than the sampler's: one in every `period` questions.
struct Detour
{
    std::vector<ItemId> items;
    std::size_t period = 3;
};

/// Mixes the detour's items into the sampler's ranking. The result is as long as `ranked`.
[[nodiscard]] std::vector<Question> interleave(const std::vector<ItemId>& ranked, const Detour& detour,
                                               std::size_t labels);

/// The stability score and the pool's uncertainty.
void describePool(const Survey& survey, RoundSummary& summary);

/// How the round before did on the items labeled since, and what the next round needs to say the same.
/// `next` is the head of the ranking, and `scores` has one entry for each of its items.
void describeSelection(const RoundRequest& request, std::vector<ItemId> next, Scores scores,
                       RoundSummary& summary);

/// How the models did on the items that they asked for, before they saw the answers.
struct TrackRecord
{
    std::size_t items = 0;
    /// Right answers beyond chance, weighted by how much the model claimed, in standard errors. If the labels
    /// have nothing to do with the items, it is 0 ± 1 however the items were chosen.
    double skill = 0;
};

[[nodiscard]] TrackRecord trackRecord(const RoundRequest& request);

/// Decides whether the model has been shown to beat chance. `validate` gives its skill in cross-validation.
void judgeLearning(const RoundRequest& request, const EarlierRounds& earlier,
                   const std::function<double()>& validate, RoundSummary& summary);

[[nodiscard]] std::vector<ItemId> probesOf(const RoundRequest& request);

/// Predictions on the probes, a fixed random sample of the items, and how they differ from those of
/// `previous`, which may be null.
void describeProbes(const RoundRequest& request, const Scores& scores, const RoundSummary* previous,
                    RoundSummary& summary);

} // namespace plateau
