#pragma once

#include "core/stream/StateArchive.h"

#include <span>

namespace plateau {

/// One coordinate of a sparse vector, in which no index occurs twice.
struct StreamEntry
{
    std::uint32_t index = 0;
    double value = 0;
};

[[nodiscard]] double dotEntries(std::span<const StreamEntry> x, std::span<const double> dense);
void addEntries(std::span<double> dense, double factor, std::span<const StreamEntry> x);

/// z = (x − S/n)/R, for the sum S of n items. z is dense, so it is kept as its parts.
struct CentredItem
{
    std::span<const StreamEntry> x;
    std::span<const double> sum; ///< S.
    double xDotSum = 0;
    double sumSquared = 0;
    double perCount = 0;  ///< 1/n, or 0.
    double radius = 0;    ///< R, which is at least this item's distance from the mean.
    double perRadius = 0; ///< 1/R, or 0.
    double squared = 0;   ///< ‖z‖².
    double dimension = 1; ///< d; for sparse data, between an item's coordinates and all those used.
    double intercept = 0; ///< One more coordinate of z, which is neither centred nor scaled.
};

/// The running mean and the largest distance from it, in O(non-zeros) an item.
class Centre
{
public:
    /// @param intercept is a last coordinate that every centred item gets; 0 for none.
    Centre(std::size_t dimension, double intercept);

    [[nodiscard]] double dotSum(std::span<const StreamEntry> x) const { return dotEntries(x, m_sum); }
    void add(std::span<const StreamEntry> x, double xDotSum);
    /// Valid until the next add().
    [[nodiscard]] CentredItem centred(std::span<const StreamEntry> x) const;
    void widen(const CentredItem& item) { m_radius = item.radius; }
    void transfer(StateArchive& archive)
    {
        archive(m_sum, m_sumSquared, m_radius, m_count, m_entries, m_used);
    }

private:
    std::vector<double> m_sum;
    double m_sumSquared = 0;
    double m_radius = 0;
    std::size_t m_count = 0;
    std::size_t m_entries = 0;
    std::size_t m_used = 0; ///< The non-zeros of the sum.
    double m_intercept;
};

} // namespace plateau
