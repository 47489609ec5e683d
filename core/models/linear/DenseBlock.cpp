#include "core/models/linear/DenseBlock.h"

#include "core/base/Parallel.h"
#include "core/data/MatrixProduct.h"

#include <algorithm>

namespace plateau {

namespace {

constexpr Eigen::Index runRows = DenseBlock::runRows;

/// Runs go to the cores in groups that are worth starting a thread for.
std::size_t runsInGroup(Eigen::Index width, Eigen::Index outputs)
{
    constexpr Eigen::Index products = 1 << 24;
    return std::size_t(std::max<Eigen::Index>(
        4, products / (runRows * std::max<Eigen::Index>(width, 1) * std::max<Eigen::Index>(outputs, 4))));
}

std::size_t runsOver(Eigen::Index rows)
{
    return std::size_t((rows + runRows - 1) / runRows);
}

/// Adds up what `addRun(run, sum)` adds for each run. A group has a sum of its own, so there are never many.
template <typename AddRun>
Matrix sumOverRuns(Eigen::Index rows, Eigen::Index outputs, Eigen::Index width, const AddRun& addRun)
{
    constexpr std::size_t mostGroups = 32;
    const std::size_t runs = runsOver(rows);
    const std::size_t group = std::max(runsInGroup(width, outputs), runs / mostGroups);
    std::vector<Matrix> sums(runs / group + 1, Matrix::Zero(outputs, width));
    parallelChunks(runs, group, [&](std::size_t first, std::size_t end) {
        for (std::size_t run = first; run < end; ++run)
            addRun(run, sums[first / group]);
    });
    for (const Matrix& sum : std::span(sums).subspan(1))
        sums.front() += sum;
    return sums.front().transpose();
}

} // namespace

DenseBlock::DenseBlock(const Dataset& data, std::span<const ItemId> items)
    : m_width(data.blockWidth())
    , m_runs(runsOver(Eigen::Index(items.size())))
{
    parallelChunks(m_runs.size(), runsInGroup(m_width, 1), [&](std::size_t first, std::size_t end) {
        for (std::size_t run = first; run < end; ++run) {
            const std::span<const ItemId> rest = items.subspan(run * runRows);
            DenseRows rows(std::min(runRows, Eigen::Index(rest.size())), m_width);
            for (Eigen::Index row = 0; row < rows.rows(); ++row)
                std::ranges::copy(data.blockOf(rest[row]), rows.data() + row * m_width);
            m_runs[run] = {simd::Panels(viewOf(rows)), simd::Panels(viewOf(rows.transpose()))};
        }
    });
}

void DenseBlock::addTimes(const Weights& weights, Matrix& result) const
{
    const DenseRows single = weights.cast<float>();
    parallelChunks(runsOver(result.rows()), runsInGroup(m_width, weights.cols()),
                   [&](std::size_t first, std::size_t end) {
                       DenseRows product(weights.cols(), runRows);
                       for (std::size_t run = first; run < end; ++run) {
                           simd::multiplyPanels(viewOf(single.transpose()), m_runs[run].transposed,
                                                {product.data(), runRows});
                           const Eigen::Index top = Eigen::Index(run) * runRows;
                           const Eigen::Index count = std::min(runRows, result.rows() - top);
                           result.middleRows(top, count) +=
                               product.leftCols(count).transpose().cast<double>();
                       }
                   });
}

Matrix DenseBlock::transposeTimes(const Matrix& values) const
{
    return sumOverRuns(values.rows(), values.cols(), m_width, [&](std::size_t run, Matrix& sum) {
        const Eigen::Index top = Eigen::Index(run) * runRows;
        // Tiny values would become denormal numbers, which are slow.
        const auto part = values.middleRows(top, std::min(runRows, values.rows() - top)).array();
        const DenseRows single = (part.abs() > 1e-25).select(part, 0).cast<float>();
        DenseRows product(values.cols(), m_width);
        simd::multiplyPanels(viewOf(single.transpose()), m_runs[run].rows,
                             {product.data(), std::size_t(m_width)});
        sum += product.cast<double>();
    });
}

Matrix DenseBlock::thereAndBack(const Eigen::Ref<const DenseRows>& weights, Eigen::Index rows,
                                const Change& change) const
{
    const DenseRows single = weights.topRows(m_width);
    const Eigen::VectorXf bias = weights.row(m_width);
    return sumOverRuns(rows, weights.cols(), m_width + 1, [&](std::size_t run, Matrix& sum) {
        DenseRows room(weights.cols(), runRows);
        simd::multiplyPanels(viewOf(single.transpose()), m_runs[run].transposed, {room.data(), runRows});
        auto outputs = room.leftCols(std::min(runRows, rows - Eigen::Index(run) * runRows));
        outputs.colwise() += bias;
        change(run, outputs);
        DenseRows product(weights.cols(), m_width + 1);
        simd::multiplyPanels({room.data(), std::size_t(room.rows()), std::size_t(outputs.cols()), runRows},
                             m_runs[run].rows, {product.data(), std::size_t(product.cols())});
        product.col(m_width) = outputs.rowwise().sum();
        sum += product.cast<double>();
    });
}

Matrix DenseBlock::squaredTransposeTimes(const Matrix& values) const
{
    constexpr auto panelWidth = Eigen::Index(simd::Panels::width);
    using Line = Eigen::Array<float, panelWidth, 1>;
    Matrix result = Matrix::Zero(m_width, values.cols());
    for (Eigen::Index top = 0; top < values.rows(); top += runRows) {
        for (Eigen::Index column = 0; column < m_width; column += panelWidth) {
            const simd::Panels::Line* const lines = m_runs[top / runRows].rows.panel(std::size_t(column));
            const Eigen::Index count = std::min(panelWidth, m_width - column);
            for (Eigen::Index output = 0; output < values.cols(); ++output) {
                Line sum = Line::Zero();
                for (Eigen::Index row = top; row < std::min(values.rows(), top + runRows); ++row)
                    sum += float(values(row, output)) * Line::Map(lines[row - top].values.data()).square();
                result.col(output).segment(column, count).array() += sum.head(count).cast<double>();
            }
        }
    }
    return result;
}

Matrix weightedGram(const Matrix& rows, const Vector& weights)
{
    const Vector roots = (weights.array() > 1e-16).select(weights.cwiseSqrt(), 0);
    const Matrix upper =
        sumOverRuns(roots.size(), rows.cols(), rows.cols(), [&](std::size_t run, Matrix& sum) {
            const Eigen::Index top = Eigen::Index(run) * runRows;
            DenseRows scaled(std::min(runRows, roots.size() - top), rows.cols());
            for (Eigen::Index row = 0; row < scaled.rows(); ++row)
                scaled.row(row) = (roots[top + row] * rows.row(top + row)).cast<float>();
            // The product is symmetric, so each panel starts at the diagonal.
            const auto width = std::size_t(scaled.cols());
            const auto count = std::size_t(scaled.rows());
            DenseRows product = DenseRows::Zero(rows.cols(), rows.cols());
            for (std::size_t first = 0; first < width; first += simd::Panels::width) {
                const float* const columns = scaled.data() + first;
                const simd::Panels panel(
                    {columns, count, std::min(simd::Panels::width, width - first), width});
                simd::multiplyPanels({columns, width - first, count, 1, width}, panel,
                                     {product.data() + first * width + first, width});
            }
            sum += product.cast<double>();
        });
    return upper.selfadjointView<Eigen::Upper>();
}

} // namespace plateau
