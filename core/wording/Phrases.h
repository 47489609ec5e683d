#pragma once

#include "core/loop/Catalog.h"
#include "core/wording/ChartData.h"

namespace plateau {

/// With the locale's digit groups.
[[nodiscard]] QString countText(std::size_t count);
/// Follows a count that takes in duplicates: "3 are duplicates".
[[nodiscard]] QString copiesText(std::size_t copies);
/// A value to three or four figures, for people.
[[nodiscard]] QString chartNumber(double value, ChartData::Scale scale = ChartData::Scale::Linear);
/// The same for a share, with a dash if it is not known.
[[nodiscard]] QString shareText(std::optional<double> share);
/// "86–95%" for a share, rounded outwards, and "2.1–2.9" otherwise.
[[nodiscard]] QString rangeText(double low, double high, bool isShare);
/// Users' text on one line, cut to `length` characters. Text that runs from right to left is isolated.
[[nodiscard]] QString shortText(std::string_view text, qsizetype length);
/// The title of the method called `name`, or else the name.
[[nodiscard]] QString methodTitle(const std::vector<Method>& methods, std::string_view name);

/// Roughly: "a few seconds", "about 40 seconds", "about 3 minutes", "about 2.5 hours".
[[nodiscard]] QString durationText(double seconds);

} // namespace plateau
