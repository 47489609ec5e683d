#include "core/features/Kernel.h"

#include "core/features/Encoder.h"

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
    if (kind == Kind::Rbf)
        return (rows.squaredDistances(others).array() * (-scale / 2)).max(-60).exp();
    const DenseRows base = (rows.dots(others).array() * scale + 1) / 2;
    DenseRows power = base;
    for (int times = 1; times < degree; ++times)
        power.array() *= base.array();
    return power;
}

} // namespace plateau
