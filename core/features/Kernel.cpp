#include "core/features/Kernel.h"

#include "core/features/Encoder.h"
#include "core/simd/Decay.h"

namespace plateau {

Kernel Kernel::suitedTo(const Dataset& data, Kind kind, std::optional<double> width, int degree)
{
    if (!width && kind == Kind::Rbf) {
        const std::vector<std::size_t> rows = spreadRows(std::size_t(data.rows()), 500);
        const Dataset sample = data.subset(std::vector<ItemId>(rows.begin(), rows.end()));
        width = std::sqrt(sample.squaredDistances(sample).mean()) / 2;
    }
    const double chosen = width.value_or(data.rmsNorm());
    return {kind, chosen > 0 ? chosen : 1, degree};
}

DenseRows Kernel::between(const Dataset& rows, const Dataset& others) const
{
    const auto scale = float(1 / (width * width));
    if (kind == Kind::Rbf) {
        DenseRows values = rows.squaredDistances(others);
        simd::decay({values.data(), std::size_t(values.size())}, scale / 2, 1.0F);
        return values;
    }
    const DenseRows base = (rows.dots(others).array() * scale + 1) / 2;
    DenseRows power = base;
    for (int times = 1; times < degree; ++times)
        power.array() *= base.array();
    return power;
}

Description Kernel::describe() const
{
    return {{"kind", kind == Kind::Rbf ? "rbf" : "poly"}, {"width", width}, {"degree", double(degree)}};
}

std::vector<Description> describeRows(const Dataset& points)
{
    const SparseRows rows = points.isSparse() ? points.sparse() : SparseRows(points.dense().sparseView());
    std::vector<Description> described;
    for (Eigen::Index row = 0; row < rows.rows(); ++row) {
        const auto first = std::size_t(rows.outerIndexPtr()[row]);
        const auto count = std::size_t(rows.outerIndexPtr()[row + 1]) - first;
        described.push_back({{"indices", numberList(std::span(rows.innerIndexPtr() + first, count))},
                             {"values", numberList(std::span(rows.valuePtr() + first, count))}});
    }
    return described;
}

} // namespace plateau
