#pragma once

#include "core/base/Ids.h"
#include "core/data/Metrics.h"

#include <string>

namespace plateau {

/// Counts over the items that have passed or been answered.
struct StreamTally
{
    std::uint64_t seen = 0;
    std::uint64_t labeled = 0;
    std::uint64_t skipped = 0;
    std::uint64_t predicted = 0; ///< Items with a prediction and no label.
    std::uint64_t checks = 0;    ///< Since the last drift.
    std::uint64_t checksRight = 0;
    std::uint64_t stableAt = 0; ///< 0 unless the model is stable.
    std::uint64_t driftAt = 0;  ///< 0 unless the drift guard has fired.

    [[nodiscard]] std::uint64_t asked() const { return labeled + skipped; }
    [[nodiscard]] std::optional<Interval> accuracy() const
    {
        return checks > 0 ? std::optional(wilson(checksRight, checks)) : std::nullopt;
    }

    bool operator==(const StreamTally&) const = default;
};

/// The stream just after one item. Numbers that are not known are NaN. It is stored as it is in memory.
struct StreamCurvePoint
{
    StreamTally tally;
    double margin = 0;
    double threshold = 0;
    double stability = 0;
    std::uint64_t asked = 0; ///< 1 if the item was asked.
};

/// What a stream project has done so far.
struct StreamRecord
{
    StreamTally tally;
    std::vector<StreamCurvePoint> curve; ///< At most 513 evenly spaced items, the last of them the latest.
    double eta = 0;                      ///< The stability score's threshold.
    std::size_t badLines = 0;
    std::string lastBadLine; ///< Where it is, and what is wrong with it.
    std::string notice;      ///< The reader's latest remark on a row that it did read. Not saved.
};

struct StreamItem
{
    ItemId id = 0;
    std::vector<std::string> cells;
    ClassId prediction = -1; ///< Made before any label of the item; -1 if there was no model yet.
    double margin = 0;
    ClassId label = -1;
    std::int64_t event = -1; ///< The position in the log of its answer, if it was asked.
};

} // namespace plateau
