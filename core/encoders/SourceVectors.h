#pragma once

#include "core/features/ItemVectors.h"
#include "core/io/Source.h"

#include <optional>

namespace plateau {

/// Makes the encoder that a user chose ready for `rows`: it settles "auto", downloads what is not here, and
/// checks that it can read them.
/// @return its name, or "builtin".
/// @throws Error, Cancelled.
[[nodiscard]] std::string prepareEncoder(const std::string& chosen, const Table& rows,
                                         const Progress& progress = {});

/// The vectors of a labeled file and of its classes' names, for a simulation; nothing for "builtin".
/// @throws Error, Cancelled.
[[nodiscard]] std::optional<ItemVectors> sourceVectors(const std::string& encoder, const Source& source,
                                                       const Progress& progress = {});

} // namespace plateau
