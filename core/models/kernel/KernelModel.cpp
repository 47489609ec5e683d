#include "core/models/kernel/KernelModel.h"
#include "core/data/MatrixProduct.h"
#include "core/models/linear/LogisticRegression.h"

namespace plateau {

KernelModel::KernelModel(std::shared_ptr<const NystromMap> map, std::shared_ptr<const Model> inner)
    : m_map(std::move(map))
    , m_inner(std::move(inner))
{
    if (const LogisticRegression* linear = m_inner->logistic(); linear == m_inner.get()) {
        Matrix weights(m_map->projection().rows() + 1, linear->weights().cols());
        weights << productOf(Matrix(m_map->projection().cast<double>()),
                             linear->weights().topRows(linear->weights().rows() - 1)),
            linear->weights().bottomRows(1);
        m_ofKernel = std::make_shared<LogisticRegression>(std::move(weights), linear->prior());
    }
}

std::shared_ptr<const Model> KernelModel::leaning(std::span<const float> offsets) const
{
    return std::make_shared<KernelModel>(m_map, m_inner->leaning(offsets));
}

DenseRows KernelModel::outputs(const Dataset& data, Eigen::Index first, Eigen::Index count) const
{
    const Dataset rows = data.subset(itemsBetween(first, first + count));
    if (!m_ofKernel)
        return m_inner->outputs(m_map->apply(rows), 0, count);
    return m_ofKernel->outputs(
        Dataset(m_map->kernel().between(rows, m_map->landmarks())).withGuesses(rows.guesses()), 0, count);
}

DenseRows KernelModel::probabilities(const Dataset& data, Eigen::Index first, Eigen::Index count) const
{
    return m_inner->probabilities(m_map->apply(data.subset(itemsBetween(first, first + count))), 0, count);
}

void KernelModel::scoreRows(const Dataset& data, Eigen::Index first, Eigen::Index count, Scores& scores) const
{
    scores = m_inner->score(m_map->apply(data.subset(itemsBetween(first, first + count))));
}

Description KernelModel::describe() const
{
    return {{"kind", "nystrom"},
            {"kernel", m_map->kernel().describe()},
            {"points", describeRows(m_map->landmarks())},
            {"projection", rowLists(m_map->projection())},
            {"model", m_inner->describe()}};
}

} // namespace plateau
