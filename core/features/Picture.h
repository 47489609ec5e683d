#pragma once

#include <cstdint>
#include <functional>
#include <string_view>
#include <vector>

namespace plateau {

/// An image as the features see it: upright, scaled to a small square, 8-bit RGB row by row.
struct Picture
{
    static constexpr int side = 64;

    std::vector<std::uint8_t> rgb; ///< side × side × 3 bytes; empty if the cell names no file.
};

/// Gives the picture that a cell of an image column names. It is called from several threads at once.
using PictureLoader = std::function<Picture(std::string_view cell)>;

} // namespace plateau
