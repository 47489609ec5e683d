#include "core/stream/LazyWeights.h"

#include <cmath>

namespace plateau {

LazyWeights::LazyWeights(std::size_t dimension)
    : m_v(dimension)
{
}

double LazyWeights::score(const CentredItem& z) const
{
    if (z.squared == 0)
        return 0;
    return (m_a * dotEntries(z.x, m_v) + m_b * z.xDotSum - m_dotSum * z.perCount) * z.perRadius +
           m_bias * z.intercept;
}

void LazyWeights::beforeSumGrows(std::span<const StreamEntry> x, double xDotSum)
{
    m_dotSum += m_a * dotEntries(x, m_v) + m_b * xDotSum;
    addEntries(m_v, -m_b / m_a, x);
}

void LazyWeights::add(double step, const CentredItem& z, double score)
{
    if (z.squared == 0)
        return;
    const double factor = step * z.perRadius;
    addEntries(m_v, factor / m_a, z.x);
    m_b -= factor * z.perCount;
    m_bias += step * z.intercept;
    m_dotSum += factor * (z.xDotSum - z.sumSquared * z.perCount);
    m_squared += 2 * step * score + step * step * z.squared;
}

void LazyWeights::normalise(std::span<const double> sum)
{
    if (m_squared != 0 && m_squared < 1e-6)
        fold(sum);
    if (m_squared > 0)
        scale(1 / std::sqrt(m_squared));
    // Rounding errors grow with a, and v with 1/a. This O(d) step is rare, as steps shrink with time.
    if (std::abs(m_a) > 1e2 || std::abs(m_a) < 1e-6)
        fold(sum);
}

void LazyWeights::scale(double factor)
{
    m_a *= factor;
    m_b *= factor;
    m_bias *= factor;
    m_dotSum *= factor;
    m_squared *= factor * factor;
}

void LazyWeights::fold(std::span<const double> sum)
{
    m_dotSum = 0;
    m_squared = m_bias * m_bias;
    for (std::size_t index = 0; index < m_v.size(); ++index) {
        const double weight = m_a * m_v[index] + m_b * sum[index];
        m_v[index] = weight;
        m_dotSum += weight * sum[index];
        m_squared += weight * weight;
    }
    m_a = 1;
    m_b = 0;
}

} // namespace plateau
