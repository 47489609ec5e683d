#include "core/features/Histograms.h"

#include <algorithm>
#include <numbers>

namespace plateau {
namespace {

const std::uint8_t* pixelAt(const Picture& picture, int x, int y)
{
    return &picture.rgb[std::size_t(3) * std::size_t(y * Picture::side + x)];
}

int brightnessAt(const Picture& picture, int x, int y)
{
    const std::uint8_t* pixel =
        pixelAt(picture, std::clamp(x, 0, Picture::side - 1), std::clamp(y, 0, Picture::side - 1));
    return (pixel[0] + pixel[1] + pixel[2]) / 3;
}

} // namespace

Eigen::RowVectorXf gradientHistograms(const Picture& picture)
{
    constexpr int directions = 9;
    constexpr int cell = Picture::side / 4;
    DenseRows cells = DenseRows::Zero(16, directions);
    for (int y = 0; y < Picture::side; ++y) {
        for (int x = 0; x < Picture::side; ++x) {
            const auto right = float(brightnessAt(picture, x + 1, y) - brightnessAt(picture, x - 1, y));
            const auto down = float(brightnessAt(picture, x, y + 1) - brightnessAt(picture, x, y - 1));
            const auto direction =
                int(std::lround((std::atan2(down, right) / std::numbers::pi + 1) * directions));
            cells(y / cell * 4 + x / cell, direction % directions) += std::sqrt(right * right + down * down);
        }
    }
    // The constant keeps a flat cell near zero.
    for (auto row : cells.rowwise())
        row /= row.sum() + 400;
    return cells.reshaped<Eigen::RowMajor>().cwiseSqrt();
}

Eigen::RowVectorXf colourHistograms(const Picture& picture)
{
    constexpr int bins = 4 * 6 * 6;
    constexpr float share = 1.0F / (Picture::side * Picture::side);
    const auto tint = [](int first, int second) { return std::clamp((first - second + 24) / 16, 0, 5); };
    const auto isMiddle = [](int at) { return at >= Picture::side / 4 && at < Picture::side * 3 / 4; };
    Eigen::RowVectorXf shares = Eigen::RowVectorXf::Zero(2 * bins);
    for (int y = 0; y < Picture::side; ++y) {
        for (int x = 0; x < Picture::side; ++x) {
            const std::uint8_t* pixel = pixelAt(picture, x, y);
            const int bin = brightnessAt(picture, x, y) / 64 * 36 + tint(pixel[0], pixel[1]) * 6 +
                            tint(pixel[1], pixel[2]);
            shares[bin] += share;
            shares[bins + bin] += isMiddle(x) && isMiddle(y) ? 4 * share : 0;
        }
    }
    return shares.cwiseSqrt();
}

} // namespace plateau
