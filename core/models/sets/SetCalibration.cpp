#include "core/models/sets/SetCalibration.h"

#include <Eigen/Cholesky>

#include <algorithm>
#include <array>

namespace plateau {
namespace {

/// For each class, the highest output of the others.
DenseRows rivalsOf(const DenseRows& raw)
{
    DenseRows rivals(raw.rows(), raw.cols());
    for (Eigen::Index row = 0; row < raw.rows(); ++row) {
        Eigen::Index best = 0;
        rivals.row(row).setConstant(std::max(raw.row(row).maxCoeff(&best), -SetCalibration::certain));
        rivals(row, best) = -SetCalibration::certain;
        for (Eigen::Index other = 0; other < raw.cols(); ++other) {
            if (other != best)
                rivals(row, best) = std::max(rivals(row, best), raw(row, other));
        }
    }
    return rivals;
}

/// The slope, the rival's, an offset for all, and one for each class: a logistic regression, by Newton's
/// method. Its prior holds a class with few examples near the others.
Vector calibrationWeights(const DenseRows& raw, const Examples& examples)
{
    constexpr Eigen::Index shared = 3;
    constexpr int mostSteps = 30;
    const DenseRows rivals = rivalsOf(raw);
    const Vector prior = Vector::Unit(shared + raw.cols(), 0);
    Vector precision = Vector::Constant(prior.size(), 4);
    precision.head(shared) << 4, 10, 1;
    Vector weights = prior;
    for (int iteration = 0; iteration < mostSteps; ++iteration) {
        Vector gradient = precision.cwiseProduct(weights - prior);
        Matrix curvature = precision.asDiagonal();
        for (Eigen::Index at = 0; at < raw.size(); ++at) {
            const Eigen::Index row = at / raw.cols();
            const Eigen::Index position = at % raw.cols();
            const Examples::Member member = examples.memberOf(row, position);
            if (member == Examples::Member::Unknown ||
                std::abs(raw(row, position)) == SetCalibration::certain)
                continue;
            const std::array<Eigen::Index, 4> places{0, 1, 2, shared + position};
            const Eigen::Vector4d values(raw(row, position), rivals(row, position), 1, 1);
            const double chance = 1 / (1 + std::exp(-weights(places).dot(values)));
            gradient(places) += (chance - (member == Examples::Member::Yes ? 1 : 0)) * values;
            curvature(places, places) += chance * (1 - chance) * values * values.transpose();
        }
        const Vector step = curvature.ldlt().solve(gradient);
        const double length = step.cwiseAbs().maxCoeff();
        weights -= step / std::max(1.0, 2 * length);
        if (length < 1e-3)
            break;
    }
    return weights;
}

} // namespace

SetCalibration SetCalibration::fit(const DenseRows& heldOut, const Examples& examples, const DenseRows& pool,
                                   double poolWeight)
{
    const Vector weights = calibrationWeights(heldOut, examples);
    // Held-out outputs of a few hard items can suggest that the members know nothing, or worse.
    constexpr double leastSlope = 0.3;
    SetCalibration calibration{.offsets = std::vector<float>(std::size_t(heldOut.cols()))};
    if (weights[0] >= leastSlope) {
        calibration.slope = float(weights[0]);
        calibration.rival = float(weights[1]);
        Eigen::VectorXf::Map(calibration.offsets.data(), heldOut.cols()) =
            (weights.tail(heldOut.cols()).array() + weights[2]).cast<float>();
    }
    const std::array parts{std::pair(sigmoidOf(calibration.logOdds(heldOut)), 1.0),
                           std::pair(sigmoidOf(calibration.logOdds(pool)), poolWeight)};
    constexpr int steps = 10;
    constexpr double lowestThreshold = 0.1;
    calibration.threshold = lowestThreshold;
    for (int step = 0; step < steps; ++step) {
        double hits = 0;
        double all = 1e-9;
        for (const auto& [chances, weight] : parts) {
            const auto isGiven = chances.array() > calibration.threshold;
            hits += weight * isGiven.select(chances.array(), 0.0F).sum();
            all += weight * (chances.sum() + double(isGiven.count()));
        }
        calibration.threshold = float(std::max(lowestThreshold, hits / all));
    }
    return calibration;
}

DenseRows SetCalibration::logOdds(const DenseRows& raw) const
{
    DenseRows odds = slope * raw + rival * rivalsOf(raw);
    odds.rowwise() += Eigen::RowVectorXf::Map(offsets.data(), raw.cols());
    return (raw.array().abs() == certain).select(raw, odds);
}

std::vector<float> SetCalibration::packed() const
{
    std::vector<float> list = offsets;
    list.insert(list.end(), {slope, rival, threshold});
    return list;
}

std::optional<SetCalibration> SetCalibration::unpacked(std::span<const float> list, std::size_t classCount)
{
    if (list.size() != classCount + 3)
        return std::nullopt;
    return SetCalibration{
        list[classCount], list[classCount + 1], list[classCount + 2], {list.begin(), list.end() - 3}};
}

DenseRows sigmoidOf(const DenseRows& logOdds)
{
    return (1 + (-logOdds.array()).min(80).exp()).inverse();
}

ClassSet classesOver(const DenseRows& values, Eigen::Index row, float threshold, std::span<const ClassId> ids)
{
    ClassSet classes;
    for (Eigen::Index position = 0; position < values.cols(); ++position) {
        if (values(row, position) > threshold)
            classes.push_back(ids.empty() ? ClassId(position) : ids[position]);
    }
    return classes;
}

} // namespace plateau
