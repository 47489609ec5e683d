#pragma once

#include <cstddef>

namespace plateau {

/// The chance of at most `hits` marked items among `draws`, drawn without replacement from `population`
/// items of which `marked` are marked.
[[nodiscard]] double hypergeometricCdf(std::size_t hits, std::size_t population, std::size_t marked,
                                       std::size_t draws);

} // namespace plateau
