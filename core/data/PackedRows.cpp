#include "core/data/PackedRows.h"

#include "core/base/HugePages.h"
#include "core/base/Parallel.h"
#include "core/simd/Products.h"

#include <atomic>
#include <cmath>

namespace plateau {
namespace {

constexpr float mostSteps = 32767;
constexpr std::size_t valuesPerChunk = 1 << 16;

struct Magnitudes
{
    float largest = 0;
    float rootMeanSquare = 0;

    /// The power of two of which `largest` is less than 2¹⁵ times.
    [[nodiscard]] float step() const
    {
        int exponent = 0;
        std::frexp(largest, &exponent);
        return std::ldexp(1.0F, exponent - 15);
    }

    /// False for a matrix of zeros, or one with a value that is not finite.
    [[nodiscard]] bool areUsual() const { return std::isnormal(rootMeanSquare); }
};

Magnitudes magnitudesOf(const DenseRows& rows)
{
    const auto count = std::size_t(rows.size());
    Eigen::ArrayXf largest((count + valuesPerChunk - 1) / valuesPerChunk);
    Eigen::ArrayXd squares(largest.size());
    parallelChunks(count, valuesPerChunk, [&](std::size_t first, std::size_t end) {
        const Eigen::Map<const Eigen::ArrayXf> values(rows.data() + first, Eigen::Index(end - first));
        largest[Eigen::Index(first / valuesPerChunk)] = values.abs().maxCoeff();
        squares[Eigen::Index(first / valuesPerChunk)] = values.square().sum();
    });
    return {largest.maxCoeff(), float(std::sqrt(squares.sum() / double(count)))};
}

} // namespace

void PackedRows::round(DenseRows& rows)
{
    if (rows.size() < fewestValues)
        return;
    const Magnitudes magnitudes = magnitudesOf(rows);
    const float step = magnitudes.step();
    if (!magnitudes.areUsual() || 1000 * step > magnitudes.rootMeanSquare)
        return;
    parallelChunks(std::size_t(rows.size()), valuesPerChunk, [&](std::size_t first, std::size_t end) {
        Eigen::Map<Eigen::ArrayXf> values(rows.data() + first, Eigen::Index(end - first));
        values = (values / step).rint().min(mostSteps).max(-mostSteps) * step;
    });
}

std::shared_ptr<const PackedRows> PackedRows::of(const DenseRows& rows)
{
    const Magnitudes magnitudes = rows.size() < fewestValues ? Magnitudes() : magnitudesOf(rows);
    if (!magnitudes.areUsual())
        return nullptr;
    const auto width = std::size_t(rows.cols());
    const std::size_t tiles = (std::size_t(rows.rows()) + simd::tileRows - 1) / simd::tileRows;
    auto packed = std::make_shared<PackedRows>();
    packed->m_step = magnitudes.step();
    packed->m_tiles.resize(Eigen::Index(tiles * simd::tileRows * width));
    askForHugePages(packed->m_tiles.data(), std::size_t(packed->m_tiles.size()) * sizeof(std::int16_t));
    packed->m_tiles.tail(Eigen::Index(simd::tileRows * width)).setZero();

    std::atomic<bool> isExact = true;
    parallelChunks(std::size_t(rows.rows()), 64 * simd::tileRows, [&](std::size_t first, std::size_t end) {
        const float perStep = 1 / packed->m_step;
        for (std::size_t row = first; row < end && isExact; ++row) {
            const float* const values = rows.data() + row * width;
            const std::size_t inTile = row % simd::tileRows;
            std::int16_t* const tile = packed->m_tiles.data() + (row - inTile) * width;
            for (std::size_t column = 0; column < width; ++column) {
                const float steps = values[column] * perStep;
                tile[column * simd::tileRows + inTile] = std::int16_t(steps);
                if (float(int(steps)) != steps)
                    isExact = false;
            }
        }
    });
    return isExact ? std::move(packed) : nullptr;
}

void PackedRows::multiply(const DenseRows& weights, Eigen::Index first, DenseRows& result) const
{
    const DenseRows scaled = weights * m_step;
    simd::multiplyTiles(
        {m_tiles.data(), std::size_t(m_tiles.size())}, std::size_t(first), std::size_t(result.rows()),
        {scaled.data(), std::size_t(scaled.rows()), std::size_t(scaled.cols())}, result.data());
}

} // namespace plateau
