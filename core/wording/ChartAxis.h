#pragma once

#include "core/wording/ChartData.h"

#include <QLocale>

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
[[nodiscard]] ChartAxis makeAxis(ChartData::Range range, int steps, ChartData::Scale scale, bool widen,
                                 const QLocale& locale = {});

/// What the axes must span: across, then up.
[[nodiscard]] std::pair<ChartData::Range, ChartData::Range> chartExtents(const ChartData& data);

} // namespace plateau
