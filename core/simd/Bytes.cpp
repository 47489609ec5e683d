#include "core/simd/Bytes.h"

#include "core/simd/UsableTargets.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/simd/Bytes.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace plateau::simd::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
constexpr hn::CappedTag<std::int8_t, 32> bytes;
using Bytes = hn::Vec<decltype(bytes)>;
constexpr std::size_t byteLanes = hn::MaxLanes(bytes);

HWY_INLINE Bytes loadBytes(const char* text)
{
    return hn::LoadU(bytes, reinterpret_cast<const std::int8_t*>(text));
}

HWY_INLINE Bytes repeated(char byte)
{
    return hn::Set(bytes, std::int8_t(byte));
}

/// Bit i says whether text[i] is `byte`, for 64 bytes.
HWY_INLINE std::uint64_t matchesOf(const char* text, char byte)
{
    std::uint64_t matches = 0;
    for (std::size_t at = 0; at < 64; at += byteLanes) {
        std::array<std::uint8_t, 8> bits{};
        hn::StoreMaskBits(bytes, hn::Eq(loadBytes(text + at), repeated(byte)), bits.data());
        matches |= std::bit_cast<std::uint64_t>(bits) << at;
    }
    return matches;
}

/// The same for up to 64 bytes from `at` on, without reading outside `text`.
HWY_INLINE std::uint64_t matchesFrom(std::string_view text, std::size_t at, char byte)
{
    if (text.size() >= 64) {
        // The last stretch overlaps the one before.
        const std::size_t from = std::min(at, text.size() - 64);
        return matchesOf(text.data() + from, byte) >> (at - from);
    }
    std::array<char, 64> padded{};
    std::ranges::copy(text, padded.begin());
    return matchesOf(padded.data(), byte) & ((std::uint64_t(1) << text.size()) - 1);
}

std::string_view partAt(std::string_view text, char separator, std::size_t index)
{
    std::size_t start = 0;
    for (std::size_t at = 0; at < text.size(); at += 64) {
        for (std::uint64_t matches = matchesFrom(text, at, separator); matches != 0; matches &= matches - 1) {
            const std::size_t end = at + hwy::Num0BitsBelowLS1Bit_Nonzero64(matches);
            if (index-- == 0)
                return {text.data() + start, end - start};
            start = end + 1;
        }
    }
    return text.substr(index == 0 ? start : text.size());
}

void splitBytes(std::string_view text, char separator, std::span<std::string_view> parts)
{
    auto part = parts.begin();
    std::size_t start = 0;
    for (std::size_t at = 0; at < text.size() && part != parts.end(); at += 64) {
        std::uint64_t matches = matchesFrom(text, at, separator);
        for (; matches != 0 && part != parts.end(); matches &= matches - 1) {
            const std::size_t end = at + hwy::Num0BitsBelowLS1Bit_Nonzero64(matches);
            *part++ = {text.data() + start, end - start};
            start = end + 1;
        }
    }
    if (part != parts.end())
        *part++ = text.substr(start);
    std::fill(part, parts.end(), text.substr(text.size()));
}

std::size_t replaceBytes(std::span<char> text, char from, char to)
{
    std::size_t count = 0;
    std::size_t at = 0;
    for (; at + byteLanes <= text.size(); at += byteLanes) {
        const Bytes values = loadBytes(&text[at]);
        const auto matches = hn::Eq(values, repeated(from));
        count += hn::CountTrue(bytes, matches);
        hn::StoreU(hn::IfThenElse(matches, repeated(to), values), bytes,
                   reinterpret_cast<std::int8_t*>(&text[at]));
    }
    for (char& byte : text.subspan(at)) {
        count += std::size_t(byte == from);
        byte = byte == from ? to : byte;
    }
    return count;
}

bool hasOnlyFigures(std::string_view text, char point, char separator)
{
    std::array<char, byteLanes> padded{};
    if (text.size() < byteLanes) {
        padded.fill('0');
        std::ranges::copy(text, padded.begin());
        text = {padded.data(), padded.size()};
    }
    for (std::size_t at = 0; at < text.size(); at += byteLanes) {
        const Bytes values = loadBytes(text.data() + std::min(at, text.size() - byteLanes));
        const auto isDigit = hn::And(hn::Gt(values, repeated('0' - 1)), hn::Lt(values, repeated('9' + 1)));
        const auto isMark = hn::Or(hn::Eq(values, repeated('-')), hn::Eq(values, repeated(point)));
        if (!hn::AllTrue(bytes, hn::Or(hn::Or(isDigit, isMark), hn::Eq(values, repeated(separator)))))
            return false;
    }
    return true;
}

} // namespace plateau::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace plateau::simd {

HWY_EXPORT(partAt);
HWY_EXPORT(splitBytes);
HWY_EXPORT(replaceBytes);
HWY_EXPORT(hasOnlyFigures);

std::string_view partAt(std::string_view text, char separator, std::size_t index)
{
    return HWY_DYNAMIC_DISPATCH(partAt)(text, separator, index);
}

void splitBytes(std::string_view text, char separator, std::span<std::string_view> parts)
{
    HWY_DYNAMIC_DISPATCH(splitBytes)(text, separator, parts);
}

std::size_t replaceBytes(std::span<char> text, char from, char to)
{
    return HWY_DYNAMIC_DISPATCH(replaceBytes)(text, from, to);
}

bool hasOnlyFigures(std::string_view text, char point, char separator)
{
    return HWY_DYNAMIC_DISPATCH(hasOnlyFigures)(text, point, separator);
}

} // namespace plateau::simd
#endif
