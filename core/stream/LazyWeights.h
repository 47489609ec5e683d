#pragma once

#include "core/stream/Centre.h"

namespace plateau {

/// A weight vector w = a·v + b·S, where S is the Centre's sum. Adding a centred item, which is dense, and
/// scaling to unit length then touch only the item's non-zeros.
class LazyWeights
{
public:
    explicit LazyWeights(std::size_t dimension);

    /// w·z.
    [[nodiscard]] double score(const CentredItem& z) const;
    [[nodiscard]] double squaredLength() const { return m_squared; }

    /// Keeps w as it is when `x` is about to be added to S.
    void beforeSumGrows(std::span<const StreamEntry> x, double xDotSum);
    /// w += step·z. @param score is w·z.
    void add(double step, const CentredItem& z, double score);
    /// Scales w to length 1, unless it is 0.
    void normalise(std::span<const double> sum);
    void negate() { scale(-1); }

    void transfer(StateArchive& archive) { archive(m_v, m_a, m_b, m_bias, m_dotSum, m_squared); }

private:
    void scale(double factor);
    void fold(std::span<const double> sum);

    std::vector<double> m_v;
    double m_a = 1;
    double m_b = 0;
    double m_bias = 0;    ///< The weight of the intercept.
    double m_dotSum = 0;  ///< w·S.
    double m_squared = 0; ///< ‖w‖².
};

} // namespace plateau
