#pragma once

#include <QImage>

// What it takes for a picture to look as its maker meant, to the annotator and to the model.
namespace plateau {

/// Cameras and scanners use 10, 12 or 14 of 16 bits, and some count with a sign. Such a picture is stretched
/// to the range that it uses; any other comes back as it is.
[[nodiscard]] QImage stretchedToItsRange(QImage image);

/// Puts light line art, which would vanish on white, on a dark ground.
[[nodiscard]] QImage onVisibleGround(QImage image);

/// Turns a PNG or WebP picture as the EXIF chunk of its file asks, which Qt does only for JPEG and TIFF.
[[nodiscard]] QImage turnedUpright(const QImage& image, std::string_view file);

} // namespace plateau
