#include "core/stream/Centre.h"

#include <algorithm>
#include <cmath>

namespace plateau {
namespace {

double squaredEntries(std::span<const StreamEntry> x)
{
    double sum = 0;
    for (const StreamEntry& entry : x)
        sum += entry.value * entry.value;
    return sum;
}

} // namespace

double dotEntries(std::span<const StreamEntry> x, std::span<const double> dense)
{
    double sum = 0;
    for (const StreamEntry& entry : x)
        sum += entry.value * dense[entry.index];
    return sum;
}

void addEntries(std::span<double> dense, double factor, std::span<const StreamEntry> x)
{
    for (const StreamEntry& entry : x)
        dense[entry.index] += factor * entry.value;
}

Centre::Centre(std::size_t dimension, double intercept)
    : m_sum(dimension)
    , m_intercept(intercept)
{
}

void Centre::add(std::span<const StreamEntry> x, double xDotSum)
{
    m_sumSquared += 2 * xDotSum + squaredEntries(x);
    for (const StreamEntry& entry : x) {
        double& sum = m_sum[entry.index];
        m_used -= sum != 0 ? 1 : 0;
        sum += entry.value;
        m_used += sum != 0 ? 1 : 0;
    }
    ++m_count;
    m_entries += x.size();
}

CentredItem Centre::centred(std::span<const StreamEntry> x) const
{
    CentredItem item{x, m_sum, dotSum(x), m_sumSquared, m_count == 0 ? 0 : 1 / double(m_count)};
    const double own = squaredEntries(x);
    double distance = own - 2 * item.xDotSum * item.perCount + m_sumSquared * item.perCount * item.perCount;
    // An item that equals the mean leaves only rounding error, which must not become the radius.
    if (distance < 1e-12 * own || distance < 0)
        distance = 0;
    item.radius = std::max(m_radius, std::sqrt(distance));
    item.perRadius = item.radius > 0 ? 1 / item.radius : 0;
    item.squared = distance * item.perRadius * item.perRadius + m_intercept * m_intercept;
    item.intercept = m_intercept;
    const double usual = std::max(1.0, m_count == 0 ? double(x.size()) : double(m_entries) / double(m_count));
    item.dimension = std::sqrt(usual * std::max(usual, double(m_used)));
    return item;
}

} // namespace plateau
