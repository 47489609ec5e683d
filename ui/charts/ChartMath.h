#pragma once

#include "core/wording/Phrases.h"

#include <span>

namespace plateau {

/// An axis with round ticks. On a log scale, `low`, `high` and the ticks' positions are powers of ten.
struct ChartAxis
{
    struct Tick
    {
        double position = 0;
        QString text;
    };

    double low = 0;
    double high = 1;
    bool log = false;
    std::vector<Tick> ticks;

    /// Where `value` lies between `low` and `high`.
    [[nodiscard]] double position(double value) const;
    /// The same, from 0 to 1.
    [[nodiscard]] double share(double value) const { return (position(value) - low) / (high - low); }
};

/// Spans `range` in at most about `steps` steps of 1, 2 or 5 times a power of ten.
/// @param widen whether to move both ends out to a tick.
[[nodiscard]] ChartAxis makeAxis(ChartData::Range range, int steps, ChartData::Scale scale, bool widen);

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
