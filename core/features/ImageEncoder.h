#pragma once

#include "core/features/NumberEncoder.h"
#include "core/features/VisualWords.h"

namespace plateau {

/// One image column: bags of visual words at two scales with gradient and colour histograms, reduced by PCA
/// to 256 features of unit length. With Scaling::Unit it keeps 50, as Zhang et al. 2017 do, each scaled to
/// [0, 1]. An item without a picture gets zeros.
class ImageEncoder final : public Encoder
{
public:
    /// @throws Error if none of the pictures that it learns from can be read.
    ImageEncoder(const Table& table, std::size_t column, const PictureLoader& pictures, Scaling scaling,
                 const Progress& progress);
    ImageEncoder(const Description& state, std::span<const Column> columns);

    [[nodiscard]] std::size_t width() const override { return std::size_t(m_components.cols()); }
    void encode(const EncoderInput& input, std::vector<Feature>& features) const override;
    [[nodiscard]] Description describe(std::span<const Column> columns) const override;
    [[nodiscard]] Description state(std::span<const Column> columns) const override;

    [[nodiscard]] std::size_t column() const { return m_column; }

private:
    [[nodiscard]] std::vector<Eigen::RowVectorXf> describe(const Picture& picture) const;
    void learnProjection(std::span<const Picture> sample, const Progress& progress);

    std::size_t m_column;
    Scaling m_scaling;
    std::vector<VisualWords> m_bags;
    DenseRows m_components; ///< From the joined descriptions to the features.
    Eigen::RowVectorXf m_origin;
};

} // namespace plateau
