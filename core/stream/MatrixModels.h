#pragma once

#include "core/stream/OnlineModel.h"

namespace plateau {

struct ScoreBelief
{
    double mean = 0;
    double variance = 0;
};

/// The normal distribution nearest to the posterior of a score, after a label `sign` of ±1.
[[nodiscard]] ScoreBelief probitPosterior(ScoreBelief prior, double sign);

} // namespace plateau
