#include "core/io/images/PictureMending.h"

#include <QTransform>

#include <algorithm>
#include <span>

namespace plateau {

namespace {

/// The number of `size` bytes at `at`; 0 past the end.
std::size_t numberAt(std::string_view bytes, std::size_t at, std::size_t size, bool isBigEndian)
{
    std::size_t number = 0;
    for (std::size_t place = 0; place < size && at + size <= bytes.size(); ++place)
        number = number << 8 | std::uint8_t(bytes[at + (isBigEndian ? place : size - 1 - place)]);
    return number;
}

std::string_view exifChunk(std::string_view file)
{
    const bool isPng = !file.starts_with("RIFF");
    for (std::size_t at = isPng ? 8 : 12; at + 8 <= file.size();) {
        const std::size_t size = numberAt(file, at + (isPng ? 0 : 4), 4, isPng);
        if (file.substr(at + (isPng ? 4 : 0), 4) == (isPng ? "eXIf" : "EXIF"))
            return file.substr(at + 8, size);
        at += 8 + size + (isPng ? 4 : size % 2);
    }
    return {};
}

/// From 1 to 8, as EXIF counts; 0 if it says nothing.
std::size_t exifOrientation(std::string_view exif)
{
    constexpr std::size_t orientationTag = 0x112;
    exif.remove_prefix(exif.size() > 6 && exif.starts_with("Exif") ? 6 : 0);
    const bool isBigEndian = exif.starts_with("MM");
    const std::size_t directory = numberAt(exif, 4, 4, isBigEndian);
    for (std::size_t entry = 0; entry < numberAt(exif, directory, 2, isBigEndian); ++entry) {
        if (const std::size_t at = directory + 2 + 12 * entry;
            numberAt(exif, at, 2, isBigEndian) == orientationTag)
            return numberAt(exif, at + 8, 2, isBigEndian);
    }
    return 0;
}

} // namespace

QImage stretchedToItsRange(QImage image)
{
    const bool isGrey = image.format() == QImage::Format_Grayscale16;
    if (!isGrey && image.format() != QImage::Format_RGBX64 && image.format() != QImage::Format_RGBA64)
        return image;
    const auto visit = [&](const auto& use) {
        for (int y = 0; y < image.height(); ++y) {
            const std::span line(reinterpret_cast<std::uint16_t*>(image.scanLine(y)),
                                 std::size_t(image.width()) * (isGrey ? 1 : 4));
            for (std::size_t at = 0; at < line.size(); ++at) {
                if (isGrey || at % 4 != 3)
                    use(line[at]);
            }
        }
    };
    constexpr int full = 0xffff;
    // Flipping the top bit puts signed values in order. Pure black and white would pass for 0 and -1.
    for (const int flip : {0, 0x8000}) {
        int low = full;
        int high = 0;
        visit([&](std::uint16_t value) {
            low = std::min(low, value ^ flip);
            high = std::max(high, value ^ flip);
        });
        if (high - low > (flip == 0 ? 0 : 1) &&
            (flip == 0 ? high <= full / 4 : high - low <= full / 4 && low < flip && high >= flip)) {
            visit([&](std::uint16_t& value) {
                value = std::uint16_t(((value ^ flip) - low) * std::int64_t(full) / (high - low));
            });
            break;
        }
    }
    return image;
}

QImage onVisibleGround(QImage image)
{
    if (!image.hasAlphaChannel())
        return image;
    QImage flat = image.convertToFormat(QImage::Format_ARGB32_Premultiplied);
    const std::span pixels(reinterpret_cast<QRgb*>(flat.bits()),
                           std::size_t(flat.width()) * std::size_t(flat.height()));
    double ink = 0;
    double light = 0;
    for (const QRgb pixel : pixels) {
        ink += qAlpha(pixel);
        light += qGray(pixel);
    }
    if (light <= 0.9 * ink || ink > 0.95 * 255 * double(pixels.size()))
        return image;
    for (QRgb& pixel : pixels) {
        const int ground = (255 - qAlpha(pixel)) / 5;
        pixel = qRgb(qRed(pixel) + ground, qGreen(pixel) + ground, qBlue(pixel) + ground);
    }
    return flat;
}

QImage turnedUpright(const QImage& image, std::string_view file)
{
    const std::size_t orientation = exifOrientation(exifChunk(file));
    if (orientation < 2 || orientation > 8)
        return image;
    constexpr std::array degrees{0, 0, 0, 180, 180, 270, 90, 90, 270};
    const bool isMirrored = orientation == 2 || orientation == 4 || orientation == 5 || orientation == 7;
    return image.transformed(QTransform().rotate(degrees.at(orientation)).scale(isMirrored ? -1 : 1, 1));
}

} // namespace plateau
