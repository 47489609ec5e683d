#pragma once

#include "core/base/Description.h"
#include "core/data/Dataset.h"

#include <optional>

namespace plateau {

/// exp(−‖x − z‖² / 2σ²), or ((x·z / σ² + 1) / 2)^degree.
struct Kernel
{
    enum class Kind { Rbf, Polynomial };

    Kind kind = Kind::Rbf;
    double width = 1; ///< σ.
    int degree = 3;

    /// The width, unless given, comes from the data: half the RMS distance between rows for RBF, and the RMS
    /// row length for a polynomial.
    [[nodiscard]] static Kernel suitedTo(const Dataset& data, Kind kind, std::optional<double> width = {},
                                         int degree = 3);

    /// One row for each row of `rows`, and one column for each of `others`.
    [[nodiscard]] DenseRows between(const Dataset& rows, const Dataset& others) const;

    [[nodiscard]] Description describe() const;
};

/// The points that a kernel model compares an item with: the indices and values of each that are not zero.
[[nodiscard]] std::vector<Description> describeRows(const Dataset& points);

} // namespace plateau
