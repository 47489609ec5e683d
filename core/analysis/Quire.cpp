#include "core/analysis/Quire.h"

#include "core/base/Random.h"
#include "core/models/linear/LogisticLoss.h"

#include <Eigen/Cholesky>

#include <algorithm>

namespace plateau {
namespace {

Vector quireValuesOf(const Vector& variances, Matrix means)
{
    Vector values(variances.size());
    for (Eigen::Index row = 0; row < values.size(); ++row) {
        double certainty = std::abs(means(row, 0));
        if (means.cols() > 1) {
            double* first = &means(row, 0);
            std::partial_sort(first, first + 2, first + means.cols(), std::greater());
            certainty = (first[0] - first[1]) / 2;
        }
        values[row] = variances[row] / ((1 + certainty) * (1 + certainty));
    }
    return values;
}

/// The Cholesky factor of `gram` + I.
Eigen::LLT<Eigen::MatrixXd> ridgeFactor(Eigen::MatrixXd gram)
{
    gram.diagonal().array() += 1;
    return Eigen::LLT<Eigen::MatrixXd>(gram);
}

/// rowᵢ · A⁻¹ · rowᵢ′ for each row.
Vector inverseForms(const Eigen::LLT<Eigen::MatrixXd>& factor, const Matrix& rows)
{
    Eigen::MatrixXd solved = rows.transpose();
    factor.matrixL().solveInPlace(solved);
    return solved.colwise().squaredNorm();
}

} // namespace

Vector quireValues(const Matrix& labeledKernel, const Matrix& candidateKernel, const Vector& selfKernel,
                   const Matrix& signs)
{
    const auto factor = ridgeFactor(labeledKernel);
    const Matrix dual = factor.solve(Eigen::MatrixXd(signs));
    return quireValuesOf((selfKernel - inverseForms(factor, candidateKernel)).array() + 1,
                         candidateKernel * dual);
}

std::vector<float> quireValues(const Dataset& data, const Examples& examples, std::span<const ItemId> pool,
                               std::uint64_t seed)
{
    const bool narrow = !data.isSparse() && data.columns() <= 600;
    const std::size_t used = narrow ? examples.size() : std::min<std::size_t>(examples.size(), 1000);
    const auto items = std::span(examples.items).last(used);
    Matrix signs = Matrix::Constant(Eigen::Index(used), outputsFor(examples.classCount), -1);
    for (Eigen::Index row = 0; row < signs.rows(); ++row) {
        const double target = std::span(examples.targets).last(used)[row];
        if (signs.cols() > 1 || target == 1)
            signs(row, signs.cols() > 1 ? Eigen::Index(target) : 0) = 1;
    }
    const auto candidates =
        Random(seed).sample(std::vector(pool.begin(), pool.end()), narrow ? 20'000 : 2000);

    Vector values;
    if (narrow) {
        // The same numbers from a matrix as wide as the features, however many labels there are.
        const Design labeled(data, items);
        const Design rows(data, candidates);
        const auto factor = ridgeFactor(labeled.transposeTimes(labeled.dense()));
        const Matrix weights = factor.solve(Eigen::MatrixXd(labeled.transposeTimes(signs)));
        values =
            quireValuesOf(inverseForms(factor, rows.dense()).array() + 1, rows.times(weights, rows.rows()));
    } else {
        const Dataset labeled = data.subset(items);
        const Dataset rows = data.subset(candidates);
        values = quireValues(labeled.dots(labeled).cast<double>().array() + 1,
                             rows.dots(labeled).cast<double>().array() + 1,
                             rows.norms().cast<double>().array().square() + 1, signs);
    }
    std::vector<float> byRow(std::size_t(data.rows()));
    for (std::size_t at = 0; at < candidates.size(); ++at)
        byRow[candidates[at]] = float(values[Eigen::Index(at)]);
    return byRow;
}

} // namespace plateau
