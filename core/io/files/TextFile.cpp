#include "core/io/files/TextFile.h"

#include "core/io/Limits.h"
#include "core/io/Warnings.h"
#include "core/io/files/Encodings.h"

#include <unicode/utf8.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>

namespace plateau {
namespace {

constexpr std::size_t reportEvery = 4 * limits::mebibyte;

/// Checks a piece at a time, so that a large file is never in memory at once.
bool isAllUtf8(const FileBytes& file, const Progress& progress)
{
    const std::string_view bytes = file.view();
    for (std::size_t done = 0; done < bytes.size();) {
        const std::size_t valid = validUtf8Length(bytes.substr(done, reportEvery));
        if (valid == 0)
            return false;
        done += valid;
        file.release(done);
        progress.check();
    }
    return true;
}

/// Whether sound multi-byte characters outnumber faults by more than any legacy encoding gives by chance.
bool isMostlyUtf8(std::string_view bytes)
{
    std::size_t characters = 0;
    std::size_t faults = 0;
    while (!bytes.empty()) {
        const std::size_t valid = validUtf8Length(bytes);
        characters += std::size_t(
            std::ranges::count_if(bytes.substr(0, valid), [](char c) { return (c & 0xc0) == 0xc0; }));
        faults += valid < bytes.size() ? 1 : 0;
        bytes.remove_prefix(std::min(valid + 1, bytes.size()));
    }
    return characters >= 3 * faults;
}

std::string mendUtf8(std::string_view bytes, Source& source)
{
    std::string text;
    std::vector<std::size_t> lines;
    for (std::size_t line = 1;;) {
        const std::size_t valid = validUtf8Length(bytes);
        text += bytes.substr(0, valid);
        if (valid == bytes.size())
            break;
        line += lineAt(bytes, valid) - 1;
        if (lines.empty() || lines.back() != line)
            lines.push_back(line);
        text += decodeBytes(bytes.substr(valid, 1), "windows-1252").text;
        bytes.remove_prefix(valid + 1);
    }
    warnOfLines(source, lines,
                "The file is UTF-8, but this line has bytes that are not. They were read as windows-1252; "
                "check the text.");
    return text;
}

} // namespace

std::size_t validUtf8Length(std::string_view bytes)
{
    const auto* data = reinterpret_cast<const std::uint8_t*>(bytes.data());
    const std::size_t size = bytes.size();
    std::size_t done = 0;
    while (done < size) {
        // Runs of ASCII are passed over 32 bytes at a time.
        if (std::array<std::uint64_t, 4> words{}; data[done] < 0x80 && size - done >= sizeof words) {
            std::memcpy(words.data(), data + done, sizeof words);
            if (((words[0] | words[1] | words[2] | words[3]) & 0x8080808080808080) == 0) {
                done += sizeof words;
                continue;
            }
            while (data[done] < 0x80)
                ++done;
        }
        const std::uint8_t* start = data + done;
        const int available = int(std::min<std::size_t>(size - done, 4));
        int length = 0;
        UChar32 character = 0;
        // NOLINTNEXTLINE(bugprone-inc-dec-in-conditions): it is inside ICU's macro.
        U8_NEXT(start, length, available, character);
        if (character < 0)
            break;
        done += std::size_t(length);
    }
    return done;
}

std::size_t lineAt(std::string_view text, std::size_t offset)
{
    std::size_t line = 1;
    for (std::size_t i = 0; i < std::min(offset, text.size()); ++i) {
        if (text[i] == '\n' || (text[i] == '\r' && !text.substr(i + 1).starts_with('\n')))
            ++line;
    }
    return line;
}

std::string sniffableText(std::string_view start)
{
    const ByteOrderMark mark = byteOrderMark(start);
    const std::string encoding(mark.size > 0 ? mark.encoding : unmarkedUtf16(start));
    start.remove_prefix(mark.size);
    return encoding.empty() || encoding == "utf-8" ? std::string(start) : decodeBytes(start, encoding).text;
}

TextFile::TextFile(Source& source, const ReadOptions& options, const Progress& progress)
    : m_bytes(std::in_place, source.path, progress)
{
    std::string_view bytes = m_bytes->view();
    const ByteOrderMark mark = byteOrderMark(bytes);
    const bool isChosen = !options.encoding.empty();
    std::string encoding = encodingName(options.encoding);
    // "utf-16" leaves the byte order to the file.
    if (!isChosen || encoding == "utf-16" || encoding == "utf-32") {
        const std::string_view shown = mark.size > 0 ? mark.encoding : unmarkedUtf16(bytes);
        if (!shown.empty() && shown.starts_with(encoding))
            encoding = shown;
    }
    if (encoding == mark.encoding)
        bytes.remove_prefix(mark.size);

    const bool mayBeUtf8 = encoding.empty() || encoding == "utf-8";
    if (mayBeUtf8 && isAllUtf8(*m_bytes, progress)) {
        source.encoding = "utf-8";
        m_text = bytes;
        return;
    }

    if (mayBeUtf8 && !isChosen && isMostlyUtf8(bytes)) {
        encoding = "utf-8";
        m_converted = mendUtf8(bytes, source);
    } else {
        if (mayBeUtf8 && !isChosen) {
            encoding = guessEncoding(bytes);
            source.warnings.push_back(
                {0,
                 fmt::format("The file is not UTF-8. Its encoding was guessed to be {}. If the text "
                             "looks wrong, choose another encoding.",
                             encoding),
                 {FileOption::Encoding, "choose another encoding"}});
        }
        Decoded decoded = decodeBytes(bytes, encoding);
        if (!decoded.isComplete) {
            const std::size_t line = encoding == "utf-8" ? lineAt(bytes, validUtf8Length(bytes))
                                                         : lineAt(decoded.text, decoded.text.size());
            throw Error(
                {FileOption::Encoding, "Choose another encoding"},
                "{}, line {}: this is not {} text, or the file is cut short. Choose another encoding.",
                shownName(source.path), line, encoding);
        }
        m_converted = std::move(decoded.text);
    }
    source.encoding = encoding;
    m_text = m_converted;
    m_bytes.reset();
}

void TextFile::reached(std::size_t offset, const Progress& progress)
{
    if (offset < m_nextReport)
        return;
    m_nextReport = offset + reportEvery;
    if (m_bytes)
        m_bytes->release(offset);
    progress.step("Reading", offset, m_text.size());
}

} // namespace plateau
