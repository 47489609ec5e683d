#include "core/analysis/SmoothingTrial.h"

#include "core/models/kernel/Cholesky.h"

#include <cmath>

namespace plateau {
namespace {

/// The logarithm of the marginal likelihood, up to a constant, at the scale of the targets that suits it
/// best.
double logEvidence(const DenseRows& gram, const Matrix& targets)
{
    constexpr double noiseShare = 0.3;
    Matrix covariance = gram.cast<double>() / std::max(double(gram.diagonal().mean()), 1e-12);
    covariance.diagonal().array() += noiseShare;
    const Matrix inverse = inverseCholesky(covariance);
    const double squares = lowerTimes(inverse, targets).squaredNorm();
    return inverse.diagonal().array().log().sum() - double(gram.rows()) * std::log(squares + 1e-12) / 2;
}

} // namespace

SmoothingTrial trySmoothing(const Smoothing& smoothing, const Dataset& data, const Examples& examples)
{
    const std::size_t count = std::min(examples.size(), examplesToJudgeSmoothing);
    Matrix targets(count, examples.classCount);
    for (std::size_t at = 0; at < count; ++at) {
        for (std::size_t position = 0; position < examples.classCount; ++position)
            targets(Eigen::Index(at), Eigen::Index(position)) = examples.has(at, position) ? 1 : 0;
    }
    targets.rowwise() -= Eigen::RowVectorXd(targets.colwise().mean());

    const Dataset rows = data.subset(std::span(examples.items).first(count));
    const Dataset added(smoothing.apply(rows));
    const DenseRows plain = rows.dots(rows);
    const double without = logEvidence(plain, targets);
    const double with = logEvidence(plain + added.dots(added), targets);
    const double byChance = -double(count) * std::log(targets.squaredNorm() + 1e-12) / 2;
    // Of the classes that have a label, the last tells nothing that the others have not.
    const auto outputs =
        double(std::max<Eigen::Index>(2, (targets.colwise().squaredNorm().array() > 0).count()) - 1);
    // The trial is repeated until it passes, and the labels are no Gaussians, so its bar is high.
    constexpr double oddsAgainstChance = 10'000;
    return {.helps = outputs * (without - with) < std::log(20),
            .beatsChance = outputs * (std::max(with, without) - byChance) > std::log(oddsAgainstChance)};
}

} // namespace plateau
