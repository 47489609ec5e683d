#pragma once

#include "core/stream/OnlineModel.h"

namespace plateau {

/// What a perceptron does on a mistake: add the item, or mirror w in the plane at right angles to it.
enum class PerceptronUpdate { Add, Reflect };

/// IDT+SGD (Liu et al. 2015), as reconstructed in docs/streams.md.
[[nodiscard]] std::unique_ptr<OnlineModel> makeIdt(std::size_t dimension);
/// The same update on a random share of the items; its clock counts labels.
[[nodiscard]] std::unique_ptr<OnlineModel> makeRandomSgd(std::size_t dimension, double rate);
/// Dasgupta, Kalai and Monteleoni: the threshold halves after 8 right answers in a row.
[[nodiscard]] std::unique_ptr<OnlineModel> makeDkm(std::size_t dimension, PerceptronUpdate update);
/// Cesa-Bianchi, Gentile and Zaniboni: asks with probability b/(b + margin), for b = 0.05.
[[nodiscard]] std::unique_ptr<OnlineModel> makeCbgz(std::size_t dimension, PerceptronUpdate update);

} // namespace plateau
