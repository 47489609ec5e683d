#include "core/models/LinearModel.h"

#include <limits>

namespace plateau {
namespace {

struct Decision
{
    Eigen::Index best = 0;
    float lead = 0;
};

template <typename Row>
Decision decisionOf(const Row& outputs)
{
    if (outputs.size() == 1)
        return {outputs[0] > 0 ? 1 : 0, std::abs(outputs[0])};
    Eigen::Index best = 0;
    const float highest = outputs.maxCoeff(&best);
    float second = std::numeric_limits<float>::lowest();
    for (Eigen::Index other = 0; other < outputs.size(); ++other)
        second = other == best ? second : std::max(second, outputs[other]);
    return {best, highest - second};
}

} // namespace

LinearModel::LinearModel(Matrix weights)
    : m_weights(std::move(weights))
    , m_slopes(m_weights.topRows(m_weights.rows() - 1).cast<float>())
    , m_bias(m_weights.row(m_weights.rows() - 1).cast<float>())
{
}

DenseRows LinearModel::outputs(const Dataset& data, Eigen::Index first, Eigen::Index count) const
{
    DenseRows result = data.times(m_slopes, first, count);
    if (result.cols() == 1)
        result.array() += m_bias[0];
    else
        result.rowwise() += m_bias;
    return result;
}

WarmStart LinearModel::warmStart() const
{
    return {.weights = {m_weights.data(), m_weights.data() + m_weights.size()}};
}

void LinearModel::decide(const DenseRows& outputs, Eigen::Index first, Scores& scores) const
{
    const Eigen::Map<const Eigen::RowVectorXf> offsets(m_offsets.data(), Eigen::Index(m_offsets.size()));
    for (Eigen::Index row = 0; row < outputs.rows(); ++row) {
        const auto at = std::size_t(first + row);
        const Decision plain = decisionOf(outputs.row(row));
        const Decision leaning = m_offsets.empty() ? plain : decisionOf(outputs.row(row) + offsets);
        scores.prediction[at] = float(leaning.best);
        scores.lead[at] = leaning.lead;
        scores.margin[at] = scores.gap[at] = plain.lead;
    }
}

void LinearModel::describe(const DenseRows& probabilities, Eigen::Index first, Scores& scores)
{
    constexpr float tiny = 1e-30F;
    const Eigen::Index count = probabilities.rows();
    Eigen::Map<Eigen::ArrayXf> entropy(scores.entropy.data() + first, count);
    if (probabilities.cols() == 1) {
        const Eigen::Map<const Eigen::ArrayXf> p(probabilities.data(), count);
        entropy = -p * p.max(tiny).log() - (1 - p) * (1 - p).max(tiny).log();
    } else {
        const DenseRows terms = probabilities.array() * probabilities.array().max(tiny).log();
        entropy = -terms.rowwise().sum();
    }
    for (Eigen::Index row = 0; row < count; ++row) {
        const auto at = std::size_t(first + row);
        const auto predicted = Eigen::Index(scores.prediction[at]);
        if (probabilities.cols() == 1)
            scores.confidence[at] = predicted == 1 ? probabilities(row, 0) : 1 - probabilities(row, 0);
        else
            scores.confidence[at] = probabilities(row, predicted);
    }
}

} // namespace plateau
