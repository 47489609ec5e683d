#include "core/models/linear/DesignMatrix.h"

#include "core/base/HugePages.h"
#include "core/base/Parallel.h"
#include "core/data/SparseProduct.h"

#include <algorithm>

namespace plateau {

namespace {

constexpr std::size_t rowsForACore = 8192;

bool isWorthABlock(const Dataset& data, Eigen::Index outputs)
{
    constexpr Eigen::Index mostPlainWeights = 160;
    return data.isSparse() ? outputs > 0 : data.blockWidth() * outputs >= mostPlainWeights;
}

} // namespace

Design::Design(const Dataset& data, std::span<const ItemId> items, Eigen::Index outputs)
    : m_block(isWorthABlock(data, outputs) ? DenseBlock(data, items) : DenseBlock())
    , m_isSparse(data.isSparse() || m_block.width() > 0)
{
    const auto count = Eigen::Index(items.size());
    const Eigen::Index outsideBlock = data.columns() - m_block.width();
    const auto forEachEntry = [&](Eigen::Index row, const auto& visit) {
        if (!data.isSparse())
            return;
        for (SparseRows::InnerIterator entry(data.sparse(), items[row]); entry && entry.col() < outsideBlock;
             ++entry)
            visit(entry.col(), entry.value());
    };
    std::vector<std::int32_t> uses(std::size_t(data.columns()));
    Eigen::Index entries = count;
    for (Eigen::Index row = 0; row < count; ++row) {
        forEachEntry(row, [&](Eigen::Index column, float) {
            ++uses[column];
            ++entries;
        });
    }
    const std::int32_t fewestUses = outputs > 0 ? 2 : 1;
    const Eigen::Index firstDense = data.isSparse() ? outsideBlock : 0;
    std::vector<Eigen::Triplet<double, std::int32_t>> basis;
    std::int32_t next = 0;
    std::vector<std::int32_t> positions(uses.size(), -1);
    for (std::int32_t column = 0; column < firstDense; ++column) {
        if (uses[column] >= fewestUses)
            basis.emplace_back(positions[column] = next++, column, 1);
    }
    const std::int32_t firstJoined = next;
    Vector ownLengths = Vector::Zero(count);
    for (Eigen::Index row = 0; row < count; ++row) {
        double squares = 0;
        forEachEntry(row, [&](Eigen::Index column, double value) {
            squares += positions[column] < 0 ? value * value : 0;
        });
        if (squares == 0)
            continue;
        ownLengths[row] = std::sqrt(squares);
        forEachEntry(row, [&](Eigen::Index column, float value) {
            if (positions[column] < 0)
                basis.emplace_back(next, std::int32_t(column), value / ownLengths[row]);
        });
        ++next;
    }
    for (auto column = std::int32_t(firstDense); column <= data.columns(); ++column)
        basis.emplace_back(next++, column, 1);
    m_basis.resize(next, data.columns() + 1);
    m_basis.reserve(std::ssize(basis));
    for (std::int32_t started = 0; const auto& entry : basis) {
        if (entry.row() == started)
            m_basis.startVec(started++);
        m_basis.insertBack(entry.row(), entry.col()) = entry.value();
    }
    m_basis.finalize();

    if (!m_isSparse) {
        m_dense.resize(count, columns());
        askForHugePages(m_dense.data(), std::size_t(m_dense.size()) * sizeof(double));
        parallelChunks(items.size(), rowsForACore, [&](std::size_t first, std::size_t end) {
            for (std::size_t row = first; row < end; ++row)
                m_dense.row(Eigen::Index(row)) << data.dense().row(items[row]).cast<double>(), 1;
        });
        return;
    }
    m_sparse.resize(count, columns());
    m_sparse.reserve(entries);
    for (Eigen::Index row = 0, joined = firstJoined; row < count; ++row) {
        m_sparse.startVec(row);
        forEachEntry(row, [&](Eigen::Index column, float value) {
            if (positions[column] >= 0)
                m_sparse.insertBack(row, positions[column]) = value;
        });
        if (ownLengths[row] > 0)
            m_sparse.insertBack(row, joined++) = ownLengths[row];
        m_sparse.insertBack(row, columns() - 1) = 1;
    }
    m_sparse.finalize();
}

Matrix Design::times(const Matrix& weights, Eigen::Index count) const
{
    Matrix result(count, weights.cols());
    if (weights.cols() == 1) {
        const Eigen::Map<const Vector> in(weights.data(), weights.rows());
        Eigen::Map<Vector> out(result.data(), count);
        if (m_isSparse)
            out.noalias() = m_sparse.topRows(count) * in;
        else
            parallelChunks(std::size_t(count), rowsForACore, [&](std::size_t first, std::size_t end) {
                out.segment(first, end - first).noalias() = m_dense.middleRows(first, end - first) * in;
            });
    } else if (m_isSparse) {
        multiplySparseRows(m_sparse, 0, weights, result);
    } else {
        result.noalias() = m_dense.topRows(count) * weights;
    }
    if (m_block.width() > 0)
        m_block.addTimes(weights.middleRows(blockStart(), m_block.width()), result);
    return result;
}

Matrix Design::transposeTimes(const Matrix& values) const
{
    Matrix result(columns(), values.cols());
    if (values.cols() == 1) {
        const Eigen::Map<const Vector> in(values.data(), values.rows());
        Eigen::Map<Vector> out(result.data(), columns());
        if (m_isSparse) {
            out.noalias() = m_sparse.topRows(values.rows()).transpose() * in;
        } else {
            Eigen::MatrixXd sums =
                Eigen::MatrixXd::Zero(columns(), 1 + values.rows() / Eigen::Index(rowsForACore));
            parallelChunks(std::size_t(values.rows()), rowsForACore, [&](std::size_t first, std::size_t end) {
                sums.col(Eigen::Index(first / rowsForACore)).noalias() =
                    m_dense.middleRows(first, end - first).transpose() * in.segment(first, end - first);
            });
            out = sums.rowwise().sum();
        }
    } else if (m_isSparse) {
        result.setZero();
        withFixedWidth(values.cols(), [&](auto size) {
            using Row = Eigen::Matrix<double, 1, size()>;
            for (Eigen::Index row = 0; row < values.rows(); ++row) {
                const Eigen::Map<const Row> value(&values(row, 0), values.cols());
                for (Sparse::InnerIterator entry(m_sparse, row); entry; ++entry)
                    Eigen::Map<Row>(&result(entry.col(), 0), value.size()) += entry.value() * value;
            }
        });
    } else {
        result.noalias() = m_dense.topRows(values.rows()).transpose() * values;
    }
    if (m_block.width() > 0)
        result.middleRows(blockStart(), m_block.width()) = m_block.transposeTimes(values);
    return result;
}

Matrix Design::squaredTransposeTimes(const Matrix& values) const
{
    if (!m_isSparse)
        return Matrix(m_dense.topRows(values.rows()).cwiseAbs2()).transpose() * values;
    Matrix result = Matrix::Zero(columns(), values.cols());
    for (Eigen::Index row = 0; row < values.rows(); ++row) {
        for (Eigen::Index output = 0; output < values.cols(); ++output) {
            const double value = values(row, output);
            for (Sparse::InnerIterator entry(m_sparse, row); entry; ++entry)
                result(entry.col(), output) += entry.value() * entry.value() * value;
        }
    }
    if (m_block.width() > 0)
        result.middleRows(blockStart(), m_block.width()) = m_block.squaredTransposeTimes(values);
    return result;
}

Matrix Design::compress(std::span<const double> weights, Eigen::Index outputs) const
{
    Matrix result = Matrix::Zero(columns(), outputs);
    if (std::ssize(weights) == m_basis.cols() * outputs)
        multiplySparseRows(m_basis, 0, Matrix::Map(weights.data(), m_basis.cols(), outputs), result);
    return result;
}

Matrix Design::expand(const Matrix& weights) const
{
    Matrix full = Matrix::Zero(m_basis.cols(), weights.cols());
    for (Eigen::Index column = 0; column < columns(); ++column) {
        for (Sparse::InnerIterator entry(m_basis, column); entry; ++entry)
            full.row(entry.col()) = entry.value() * weights.row(column);
    }
    return full;
}

} // namespace plateau
