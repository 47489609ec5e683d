#include "core/models/LinearModel.h"

#include <limits>

namespace plateau {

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
        if (outputs.cols() == 1) {
            scores.prediction[at] = outputs(row, 0) + offsets.sum() > 0 ? 1 : 0;
            scores.margin[at] = scores.gap[at] = std::abs(outputs(row, 0));
            continue;
        }
        Eigen::Index best = 0;
        const float highest = outputs.row(row).maxCoeff(&best);
        float second = std::numeric_limits<float>::lowest();
        for (Eigen::Index other = 0; other < outputs.cols(); ++other)
            second = other == best ? second : std::max(second, outputs(row, other));
        if (!m_offsets.empty())
            (outputs.row(row) + offsets).maxCoeff(&best);
        scores.prediction[at] = float(best);
        scores.margin[at] = scores.gap[at] = highest - second;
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
