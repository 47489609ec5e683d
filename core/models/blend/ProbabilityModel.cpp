#include "core/models/blend/ProbabilityModel.h"

#include "core/models/Scoring.h"

namespace plateau {

DenseRows ProbabilityModel::outputs(const Dataset& data, Eigen::Index first, Eigen::Index count) const
{
    return outputsOfProbabilities(probabilities(data, first, count));
}

void ProbabilityModel::scoreRows(const Dataset& data, Eigen::Index first, Eigen::Index count,
                                 Scores& scores) const
{
    const DenseRows values = outputs(data, first, count);
    simd::scoreLogistic(values.data(), std::size_t(values.cols()), m_offsets, data.norms().data() + first,
                        scores);
}

Property ProbabilityModel::describeOffsets(std::size_t classCount) const
{
    Property::Numbers offsets = numberList(m_offsets);
    offsets.resize(classCount == 2 ? 1 : classCount);
    return {"offsets", offsets};
}

DenseRows outputsOfProbabilities(const DenseRows& probabilities)
{
    DenseRows logarithms = probabilities.array().max(1e-30F).log();
    if (logarithms.cols() == 2)
        return logarithms.col(1) - logarithms.col(0);
    return logarithms;
}

DenseRows probabilitiesOfOutputs(const DenseRows& outputs)
{
    DenseRows odds = DenseRows::Zero(outputs.rows(), std::max<Eigen::Index>(2, outputs.cols()));
    odds.rightCols(outputs.cols()) = outputs;
    odds.colwise() -= Eigen::VectorXf(odds.rowwise().maxCoeff());
    odds = odds.array().max(-60).exp();
    odds.array().colwise() /= Eigen::ArrayXf(odds.rowwise().sum());
    return odds;
}

} // namespace plateau
