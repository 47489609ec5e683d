#include "core/analysis/RareClasses.h"

#include <algorithm>
#include <cmath>

namespace plateau {

bool hasRareClass(const Examples& examples, std::span<const ItemId> pool, const Scores& scores)
{
    std::vector<std::size_t> counts = examples.perClass();
    for (const ItemId item : pool)
        ++counts[std::size_t(scores.prediction[item])];
    const double rare = std::min(0.15, 0.6 / double(counts.size()));
    return double(std::ranges::min(counts)) < rare * double(examples.size() + pool.size());
}

std::vector<float> offsetsForMacroF1(const Examples& examples, const DenseRows& labeledOutputs,
                                     const DenseRows& poolOutputs, double poolWeight)
{
    const auto classes = Eigen::Index(examples.classCount);
    const Eigen::Index labeled = labeledOutputs.rows();
    Matrix outputs = Matrix::Zero(labeled + poolOutputs.rows(), classes);
    outputs.topRightCorner(labeled, labeledOutputs.cols()) = labeledOutputs.cast<double>();
    outputs.bottomRightCorner(poolOutputs.rows(), labeledOutputs.cols()) = poolOutputs.cast<double>();

    // Soft decisions, so that the best offset does not jump about with single items.
    const double softness = 0.25;
    Matrix odds(outputs.rows(), classes);
    std::vector<Eigen::Index> truths(std::size_t(outputs.rows()));
    Vector weights = Vector::Constant(outputs.rows(), poolWeight);
    weights.head(labeled).setOnes();
    Eigen::ArrayXd sizes = Eigen::ArrayXd::Zero(classes);
    for (Eigen::Index row = 0; row < outputs.rows(); ++row) {
        odds.row(row) =
            ((outputs.row(row).array() - outputs.row(row).maxCoeff(&truths[row])) / softness).exp();
        if (row < labeled)
            truths[row] = Eigen::Index(examples.targets[row]);
        sizes[truths[row]] += weights[row];
    }
    const auto softF1 = [&](const Vector& offsets) {
        const Vector factors = (offsets / softness).array().exp();
        const Vector shares = weights.cwiseQuotient(odds * factors);
        Eigen::ArrayXd hits = Eigen::ArrayXd::Zero(classes);
        for (Eigen::Index row = 0; row < odds.rows(); ++row)
            hits[truths[row]] += shares[row] * odds(row, truths[row]) * factors[truths[row]];
        return (hits / (sizes + (odds.transpose() * shares).array() * factors.array()).max(1e-9)).mean();
    };

    Vector offsets = Vector::Zero(classes);
    const std::vector<std::size_t> perClass = examples.perClass();
    for (Eigen::Index index = 0; index < classes; ++index) {
        constexpr std::size_t fewestExamples = 5;
        if (perClass[index] < fewestExamples || sizes[index] >= sizes.mean() * 0.6)
            continue;
        Vector trial = offsets;
        double best = softF1(offsets);
        for (int step = 1; step <= 40; ++step) {
            trial[index] = 0.1 * step;
            if (const double value = softF1(trial); value > best) {
                best = value;
                offsets = trial;
            }
        }
    }
    if (classes == 2)
        return {float(offsets[1] - offsets[0])};
    return {offsets.begin(), offsets.end()};
}

} // namespace plateau
