#include "core/io/files/Encodings.h"

#include "core/base/Error.h"
#include "core/data/Cells.h"

#include <uchardet.h>
#include <unicode/ucnv.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <array>
#include <map>
#include <memory>

namespace plateau {
namespace {

bool isHighByte(char c)
{
    return (c & 0x80) != 0;
}

/// The stretches around bytes past ASCII: a long file may have only a few, far from its start.
std::string tellingBytes(std::string_view bytes)
{
    constexpr std::size_t enough = 1 << 16;
    std::string sample;
    while (!bytes.empty() && sample.size() < enough) {
        const auto high = std::size_t(std::ranges::find_if(bytes, isHighByte) - bytes.begin());
        if (high == bytes.size())
            break;
        const std::size_t first = high - std::min<std::size_t>(high, 100);
        const std::size_t end = std::min(bytes.find_first_of("\r\n", high), bytes.size());
        sample += bytes.substr(first, std::min(end - first, enough));
        bytes.remove_prefix(end);
    }
    return sample;
}

std::string detectedEncoding(std::string_view sample)
{
    const std::unique_ptr<uchardet, decltype(&uchardet_delete)> detector(uchardet_new(), uchardet_delete);
    uchardet_handle_data(detector.get(), sample.data(), sample.size());
    uchardet_data_end(detector.get());
    return encodingName(uchardet_get_charset(detector.get()));
}

/// In Latin scripts an accented letter seldom follows another; in the others it nearly always does.
bool isLatinScript(std::string_view sample)
{
    std::size_t followers = 0;
    for (std::size_t i = 1; i < sample.size(); ++i)
        followers += isHighByte(sample[i]) && isHighByte(sample[i - 1]) ? 1 : 0;
    return followers * 5 < std::size_t(std::ranges::count_if(sample, isHighByte)) * 2;
}

/// Mac OS Roman has its accented small letters where Windows has rare signs, and the other way round.
bool isMacRoman(std::string_view sample)
{
    const auto isMacLetter = [](char c) {
        return std::string_view("\x87\x88\x8a\x8d\x8e\x8f\x90\x9a\x9f").find(c) != std::string_view::npos;
    };
    return std::ranges::any_of(sample, isMacLetter) &&
           std::ranges::none_of(sample, [](char c) { return (c & 0xe0) == 0xe0; });
}

icu::LocalUConverterPointer strictConverter(const std::string& encoding)
{
    UErrorCode status = U_ZERO_ERROR;
    icu::LocalUConverterPointer converter(encoding.empty() ? nullptr : ucnv_open(encoding.c_str(), &status));
    if (converter.isValid())
        ucnv_setToUCallBack(converter.getAlias(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr,
                            &status);
    return converter;
}

} // namespace

ByteOrderMark byteOrderMark(std::string_view bytes)
{
    using namespace std::string_view_literals;
    constexpr std::array marks{std::pair{"\xef\xbb\xbf"sv, "utf-8"sv},
                               std::pair{"\xff\xfe\0\0"sv, "utf-32le"sv},
                               std::pair{"\0\0\xfe\xff"sv, "utf-32be"sv},
                               std::pair{"\xff\xfe"sv, "utf-16le"sv}, std::pair{"\xfe\xff"sv, "utf-16be"sv}};
    for (const auto& [mark, encoding] : marks) {
        if (bytes.starts_with(mark))
            return {encoding, mark.size()};
    }
    return {};
}

std::string_view unmarkedUtf16(std::string_view bytes)
{
    bytes = bytes.substr(0, 4096);
    std::array<std::size_t, 2> zeros{};
    for (std::size_t i = 0; i < bytes.size(); ++i)
        zeros[i % 2] += bytes[i] == '\0' ? 1 : 0;
    const auto [fewer, more] = std::minmax(zeros[0], zeros[1]);
    if (more < 3 || more * 20 < bytes.size() || fewer * 5 > more)
        return {};
    return zeros[1] > zeros[0] ? "utf-16le" : "utf-16be";
}

std::string encodingName(std::string_view name)
{
    // Files said to be in the narrower encodings are in practice in Windows' supersets of them.
    static const std::map<std::string_view, std::string_view> aliases{
        {"utf8", "utf-8"},
        {"utf8sig", "utf-8"},
        {"utf8bom", "utf-8"},
        {"utf16le", "utf-16le"},
        {"utf16be", "utf-16be"},
        {"utf32le", "utf-32le"},
        {"utf32be", "utf-32be"},
        {"latin1", "windows-1252"},
        {"iso88591", "windows-1252"},
        {"ansi", "windows-1252"},
        {"iso88599", "windows-1254"},
        {"cp949", "windows-949"},
        {"uhc", "windows-949"},
        {"euckr", "windows-949"},
        {"gbk", "windows-936"},
        {"gb2312", "windows-936"},
        {"cp936", "windows-936"},
        {"cp932", "shift_jis"},
        {"cp950", "big5"},
        {"tis620", "windows-874"},
        {"macroman", "macintosh"},
        {"maccyrillic", "x-mac-cyrillic"},
        {"maccentraleurope", "x-mac-centraleurroman"}};
    std::string lower(trimmed(name));
    std::ranges::transform(lower, lower.begin(),
                           [](char c) { return c >= 'A' && c <= 'Z' ? char(c + 'a' - 'A') : c; });
    std::string bare = lower;
    std::erase_if(bare, [](char c) { return c == '-' || c == '_' || c == ' '; });
    if (bare.starts_with("cp125"))
        return "windows-" + bare.substr(2);
    const auto alias = aliases.find(bare);
    return alias == aliases.end() ? lower : std::string(alias->second);
}

Decoded decodeBytes(std::string_view bytes, const std::string& encoding)
{
    const icu::LocalUConverterPointer from = strictConverter(encoding);
    const icu::LocalUConverterPointer to = strictConverter("utf-8");
    if (from.isNull())
        throw Error("\"{}\" is not a known encoding. Try utf-8, utf-16, windows-1252, gb18030, shift_jis or "
                    "the like.",
                    encoding);

    Decoded decoded;
    if (bytes.empty())
        return {.isComplete = true};
    decoded.text.reserve(bytes.size() + bytes.size() / 8);
    std::array<UChar, 4096> pivot{};
    UChar* pivotRead = pivot.data();
    UChar* pivotWritten = pivot.data();
    std::array<char, 16384> piece{};
    const char* next = bytes.data();
    const char* const end = next + bytes.size();
    for (bool isFirst = true;; isFirst = false) {
        // ICU takes at most 2 GiB at a time.
        const char* const limit = next + std::min<std::ptrdiff_t>(end - next, 1 << 20);
        char* written = piece.data();
        UErrorCode status = U_ZERO_ERROR;
        ucnv_convertEx(to.getAlias(), from.getAlias(), &written, piece.data() + piece.size(), &next, limit,
                       pivot.data(), &pivotRead, &pivotWritten, pivot.data() + pivot.size(), UBool(isFirst),
                       UBool(limit == end), &status);
        decoded.text.append(piece.data(), written);
        if (status != U_BUFFER_OVERFLOW_ERROR && (U_FAILURE(status) || limit == end)) {
            // After a fault, the characters just before it are still in the pivot.
            icu::UnicodeString(pivotRead, int(pivotWritten - pivotRead)).toUTF8String(decoded.text);
            decoded.isComplete = U_SUCCESS(status);
            return decoded;
        }
    }
}

std::string guessEncoding(std::string_view bytes)
{
    const std::string sample = tellingBytes(bytes);
    const auto fits = [&](const std::string& encoding) {
        return encoding != "utf-8" && strictConverter(encoding).isValid() &&
               decodeBytes(bytes, encoding).isComplete;
    };
    std::string detected = detectedEncoding(sample);
    if (isLatinScript(sample)) {
        if (isMacRoman(sample) && detected != "shift_jis")
            return "macintosh";
        // From a few accents the detector names rare code pages, where the Western one is far likelier.
        const bool hasEvidence = std::ranges::count_if(sample, isHighByte) >= 8;
        const bool isCommon = detected == "windows-1250" || detected == "iso-8859-2" ||
                              detected == "windows-1254" || detected == "windows-1257" ||
                              detected == "shift_jis" || detected == "big5";
        return hasEvidence && isCommon && fits(detected) ? detected : "windows-1252";
    }
    if (fits(detected))
        return detected;
    for (const char* encoding : {"gb18030", "shift_jis", "windows-949", "windows-1251"}) {
        if (fits(encoding))
            return encoding;
    }
    return "windows-1252";
}

} // namespace plateau
