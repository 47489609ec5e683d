#pragma once

#include "core/features/Picture.h"

#include <QImage>
#include <QString>

#include <optional>
#include <string>

namespace plateau {

/// Loads an image upright, as its EXIF orientation asks. One with a side longer than `maxSide` is scaled down
/// while it is decoded; a smaller one keeps its size. May run on any thread, and needs no display.
/// @throws Error if the file is missing or is no image that can be read.
[[nodiscard]] QImage loadImage(const QString& path, int maxSide = 2560);

/// Why a file cannot serve as a picture, such as "is cut short"; nothing if it can. May run on any thread.
[[nodiscard]] std::optional<std::string> pictureFault(const QString& path);

/// The file that a cell names. Spaces around the name and Windows separators are forgiven if there is no file
/// of exactly that name. An absolute path that leads nowhere is sought in `folder`, by its longest ending.
[[nodiscard]] QString picturePath(const QString& folder, std::string_view cell);

/// Loads the pictures that cells name, relative to `folder`. Transparent parts are white. The loader throws
/// as loadImage() does, and gives an empty picture only for a cell without a value.
[[nodiscard]] PictureLoader pictureLoader(const QString& folder);

/// The pages or frames of a sound file. Only the first is loaded.
[[nodiscard]] int frameCount(const QString& path);

} // namespace plateau
