#include "core/criteria/SmallGain.h"

#include <algorithm>
#include <cmath>

namespace plateau {
namespace {

/// The higher of the last two forecasts, so that one lucky draw stops nobody.
std::optional<double> posteriorGain(std::span<const RoundSummary> history)
{
    const auto rounds = lastCheckpoints(history, 2);
    if (rounds.empty() || !rounds[0]->gain || !rounds[1]->gain)
        return std::nullopt;
    return std::max(*rounds[0]->gain, *rounds[1]->gain);
}

/// Carries the progress of the last three steps forward, along a learning curve whose error falls as
/// 1 / √labels. An item on the boundary is wrong half of the time, so the pool is worth twice as many such
/// items as it holds errors.
std::optional<double> trendGain(std::span<const RoundSummary> history)
{
    auto rounds = lastCheckpoints(history, 4);
    if (rounds.empty())
        return std::nullopt;
    // The first steps are steep, and say little of a model that has twice the labels.
    if (rounds[0]->unseen && 2 * rounds[3]->labels < rounds[0]->labels)
        rounds.pop_back();
    double progress = 0;
    for (const RoundSummary* round : std::span(rounds).first(rounds.size() - 1)) {
        if (!round->progress)
            return std::nullopt;
        progress += *round->progress;
    }
    if (rounds[0]->inTurn() <= rounds.back()->inTurn() || rounds.back()->inTurn() == 0)
        return std::nullopt;
    const auto labels = double(rounds[0]->inTurn());
    const double slope = progress / std::log(labels / double(rounds.back()->inTurn()));
    const double horizon = labels + 2 * rounds[0]->meanError * double(rounds[0]->pool);
    return 2 * slope * (1 - std::sqrt(labels / horizon));
}

/// The same for numbers, as a fall in the RMSE. A prediction that moves by d towards the truth lowers the
/// squared error by d² on average. It sees what the posterior takes for noise.
double trendFall(std::span<const RoundSummary> history)
{
    const auto rounds = lastCheckpoints(history, 4);
    if (rounds.empty() || !rounds[0]->progress || !rounds[1]->progress || !rounds[2]->progress ||
        !rounds[0]->error || *rounds[0]->error <= 0)
        return 0;
    const auto labels = double(rounds[0]->labels);
    const double slope = (*rounds[0]->progress + *rounds[1]->progress + *rounds[2]->progress) /
                         std::log(labels / double(rounds[3]->labels));
    return slope * (1 - std::sqrt(labels / (labels + double(rounds[0]->pool)))) / *rounds[0]->error;
}

/// What comes true of a forecast, with what it cannot see: the kinds of item that no label has touched.
double realGain(double forecast, const RoundSummary& round, double defaultShare)
{
    const double share = round.realShare.value_or(defaultShare);
    if (!round.unseen) {
        // After n labels, such kinds make up about 1/n of the items.
        const double unseen =
            1 / double(std::max<std::size_t>(1, round.inTurn())) - 1 / double(round.labels + round.pool);
        return share * std::min(forecast + unseen, 1.0);
    }
    // With thousands of features a model follows the noise in its labels, and most of a small change is that.
    constexpr double halfTrueAt = 0.1;
    const double real =
        (round.smoothed && !round.aimsAtF1 ? forecast / (forecast + halfTrueAt) : share) * forecast;
    // The model is as likely as not to be wrong about a kind that it has not seen.
    return std::min(real + *round.unseen / 2, 1.0);
}

} // namespace

Verdict SmallGain::evaluate(std::span<const RoundSummary> history) const
{
    if (history.empty())
        return {};
    const RoundSummary& round = history.back();
    const std::optional<double> gain = round.gain ? posteriorGain(history) : trendGain(history);
    if (!gain)
        return {};
    if (round.error) {
        const double threshold = m_options.error.value_or(errorShare * *round.error);
        const double posterior = round.realShare.value_or(1) * *gain;
        const double fall = round.trendShare ? posterior + *round.trendShare * trendFall(history)
                                             : std::max(posterior, trendFall(history));
        return {round.learning && fall <= threshold, fall, threshold};
    }
    const double points = 100 * realGain(*gain, round, m_options.realShare);
    return {round.learning && points <= m_options.points, points, m_options.points};
}

} // namespace plateau
