#include "core/io/files/TextFile.h"

#include "core/io/Limits.h"
#include "core/io/files/Encodings.h"
#include "core/simd/Processor.h"

#include <simdjson.h>

#include <algorithm>

namespace plateau {
namespace {

[[maybe_unused]] const bool isParserChecked = []() noexcept {
    if (lacksAvx2())
        simdjson::get_active_implementation() = simdjson::get_available_implementations()["fallback"];
    return true;
}();

constexpr std::size_t reportEvery = 4 * limits::mebibyte;

/// validUtf8Length() a piece at a time, so that a large file is never in memory at once.
std::size_t firstUtf8Fault(const FileBytes& file, const Progress& progress)
{
    std::size_t done = 0;
    while (const std::size_t valid = validUtf8Length(file.view().substr(done, reportEvery))) {
        done += valid;
        file.release(done);
        progress.check();
    }
    return done;
}

/// The encoding of `bytes`, which stop being UTF-8 at `fault`; empty if it is not known.
std::string encodingAround(std::string_view bytes, std::size_t fault)
{
    // ICU reads the first 8,000 bytes, and a long file may have nothing but ASCII there.
    constexpr std::size_t reach = 4000;
    const std::string_view sample = bytes.substr((fault - std::min(fault, reach)) / 4 * 4, 2 * reach);
    // ICU takes damaged UTF-8 for a code page, which would garble every sound character.
    const QString text = QString::fromUtf8(sample);
    const qsizetype faults = text.count(QChar::ReplacementCharacter);
    const auto others = std::ranges::count_if(text, [](QChar c) { return c.unicode() > 0x7f; }) - faults;
    return others >= 3 * faults ? "utf-8" : guessEncoding(sample);
}

} // namespace

std::size_t validUtf8Length(std::string_view bytes)
{
    return simdjson::validate_utf8(bytes) ? bytes.size() : decodeBytes(bytes, "utf-8").text.size();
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
    const std::string encoding = unicodeEncoding(start);
    start.remove_prefix(byteOrderMarkSize(start));
    return encoding.empty() || encoding == "utf-8" ? std::string(start) : decodeBytes(start, encoding).text;
}

TextFile::TextFile(Source& source, const ReadOptions& options, const Progress& progress)
    : m_bytes(std::in_place, source.path, progress)
{
    std::string_view bytes = m_bytes->view();
    const std::string stated = unicodeEncoding(bytes);
    std::string encoding = encodingName(options.encoding);
    // "utf-16" leaves the byte order to the file.
    if (stated.starts_with(encoding)) {
        encoding = stated;
        bytes.remove_prefix(byteOrderMarkSize(bytes));
    }

    const Remedy remedy{FileOption::Encoding, "Choose another encoding"};
    if (encoding.empty() || encoding == "utf-8") {
        const std::size_t fault = firstUtf8Fault(*m_bytes, progress);
        if (fault == m_bytes->view().size()) {
            source.encoding = "utf-8";
            m_text = bytes;
            return;
        }
        if (encoding.empty())
            encoding = encodingAround(bytes, fault);
        if (encoding.empty())
            throw Error(remedy,
                        "{}, line {}: this is not UTF-8, and there is too little text to tell what it is. "
                        "Choose another encoding.",
                        shownName(source.path), lineAt(bytes, fault));
        source.warnings.push_back(
            {0,
             fmt::format("The file is not UTF-8. Its encoding was guessed to be {}. If the text "
                         "looks wrong, choose another encoding.",
                         encoding),
             {FileOption::Encoding, "choose another encoding"}});
    }

    Decoded decoded = decodeBytes(bytes, encoding);
    if (!decoded.isComplete)
        throw Error(remedy,
                    "{}, line {}: this is not {} text, or the file is damaged. Choose another encoding.",
                    shownName(source.path), lineAt(decoded.text, decoded.text.size()), encoding);
    source.encoding = encoding;
    m_converted = std::move(decoded.text);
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
