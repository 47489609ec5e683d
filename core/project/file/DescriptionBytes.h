#pragma once

#include "core/base/Description.h"

#include <QByteArray>

namespace plateau {

/// Compact and exact. For caches: the layout may change with any release.
[[nodiscard]] QByteArray descriptionBytes(std::vector<Description> descriptions);
/// Check the bytes first: it takes them on trust.
[[nodiscard]] std::vector<Description> descriptionsIn(const QByteArray& bytes);

} // namespace plateau
