#pragma once

#include "core/models/FitRequest.h"
#include "core/models/linear/LogisticRegression.h"

namespace plateau {

/// Whether forecastGain() can be trusted: the items must far outnumber the features. Otherwise, as with text,
/// it is the prior that speaks, and a prior that treats every direction alike expects far too much.
[[nodiscard]] inline bool canForecast(const Dataset& data)
{
    return data.columns() <= 250 && 4 * data.columns() <= data.rows();
}

/// What labeling the whole pool would add to `model`, as a fraction of accuracy or of macro-F1 (ours).
///
/// It draws plausible true weights from the Laplace approximation of the posterior, works out by one Newton
/// step where their labels on the pool would move the model, and asks that model how much better its own
/// predictions are than today's. SmallGain.h has the rule. A large pool is sampled.
///
/// `request` is the one that `model` was fitted from.
[[nodiscard]] double forecastGain(const LogisticRegression& model, const FitRequest& request,
                                  std::span<const ItemId> pool, bool macroF1);

} // namespace plateau
