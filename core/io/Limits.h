#pragma once

#include <cstddef>

/// What the readers refuse. Each is far above real use, and is stated in docs/data.md.
namespace plateau::limits {

inline constexpr std::size_t mebibyte = std::size_t(1) << 20;

inline constexpr std::size_t cellBytes = 64 * mebibyte;
inline constexpr std::size_t rowBytes = 256 * mebibyte;
inline constexpr std::size_t columns = 100'000;
inline constexpr std::size_t sparseAttributes = 2'000'000;
inline constexpr std::size_t rows = 100'000'000;
inline constexpr std::size_t nesting = 200;
inline constexpr std::size_t keyBytes = 4096;
inline constexpr std::size_t keysUsedOnce = 1000;
inline constexpr std::size_t imagePixels = 250'000'000;
/// Of a format that is taken in one piece: XLS, XML, a web page or a PDF document.
inline constexpr std::size_t wholeFileBytes = 512 * mebibyte;
inline constexpr std::size_t documentPages = 10'000;
inline constexpr std::size_t archiveFiles = 1'000'000;

/// Compressed data may always inflate to `inflatedFreely`. Past that, it may grow to `inflationRatio` times
/// its size, and never past `inflatedBytes`.
inline constexpr std::size_t inflatedFreely = 256 * mebibyte;
inline constexpr std::size_t inflationRatio = 100;
inline constexpr std::size_t inflatedBytes = 4096 * mebibyte;

[[nodiscard]] constexpr std::size_t inflated(std::size_t compressedBytes)
{
    const std::size_t byRatio = compressedBytes * inflationRatio;
    if (byRatio < inflatedFreely)
        return inflatedFreely;
    return byRatio < inflatedBytes ? byRatio : inflatedBytes;
}

} // namespace plateau::limits
