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
    const auto rounds = lastCheckpoints(history, 4);
    if (rounds.empty() || !rounds[0]->progress || !rounds[1]->progress || !rounds[2]->progress)
        return std::nullopt;
    if (rounds[0]->inTurn() <= rounds[3]->inTurn() || rounds[3]->inTurn() == 0)
        return std::nullopt;
    const auto labels = double(rounds[0]->inTurn());
    const double slope = (*rounds[0]->progress + *rounds[1]->progress + *rounds[2]->progress) /
                         std::log(labels / double(rounds[3]->inTurn()));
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
        const double fall = std::max(round.realShare.value_or(1) * *gain, trendFall(history));
        return {round.learning && fall <= threshold, fall, threshold};
    }
    // Neither forecast sees a kind of item that no label has touched; after n labels, such kinds make up
    // about 1/n of the items.
    const double unseen =
        1 / double(std::max<std::size_t>(1, round.inTurn())) - 1 / double(round.labels + round.pool);
    const double points = 100 * round.realShare.value_or(m_options.realShare) * std::min(*gain + unseen, 1.0);
    return {round.learning && points <= m_options.points, points, m_options.points};
}

} // namespace plateau
