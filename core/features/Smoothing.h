#pragma once

#include "core/base/Progress.h"
#include "core/data/Dataset.h"

namespace plateau {

/// What the unlabeled items tell of a row: a few more features, which stand for its neighbourhood (ours).
///
/// In a sample of the items, each row is replaced by the mean of itself and its ten nearest neighbours, twice
/// over. What the items of a topic share survives that, and what is peculiar to one item does not. The
/// features are the linear function of a row that best predicts that mean. So they cost the same for a
/// million items as for the sample, serve new data, hold no row, and fold into the weights of a linear model.
class Smoothing
{
public:
    static constexpr Eigen::Index width = 32;
    /// With fewer rows, ten neighbours are most of the data.
    static constexpr Eigen::Index fewestRows = 100;

    /// The same data always gives the same result. @throws Cancelled.
    Smoothing(const Dataset& data, const Progress& progress);
    /// Takes the map() of another.
    explicit Smoothing(const DenseRows& map);

    /// One row for each column of the data, and a last one that is added. There are `width` columns.
    [[nodiscard]] DenseRows map() const;

    /// The features of `rows`. They are centred, and have half the variance that the data has.
    [[nodiscard]] DenseRows apply(const Dataset& rows) const;

    /// Turns the weights of a linear model of rows with those features after them into weights of the plain
    /// rows, which give the same outputs. Both have one row for each feature, and a last one for the bias.
    [[nodiscard]] Matrix fold(const Matrix& weights) const;
    /// The smallest weights that fold into these.
    [[nodiscard]] Matrix unfold(const Matrix& weights) const;

private:
    DenseRows m_slopes;
    Eigen::RowVectorXf m_offset;
    Matrix m_unfolding; ///< (I + A′A)⁻¹, where A holds the slopes.
};

} // namespace plateau
