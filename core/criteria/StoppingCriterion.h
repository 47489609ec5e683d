#pragma once

#include "core/criteria/RoundSummary.h"

#include <optional>
#include <span>

namespace plateau {

struct Verdict
{
    bool stop = false;
    std::optional<double> value; ///< What the rule watches; nothing if it has no opinion on this round.
    double threshold = 0;
};

/// A stopping rule. It has no hidden state, so a reopened project gets the same verdict.
class StoppingCriterion
{
public:
    virtual ~StoppingCriterion() = default;

    /// Judges the last round of `history`, which may be empty.
    [[nodiscard]] virtual Verdict evaluate(std::span<const RoundSummary> history) const = 0;

    /// The verdict after each round, as it is shown now. A rule may take back what later rounds have
    /// overtaken.
    [[nodiscard]] virtual std::vector<Verdict> trace(std::span<const RoundSummary> history) const
    {
        std::vector<Verdict> verdicts(history.size());
        for (std::size_t at = 0; at < verdicts.size(); ++at)
            verdicts[at] = evaluate(history.first(at + 1));
        return verdicts;
    }
};

/// The last `count` checkpoints, newest first. Empty if there are fewer, or the last round is not one of
/// them: rules that compare models speak only at checkpoints, so that a small batch cannot fake stability.
inline std::vector<const RoundSummary*> lastCheckpoints(std::span<const RoundSummary> history,
                                                        std::size_t count)
{
    std::vector<const RoundSummary*> found;
    if (history.empty() || !history.back().checkpoint)
        return found;
    for (auto round = history.rbegin(); round != history.rend() && found.size() < count; ++round) {
        if (round->checkpoint && round->basis == history.back().basis)
            found.push_back(&*round);
    }
    found.resize(found.size() < count ? 0 : count);
    return found;
}

/// The last round, if it has a model and a pool to judge.
inline const RoundSummary* lastScored(std::span<const RoundSummary> history)
{
    return history.empty() || !history.back().fitted || history.back().pool == 0 ? nullptr : &history.back();
}

} // namespace plateau
