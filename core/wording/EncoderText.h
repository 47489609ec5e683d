#pragma once

#include "core/encoders/EncoderCatalog.h"

namespace plateau {

/// What choosing it takes, for `count` items like those of `rows`: "a download of 134 MB, then about 40
/// seconds".
[[nodiscard]] QString encoderCost(const KnownEncoder& encoder, const Table& rows, std::size_t count);

} // namespace plateau
