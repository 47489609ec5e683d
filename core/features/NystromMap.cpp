#include "core/features/NystromMap.h"

#include "core/base/Parallel.h"
#include "core/base/Random.h"
#include "core/features/Spectrum.h"

#include <algorithm>
#include <atomic>

namespace plateau {

NystromMap::NystromMap(const Dataset& data, Kernel kernel, std::uint64_t seed)
    : m_kernel(kernel)
{
    const auto count =
        std::clamp<Eigen::Index>(250'000'000 / std::max<Eigen::Index>(data.rows(), 1), 50, 300);
    m_landmarks = data.subset(Random(seed).sample(itemsBetween(0, data.rows()), std::size_t(count)));
    const Spectrum spectrum = spectrumOf(kernel.between(m_landmarks, m_landmarks));
    // Directions that are only rounding error, as duplicates give, would be magnified without bound.
    const Eigen::Index rank = (spectrum.values.array() > 1e-6F * spectrum.values[0]).count();
    m_projection =
        spectrum.vectors.leftCols(rank) * spectrum.values.head(rank).array().rsqrt().matrix().asDiagonal();
}

Dataset NystromMap::apply(const Dataset& data, const Progress& progress) const
{
    DenseRows features(data.rows(), m_projection.cols());
    std::atomic<std::size_t> done = 0;
    parallelChunks(std::size_t(data.rows()), 2048, [&](std::size_t first, std::size_t end) {
        const Dataset rows = data.subset(itemsBetween(Eigen::Index(first), Eigen::Index(end)));
        features.middleRows(Eigen::Index(first), rows.rows()) =
            Dataset(m_kernel.between(rows, m_landmarks)).times(m_projection, 0, rows.rows());
        progress.step("Computing kernel features", done += end - first, std::size_t(data.rows()));
    });
    return Dataset(std::move(features)).withGuesses(data.guesses());
}

} // namespace plateau
