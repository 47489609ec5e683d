#include "ui/charts/ChartMath.h"

#include <algorithm>
#include <cmath>

namespace plateau {

std::vector<qsizetype> thinPoints(const QList<QPointF>& points, qsizetype limit)
{
    std::vector<qsizetype> finite;
    for (qsizetype i = 0; i < points.size(); ++i) {
        if (std::isfinite(points[i].x()) && std::isfinite(points[i].y()))
            finite.push_back(i);
    }
    const qsizetype count = std::ssize(finite);
    if (count <= limit)
        return finite;

    const qsizetype buckets = std::max<qsizetype>(1, (limit - 2) / 2);
    const auto lower = [&](qsizetype a, qsizetype b) { return points[a].y() < points[b].y(); };
    std::vector<qsizetype> kept{finite.front()};
    for (qsizetype bucket = 0; bucket < buckets; ++bucket) {
        const auto [dip, peak] = std::minmax_element(finite.begin() + count * bucket / buckets,
                                                     finite.begin() + count * (bucket + 1) / buckets, lower);
        kept.push_back(std::min(*dip, *peak));
        kept.push_back(std::max(*dip, *peak));
    }
    kept.push_back(finite.back());
    kept.erase(std::unique(kept.begin(), kept.end()), kept.end());
    return kept;
}

void placeLabels(std::span<LabelSlot> labels, double left, double right)
{
    constexpr double gap = 3;
    for (std::size_t i = 0; i < labels.size(); ++i) {
        LabelSlot& label = labels[i];
        label.left = std::max(left, std::min(label.left, right - label.width));
        const auto touches = [&](const LabelSlot& other) {
            return other.row == label.row && other.left < label.left + label.width + gap &&
                   label.left < other.left + other.width + gap;
        };
        label.row = 0;
        while (std::ranges::any_of(labels.first(i), touches))
            ++label.row;
    }
}

} // namespace plateau
