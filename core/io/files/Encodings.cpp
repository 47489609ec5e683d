#include "core/io/files/Encodings.h"

#include "core/base/Error.h"
#include "core/data/Cells.h"

#include <unicode/ucnv.h>
#include <unicode/ucsdet.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <array>
#include <map>

namespace plateau {
namespace {

/// What ICU's detector names with at least that confidence, from 0 to 100; otherwise empty.
std::string detectedEncoding(std::string_view bytes, int leastConfidence)
{
    UErrorCode status = U_ZERO_ERROR;
    const icu::LocalUCharsetDetectorPointer detector(ucsdet_open(&status));
    ucsdet_setText(detector.getAlias(), bytes.data(), int(std::min<std::size_t>(bytes.size(), 1 << 16)),
                   &status);
    const UCharsetMatch* match = ucsdet_detect(detector.getAlias(), &status);
    if (match == nullptr || ucsdet_getConfidence(match, &status) < leastConfidence)
        return {};
    return encodingName(ucsdet_getName(match, &status));
}

const char* markedEncoding(std::string_view bytes, int& markSize)
{
    UErrorCode status = U_ZERO_ERROR;
    return ucnv_detectUnicodeSignature(bytes.data(), int(bytes.substr(0, 4).size()), &markSize, &status);
}

} // namespace

std::size_t byteOrderMarkSize(std::string_view bytes)
{
    int size = 0;
    return markedEncoding(bytes, size) != nullptr ? std::size_t(size) : 0;
}

std::string unicodeEncoding(std::string_view bytes)
{
    if (int size = 0; const char* marked = markedEncoding(bytes, size))
        return encodingName(marked);
    // Latin text in these encodings is full of zero bytes, which would pass for valid UTF-8.
    return bytes.substr(0, 2).find('\0') == std::string_view::npos ? "" : detectedEncoding(bytes, 100);
}

std::string guessEncoding(std::string_view sample)
{
    // ICU gives 10 to an encoding that the bytes merely do not rule out.
    constexpr int someEvidence = 11;
    return detectedEncoding(sample, someEvidence);
}

std::string encodingName(std::string_view name)
{
    // Files said to be in the narrower encodings are in practice in Windows' supersets of them. ICU lacks
    // the other names, or takes them for IBM's code pages.
    static const std::map<std::string_view, std::string_view> aliases{{"utf8", "utf-8"},
                                                                      {"utf8sig", "utf-8"},
                                                                      {"utf8bom", "utf-8"},
                                                                      {"latin1", "windows-1252"},
                                                                      {"iso88591", "windows-1252"},
                                                                      {"ansi", "windows-1252"},
                                                                      {"iso88599", "windows-1254"},
                                                                      {"cp949", "windows-949"},
                                                                      {"uhc", "windows-949"},
                                                                      {"euckr", "windows-949"},
                                                                      {"gb2312", "windows-936"},
                                                                      {"cp950", "big5"},
                                                                      {"tis620", "windows-874"}};
    const std::string lower = asciiLower(trimmed(name));
    std::string bare = lower;
    std::erase_if(bare, [](char c) { return c == '-' || c == '_' || c == ' '; });
    if (bare.starts_with("cp125"))
        return "windows-" + bare.substr(2);
    const auto alias = aliases.find(bare);
    return alias == aliases.end() ? lower : std::string(alias->second);
}

Decoded decodeBytes(std::string_view bytes, const std::string& encoding)
{
    UErrorCode status = U_ZERO_ERROR;
    const icu::LocalUConverterPointer to(ucnv_open("utf-8", &status));
    const icu::LocalUConverterPointer from(ucnv_open(encoding.c_str(), &status));
    if (from.isNull() || encoding.empty())
        throw Error({FileOption::Encoding, "Choose another"},
                    "\"{}\" is not a known encoding. Choose another, such as utf-8, utf-16, windows-1252, "
                    "gb18030 or shift_jis.",
                    encoding);
    ucnv_setToUCallBack(from.getAlias(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr, &status);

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
        status = U_ZERO_ERROR;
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

} // namespace plateau
