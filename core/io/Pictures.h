#pragma once

#include "core/features/Picture.h"

#include <QImage>
#include <QString>

namespace plateau {

/// Loads an image upright, as its EXIF orientation asks. One with a side longer than `maxSide` is scaled down
/// while it is decoded; a smaller one keeps its size. May run on any thread, and needs no display.
/// @throws Error if the file is missing or is no image that can be read.
[[nodiscard]] QImage loadImage(const QString& path, int maxSide = 2560);

/// Loads the pictures that cells name, relative to `folder`. Transparent parts are white.
[[nodiscard]] PictureLoader pictureLoader(const QString& folder);

} // namespace plateau
