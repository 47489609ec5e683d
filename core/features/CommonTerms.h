#pragma once

#include "core/base/Ids.h"
#include "core/features/FeatureMap.h"

namespace plateau {

/// `map` with only the words, categories and indices of pairs that at least two of `rows` have. One that a
/// single row has, such as a name, gives that row away; a text that is repeated counts once.
/// @return null if `map` has no others. @throws Error if no feature is left; Cancelled.
[[nodiscard]] std::shared_ptr<const FeatureMap> withCommonTerms(const FeatureMap& map, const Table& table,
                                                                std::span<const ItemId> rows,
                                                                const Progress& progress = {});

} // namespace plateau
