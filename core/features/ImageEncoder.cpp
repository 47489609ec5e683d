#include "core/features/ImageEncoder.h"

#include <cmath>

namespace plateau {
namespace {

constexpr std::size_t thumbnailSide = 16;

std::vector<float> thumbnailOf(const Picture& picture)
{
    std::vector<float> pixels(thumbnailSide * thumbnailSide);
    for (std::size_t at = 0; at < picture.rgb.size(); ++at) {
        const std::size_t x = at / 3 % Picture::side * thumbnailSide / Picture::side;
        const std::size_t y = at / 3 / Picture::side * thumbnailSide / Picture::side;
        pixels[y * thumbnailSide + x] += picture.rgb[at];
    }
    return pixels;
}

} // namespace

ImageEncoder::ImageEncoder(const Table& table, std::size_t column, const PictureLoader& pictures,
                           const Progress& progress)
    : m_column(column)
    , m_mean(thumbnailSide * thumbnailSide)
{
    const std::vector<std::size_t> rows = spreadRows(table.rowCount(), 200);
    for (const std::size_t row : rows) {
        progress.check();
        const std::vector<float> pixels = thumbnailOf(pictures(table.cell(row, column)));
        for (std::size_t at = 0; at < pixels.size(); ++at)
            m_mean[at] += pixels[at] / float(rows.size());
    }
}

void ImageEncoder::encode(const EncoderInput& input, std::vector<Feature>& features) const
{
    std::vector<float> pixels = thumbnailOf(input.pictures(input.cells[m_column]));
    float squares = 1;
    for (std::size_t at = 0; at < pixels.size(); ++at) {
        pixels[at] -= m_mean[at];
        squares += pixels[at] * pixels[at];
    }
    for (std::size_t at = 0; at < pixels.size(); ++at)
        features.push_back({std::int32_t(at), pixels[at] / std::sqrt(squares)});
}

} // namespace plateau
