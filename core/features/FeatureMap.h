#pragma once

#include "core/base/Progress.h"
#include "core/data/Dataset.h"
#include "core/data/Table.h"
#include "core/features/NumberEncoder.h"

#include <memory>

namespace plateau {

/// Turns rows of cells into features. It never looks at the label column. If the table has embeddings, its
/// only encoder is an EmbeddingEncoder.
class FeatureMap
{
public:
    /// Learns scales, categories and vocabulary from `table`. The same table always gives the same map.
    /// @throws Error if no column can be learned from; Cancelled.
    explicit FeatureMap(const Table& table, const PictureLoader& pictures = {}, const Progress& progress = {},
                        Scaling scaling = Scaling::Standard);
    /// Takes the Encoder::state() of each encoder of a map. @throws Error if they do not fit `columns`.
    FeatureMap(std::span<const Description> states, std::span<const Column> columns);

    /// `table` has the columns of the one that the map was learned from, in the same positions.
    /// @throws Error if its embeddings are not as wide as that one's; Cancelled.
    [[nodiscard]] Dataset apply(const Table& table, const PictureLoader& pictures = {},
                                const Progress& progress = {}) const;

    /// Each fills the next run of features.
    [[nodiscard]] const std::vector<std::shared_ptr<const Encoder>>& encoders() const { return m_encoders; }

    /// The width of the embeddings that it needs; 0 if it reads the cells.
    [[nodiscard]] std::size_t embeddingWidth() const { return m_embeddingWidth; }

private:
    std::size_t m_embeddingWidth = 0;
    std::vector<std::shared_ptr<const Encoder>> m_encoders;
};

} // namespace plateau
