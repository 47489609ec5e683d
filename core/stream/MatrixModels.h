#pragma once

#include "core/stream/OnlineModel.h"

namespace plateau {

/// Least squares that asks while an item's variance exceeds 1/√t (Cesa-Bianchi, Gentile and Orabona).
[[nodiscard]] std::unique_ptr<OnlineModel> makeBbq(std::size_t dimension);
/// Least squares that asks inside a confidence band (Dekel, Gentile and Sridharan), scaled by a = 0.01.
[[nodiscard]] std::unique_ptr<OnlineModel> makeDgs(std::size_t dimension);
/// Bayesian probit regression that asks with its prediction's entropy, in the style of Chu et al.
[[nodiscard]] std::unique_ptr<OnlineModel> makeProbit(std::size_t dimension);

struct ScoreBelief
{
    double mean = 0;
    double variance = 0;
};

/// The normal distribution nearest to the posterior of a score, after a label `sign` of ±1.
[[nodiscard]] ScoreBelief probitPosterior(ScoreBelief prior, double sign);

} // namespace plateau
