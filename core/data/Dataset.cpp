#include "core/data/Dataset.h"

#include "core/base/Error.h"
#include "core/base/HugePages.h"
#include "core/base/Parallel.h"
#include "core/data/MatrixProduct.h"
#include "core/data/PackedRows.h"
#include "core/data/SparseProduct.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

namespace plateau {

DenseRows allocateRows(Eigen::Index rows, Eigen::Index columns)
{
    DenseRows matrix(rows, columns);
    askForHugePages(matrix.data(), std::size_t(matrix.size()) * sizeof(float));
    return matrix;
}

std::vector<ItemId> itemsBetween(Eigen::Index first, Eigen::Index end)
{
    std::vector<ItemId> items(std::size_t(end - first));
    std::iota(items.begin(), items.end(), ItemId(first));
    return items;
}

Dataset::Dataset(DenseRows rows)
    : m_dense(std::move(rows))
    , m_packed(PackedRows::of(m_dense))
{
    measure();
}

Dataset::Dataset(SparseRows rows)
    : m_isSparse(true)
{
    // Eigen 3.4's sparse matrix has no move constructor.
    m_sparse.swap(rows);
    m_sparse.makeCompressed();
    measure();
    findBlock();
}

void Dataset::findBlock()
{
    constexpr Eigen::Index narrowest = 32;
    Eigen::Index width = rows() > 0 ? columns() : 0;
    for (Eigen::Index row = 0; row < rows() && width >= narrowest; ++row) {
        const std::int32_t end = m_sparse.outerIndexPtr()[row + 1];
        width = std::min<Eigen::Index>(width, end - m_sparse.outerIndexPtr()[row]);
        while (width > 0 && m_sparse.innerIndexPtr()[end - width] != columns() - width)
            --width;
    }
    m_blockWidth = width >= narrowest ? width : 0;
}

std::span<const float> Dataset::blockOf(Eigen::Index row) const
{
    const float* const end = m_isSparse ? m_sparse.valuePtr() + m_sparse.outerIndexPtr()[row + 1]
                                        : m_dense.data() + (row + 1) * columns();
    return {end - blockWidth(), end};
}

DenseRows Dataset::block(Eigen::Index first, Eigen::Index count) const
{
    DenseRows values(count, blockWidth());
    for (Eigen::Index row = 0; row < count; ++row)
        std::ranges::copy(blockOf(first + row), &values(row, 0));
    return values;
}

SparseRows Dataset::outsideBlock(Eigen::Index first, Eigen::Index count) const
{
    SparseRows rest(count, columns() - m_blockWidth);
    for (Eigen::Index row = 0; row < count; ++row) {
        rest.startVec(row);
        for (SparseRows::InnerIterator entry(m_sparse, first + row); entry && entry.col() < rest.cols();
             ++entry)
            rest.insertBack(row, entry.col()) = entry.value();
    }
    rest.finalize();
    return rest;
}

void Dataset::measure()
{
    m_norms.resize(m_isSparse ? m_sparse.rows() : m_dense.rows());
    parallelChunks(std::size_t(rows()), 1 << 16, [this](std::size_t first, std::size_t end) {
        for (auto row = Eigen::Index(first); row < Eigen::Index(end); ++row) {
            if (m_isSparse) {
                const auto* starts = m_sparse.outerIndexPtr() + row;
                m_norms[row] =
                    Eigen::Map<const Eigen::VectorXf>(m_sparse.valuePtr() + starts[0], starts[1] - starts[0])
                        .norm();
            } else {
                m_norms[row] = m_dense.row(row).norm();
            }
        }
    });
    m_rmsNorm = rows() == 0 ? 0 : std::sqrt(m_norms.cast<double>().squaredNorm() / double(rows()));
}

Dataset Dataset::withGuesses(std::vector<Guess> guesses) &&
{
    Dataset guessed;
    // A sparse matrix would be copied, not moved.
    SparseRows sparse;
    sparse.swap(m_sparse);
    guessed = std::move(*this);
    guessed.m_sparse.swap(sparse);
    guessed.m_guesses = std::move(guesses);
    return guessed;
}

std::vector<Guess> Dataset::guessesOf(std::span<const ItemId> items) const
{
    std::vector<Guess> guesses(m_guesses.empty() ? 0 : items.size());
    for (std::size_t at = 0; at < guesses.size(); ++at)
        guesses[at] = m_guesses[items[at]];
    return guesses;
}

Dataset Dataset::subset(std::span<const ItemId> items) const
{
    const auto count = Eigen::Index(items.size());
    if (!m_isSparse) {
        DenseRows rows(count, columns());
        for (Eigen::Index row = 0; row < count; ++row)
            rows.row(row) = m_dense.row(items[row]);
        return Dataset(std::move(rows)).withGuesses(guessesOf(items));
    }
    SparseRows rows(count, columns());
    const std::int32_t* const from = m_sparse.outerIndexPtr();
    std::int32_t* const to = rows.outerIndexPtr();
    for (Eigen::Index row = 0; row < count; ++row)
        to[row + 1] = to[row] + from[items[row] + 1] - from[items[row]];
    rows.resizeNonZeros(to[count]);
    for (Eigen::Index row = 0; row < count; ++row) {
        std::copy_n(m_sparse.innerIndexPtr() + from[items[row]], to[row + 1] - to[row],
                    rows.innerIndexPtr() + to[row]);
        std::copy_n(m_sparse.valuePtr() + from[items[row]], to[row + 1] - to[row], rows.valuePtr() + to[row]);
    }
    return Dataset(rows.markAsRValue()).withGuesses(guessesOf(items));
}

Dataset Dataset::extended(Eigen::Index width, const std::function<void(Eigen::Index, float*)>& fill) const
{
    const Eigen::Index count = rows();
    if (!m_isSparse) {
        DenseRows wider = allocateRows(count, columns() + width);
        wider.leftCols(columns()) = m_dense;
        for (Eigen::Index row = 0; row < count; ++row)
            fill(row, &wider(row, columns()));
        return Dataset(std::move(wider)).withGuesses(m_guesses);
    }

    if (m_sparse.nonZeros() + count * width > std::numeric_limits<std::int32_t>::max())
        throw Error(
            "With the encoder, the data has over two billion feature values. Use the built-in features.");
    SparseRows wider(count, columns() + width);
    wider.resizeNonZeros(m_sparse.nonZeros() + count * width);
    for (Eigen::Index row = 0; row < count; ++row) {
        const std::int32_t from = m_sparse.outerIndexPtr()[row];
        const std::int32_t length = m_sparse.outerIndexPtr()[row + 1] - from;
        const std::int32_t to = wider.outerIndexPtr()[row];
        fill(row, std::copy_n(m_sparse.valuePtr() + from, length, wider.valuePtr() + to));
        std::int32_t* const added =
            std::copy_n(m_sparse.innerIndexPtr() + from, length, wider.innerIndexPtr() + to);
        std::iota(added, added + width, std::int32_t(columns()));
        wider.outerIndexPtr()[row + 1] = to + length + std::int32_t(width);
    }
    return Dataset(wider.markAsRValue()).withGuesses(m_guesses);
}

DenseRows Dataset::times(const DenseRows& weights, Eigen::Index first, Eigen::Index count) const
{
    // With more outputs, the arithmetic takes longer than the reading.
    constexpr Eigen::Index mostPackedOutputs = 8;
    DenseRows result(count, weights.cols());
    if (m_blockWidth > 0) {
        multiplySparseRows(outsideBlock(first, count), 0, weights, result);
        const DenseRows blockWeights = weights.bottomRows(m_blockWidth);
        parallelChunks(std::size_t(count), 512, [&](std::size_t top, std::size_t end) {
            const auto size = Eigen::Index(end - top);
            result.middleRows(Eigen::Index(top), size) +=
                Dataset(block(first + Eigen::Index(top), size)).times(blockWeights, 0, size);
        });
        return result;
    }
    if (m_packed && weights.cols() <= mostPackedOutputs)
        m_packed->multiply(weights, first, result);
    else if (m_isSparse && weights.cols() == 1)
        Eigen::Map<Eigen::VectorXf>(result.data(), count).noalias() =
            m_sparse.middleRows(first, count) *
            Eigen::Map<const Eigen::VectorXf>(weights.data(), weights.rows());
    else if (m_isSparse)
        multiplySparseRows(m_sparse, first, weights, result);
    else if (weights.cols() == 1)
        simd::multiplyVector(m_dense.data() + first * columns(),
                             {weights.data(), std::size_t(weights.size())},
                             {result.data(), std::size_t(count)});
    else
        result = productOf(m_dense.middleRows(first, count), weights);
    return result;
}

DenseRows Dataset::dots(const Dataset& other) const
{
    if (!m_isSparse)
        return productOf(m_dense, other.m_dense.transpose());
    if (m_blockWidth > 0 && m_blockWidth == other.m_blockWidth) {
        return Dataset(block(0, rows())).dots(Dataset(other.block(0, other.rows()))) +
               Dataset(outsideBlock(0, rows())).dots(Dataset(other.outsideBlock(0, other.rows())));
    }
    const SparseRows byColumn = other.m_sparse.transpose();
    DenseRows result = DenseRows::Zero(rows(), other.rows());
    for (Eigen::Index row = 0; row < rows(); ++row) {
        for (SparseRows::InnerIterator entry(m_sparse, row); entry; ++entry) {
            for (SparseRows::InnerIterator match(byColumn, entry.col()); match; ++match)
                result(row, match.col()) += entry.value() * match.value();
        }
    }
    return result;
}

DenseRows Dataset::squaredDistances(const Dataset& other) const
{
    DenseRows distances = dots(other);
    const Eigen::RowVectorXf squares = other.m_norms.cwiseAbs2();
    for (Eigen::Index row = 0; row < rows(); ++row)
        distances.row(row) =
            (m_norms[row] * m_norms[row] - 2 * distances.row(row).array() + squares.array()).max(0);
    return distances;
}

} // namespace plateau
