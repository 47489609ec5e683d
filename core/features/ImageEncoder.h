#pragma once

#include "core/data/Progress.h"
#include "core/data/Table.h"
#include "core/features/Encoder.h"

namespace plateau {

/// One image column, as 16 × 16 grey pixels: centred on the mean picture, and of unit length.
class ImageEncoder final : public Encoder
{
public:
    ImageEncoder(const Table& table, std::size_t column, const PictureLoader& pictures,
                 const Progress& progress);

    [[nodiscard]] std::size_t width() const override { return m_mean.size(); }
    void encode(const EncoderInput& input, std::vector<Feature>& features) const override;

private:
    std::size_t m_column;
    std::vector<float> m_mean;
};

} // namespace plateau
