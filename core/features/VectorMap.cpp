#include "core/features/VectorMap.h"

#include "core/features/Encoder.h"

#include <algorithm>
#include <cmath>

namespace plateau {

namespace {

Eigen::Map<const DenseRows> vectorRows(const Embeddings& vectors)
{
    return {vectors.values.data(),
            Eigen::Index(vectors.values.size() / std::max<std::size_t>(vectors.width, 1)),
            Eigen::Index(vectors.width)};
}

/// The length of the vectors over that of the built-in features. Words tell much that a text's vector does
/// not; the built-in features of a picture tell little.
double lengthRatio(Role role)
{
    return role == Role::Image ? 2.5 : 1;
}

} // namespace

VectorMap::VectorMap(const Dataset& builtIn, const ItemVectors& vectors)
{
    Eigen::RowVectorXd sum = Eigen::RowVectorXd::Zero(Eigen::Index(vectors.items.width));
    double present = 0;
    const Eigen::Map<const DenseRows> rows = vectorRows(vectors.items);
    for (const auto& row : rows.rowwise()) {
        sum += row.cast<double>();
        present += row.isZero(0) ? 0 : 1;
    }
    sum /= std::max(present, 1.0);
    m_centre = sum.cast<float>();
    // Vectors of length 1 have this mean squared distance from their centre.
    const double variance = std::max(1 - sum.squaredNorm(), 1e-4);
    m_spread = float(std::sqrt(variance) / (lengthRatio(vectors.role) * std::max(builtIn.rmsNorm(), 1.0)));
}

Dataset VectorMap::apply(const Dataset& builtIn, const Embeddings& vectors) const
{
    const Eigen::Index count = builtIn.rows();
    const Eigen::Index size = m_centre.size();
    if (vectors.values.size() != std::size_t(count * size))
        throw Error("The encoder's vectors do not fit the items. Choose the encoder again.");
    const auto fill = [&](Eigen::Index row, float* out) {
        const auto vector = Eigen::RowVectorXf::Map(vectors.row(std::size_t(row)).data(), size);
        Eigen::RowVectorXf::Map(out, size) = (vector - m_centre) * (vector.isZero(0) ? 0 : 1 / m_spread);
    };
    return builtIn.extended(size, fill);
}

Description VectorMap::describe() const
{
    return {{"centre", numberList(m_centre)}, {"spread", m_spread}};
}

Eigen::VectorXf VectorMap::likeness(const Dataset& rows, std::span<const float> phrase) const
{
    const Eigen::Index size = m_centre.size();
    const Eigen::RowVectorXf direction =
        (Eigen::RowVectorXf::Map(phrase.data(), size) - m_centre).normalized();
    Eigen::VectorXf cosines = Eigen::VectorXf::Zero(rows.rows());
    // Narrow vectors do not count as a block, but they end the row all the same.
    for (Eigen::Index row = 0; row < rows.rows(); ++row) {
        const auto vector = Eigen::RowVectorXf::Map(std::to_address(rows.blockOf(row).end()) - size, size);
        cosines[row] = vector.dot(direction) / std::max(vector.norm(), 1e-20F);
    }
    return cosines;
}

std::vector<std::vector<ItemId>> VectorMap::leads(const Dataset& rows, const ItemVectors& names,
                                                  std::span<const std::string> classes) const
{
    // Past these the name has failed, and exploring does better.
    constexpr std::size_t leadsEach = 6;
    constexpr Eigen::Index mostComparisons = 2'000'000;
    std::vector<std::vector<ItemId>> found(classes.size());
    if (names.classNames.empty() || classes.empty())
        return found;
    const std::vector<std::size_t> spread =
        spreadRows(std::size_t(rows.rows()), mostComparisons / classes.size());
    const std::vector<ItemId> items(spread.begin(), spread.end());
    const Dataset sample = items.size() < std::size_t(rows.rows()) ? rows.subset(items) : Dataset();

    Eigen::MatrixXf cosines = Eigen::MatrixXf::Zero(Eigen::Index(items.size()), Eigen::Index(classes.size()));
    for (Eigen::Index at = 0; at < cosines.cols(); ++at) {
        if (const auto name = names.classNames.find(classes[at]); name != names.classNames.end())
            cosines.col(at) = likeness(sample.rows() > 0 ? sample : rows, name->second);
    }
    // Names are short, and so are like every short text.
    const Eigen::VectorXf shared = cosines.rowwise().mean();
    for (Eigen::Index at = 0; at < cosines.cols(); ++at) {
        if (!names.classNames.contains(classes[at]))
            continue;
        const Eigen::VectorXf lead = cosines.col(at) - shared;
        found[at].resize(std::min(leadsEach, items.size()));
        std::ranges::partial_sort_copy(itemsBetween(0, lead.size()), found[at], [&](ItemId a, ItemId b) {
            return std::pair(-lead[a], a) < std::pair(-lead[b], b);
        });
        for (ItemId& item : found[at])
            item = items[item];
    }
    return found;
}

} // namespace plateau
