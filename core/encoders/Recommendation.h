#pragma once

#include "core/encoders/EncoderCatalog.h"

namespace plateau {

/// The encoder that suits the rows and their language; null for a table of numbers and categories. It looks
/// at a sample of them.
[[nodiscard]] const KnownEncoder* recommendedEncoder(const Table& rows);

/// "auto" becomes the recommended encoder, or "builtin"; any other name stays.
[[nodiscard]] std::string resolvedEncoder(const std::string& encoder, const Table& rows);

/// About how long this computer takes to encode `count` items like those of `rows`. It times a moment of the
/// same arithmetic, so the encoder need not be here.
[[nodiscard]] double encodingSeconds(const KnownEncoder& encoder, const Table& rows, std::size_t count);

} // namespace plateau
