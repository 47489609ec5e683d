#pragma once

#include "core/wording/ChartAxis.h"
#include "core/wording/Phrases.h"

#include <span>

namespace plateau {

/// The positions of at most `limit` finite points, in order. Both ends and every peak and dip survive.
[[nodiscard]] std::vector<qsizetype> thinPoints(const QList<QPointF>& points, qsizetype limit = 2000);

/// Where a marker's label goes: its left edge, and its row from the top.
struct LabelSlot
{
    double left = 0;
    double width = 0;
    int row = 0;
};

/// Moves each label inside [left, right], and down to the first row where it touches no earlier one.
void placeLabels(std::span<LabelSlot> labels, double left, double right);

} // namespace plateau
