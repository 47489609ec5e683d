#include "core/models/linear/LinearModel.h"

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

Description LinearModel::describe() const
{
    Property::Numbers offsets = numberList(m_offsets);
    offsets.resize(std::size_t(m_weights.cols()));
    return {{"kind", "lr"},
            {"weights", rowLists(Matrix(m_weights.topRows(m_weights.rows() - 1).transpose()))},
            {"bias", numberList(m_weights.row(m_weights.rows() - 1))},
            {"offsets", offsets}};
}

} // namespace plateau
