#include "core/models/linear/DesignMatrix.h"

#include "core/base/FixedWidth.h"
#include "core/base/Parallel.h"

#include <algorithm>

namespace plateau {

namespace {

constexpr std::size_t rowsForACore = 8192;

bool isWorthABlock(const Dataset& data, Eigen::Index outputs)
{
    constexpr Eigen::Index mostPlainWeights = 160;
    return data.blockWidth() * outputs >= (data.isSparse() ? 1 : mostPlainWeights);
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
    std::vector<std::int32_t> positions(std::size_t(data.columns()));
    std::fill_n(positions.begin(), data.isSparse() ? outsideBlock : 0, -1);
    Eigen::Index entries = count;
    for (Eigen::Index row = 0; row < count; ++row) {
        forEachEntry(row, [&](Eigen::Index column, float) {
            positions[column] = 0;
            ++entries;
        });
    }
    for (std::int32_t column = 0; column < data.columns(); ++column) {
        if (positions[column] == 0) {
            positions[column] = std::int32_t(m_columns.size());
            m_columns.push_back(column);
        }
    }
    m_columns.push_back(std::int32_t(data.columns()));

    if (!m_isSparse) {
        m_dense.resize(count, columns());
        parallelChunks(items.size(), rowsForACore, [&](std::size_t first, std::size_t end) {
            for (std::size_t row = first; row < end; ++row)
                m_dense.row(Eigen::Index(row)) << data.dense().row(items[row]).cast<double>(), 1;
        });
        return;
    }
    m_sparse.resize(count, columns());
    m_sparse.reserve(entries);
    for (Eigen::Index row = 0; row < count; ++row) {
        m_sparse.startVec(row);
        forEachEntry(row, [&](Eigen::Index column, float value) {
            m_sparse.insertBack(row, positions[column]) = value;
        });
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
    const Eigen::Index fullRows = m_columns.back() + 1;
    if (Eigen::Index(weights.size()) != fullRows * outputs)
        return result;
    const Eigen::Map<const Matrix> full(weights.data(), fullRows, outputs);
    for (Eigen::Index column = 0; column < columns(); ++column)
        result.row(column) = full.row(m_columns[column]);
    return result;
}

Matrix Design::expand(const Matrix& weights) const
{
    Matrix full = Matrix::Zero(m_columns.back() + 1, weights.cols());
    for (Eigen::Index column = 0; column < columns(); ++column)
        full.row(m_columns[column]) = weights.row(column);
    return full;
}

} // namespace plateau
