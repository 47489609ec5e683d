#pragma once

#include "core/base/Description.h"
#include "core/data/Dataset.h"
#include "core/features/ItemVectors.h"

namespace plateau {

/// Sets an encoder's vectors beside the built-in features, which know rare words that the encoder does not.
/// Feature i is (x[i] − centre[i]) / spread, and 0 for an item with no vector.
class VectorMap
{
public:
    /// Centres the vectors, and gives them their share of a row's length.
    VectorMap(const Dataset& builtIn, const ItemVectors& vectors);

    /// `vectors` has a row for each of `builtIn`. @throws Error if it has not.
    [[nodiscard]] Dataset apply(const Dataset& builtIn, const Embeddings& vectors) const;
    [[nodiscard]] std::size_t width() const { return std::size_t(m_centre.size()); }
    /// The centre and the spread.
    [[nodiscard]] Description describe() const;

    /// For each of `rows`, which apply() made, the cosine between its vector and that of a phrase, both
    /// centred.
    [[nodiscard]] Eigen::VectorXf likeness(const Dataset& rows, std::span<const float> phrase) const;
    /// For each of `classes`, the rows that are most like its name and least like the others', best first. It
    /// is empty if `names` lacks that one.
    [[nodiscard]] std::vector<std::vector<ItemId>> leads(const Dataset& rows, const ItemVectors& names,
                                                         std::span<const std::string> classes) const;

private:
    Eigen::RowVectorXf m_centre;
    float m_spread = 1;
};

} // namespace plateau
