#pragma once

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace plateau {

/// The quick path of parseNumber(), for a number like -12.5, as nearly all are. Up to 15 digits are exact in
/// a double, and so is the power of ten, so one division rounds correctly. NaN for any other text.
inline double shortDecimal(std::string_view text, bool decimalComma)
{
    static constexpr std::array powers{1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                       1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
    // A branch on the sign would be guessed wrong half the time.
    static constexpr std::array signs{1.0, -1.0};
    const auto minus = std::size_t(text.starts_with('-'));
    const char* at = text.data() + minus;
    const char* const end = text.data() + text.size();
    std::int64_t digits = 0;
    const auto takeDigits = [&](const char* stop) {
        for (; at < stop && *at >= '0' && *at <= '9'; ++at)
            digits = 10 * digits + (*at - '0');
    };
    if (end - at > 15)
        return NAN;
    takeDigits(end);
    if (at == text.data() + minus)
        return NAN;
    at += at != end && *at == (decimalComma ? ',' : '.') ? 1 : 0;
    const double divisor = signs[minus] * powers[std::size_t(end - at)];
    if (std::endian::native != std::endian::little || text.size() < 8 || at == end) {
        takeDigits(end);
        return at == end ? double(digits) / divisor : NAN;
    }

    // So would the end of a loop over the last decimals. Up to eight are checked and joined in one word.
    takeDigits(end - 8);
    const auto count = std::size_t(end - at);
    if (count > 8)
        return NAN;
    std::uint64_t word = 0;
    std::memcpy(&word, end - 8, 8);
    word = (word ^ 0x3030303030303030) & (UINT64_MAX << (64 - 8 * count));
    if ((((word + 0x7676767676767676) | word) & 0x8080808080808080) != 0)
        return NAN;
    word = (word * 10 + (word >> 8)) & 0x00ff00ff00ff00ff;
    word = (word * 100 + (word >> 16)) & 0x0000ffff0000ffff;
    word = (word * 10'000 + (word >> 32)) & 0xffffffff;
    return (double(digits) * powers[count] + double(std::int64_t(word))) / divisor;
}

} // namespace plateau
