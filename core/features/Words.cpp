#include "core/features/Words.h"

#include "core/base/Error.h"
#include "core/data/Cells.h"

#include <unicode/brkiter.h>
#include <unicode/normalizer2.h>
#include <unicode/uchar.h>

#include <algorithm>
#include <memory>

namespace plateau {
namespace {

bool isAsciiLetterOrDigit(char byte)
{
    return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') || (byte >= '0' && byte <= '9');
}

void splitAscii(std::string_view text, std::vector<std::string>& words)
{
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] == '!' || text[at] == '?' || text[at] == '$') {
            words.emplace_back(1, text[at]);
        } else if (isAsciiLetterOrDigit(text[at])) {
            std::string& word = words.emplace_back();
            for (; at < text.size() && isAsciiLetterOrDigit(text[at]); ++at)
                word += asciiLower(text[at]);
            --at;
        }
    }
}

bool isAscii(std::string_view text)
{
    return std::ranges::all_of(text, [](char byte) { return static_cast<unsigned char>(byte) < 0x80; });
}

void splitUnicode(std::string_view text, std::vector<std::string>& words)
{
    UErrorCode status = U_ZERO_ERROR;
    thread_local const std::unique_ptr<icu::BreakIterator> breaks(
        icu::BreakIterator::createWordInstance(icu::Locale::getRoot(), status));
    const icu::Normalizer2* folding = icu::Normalizer2::getNFKCCasefoldInstance(status);
    if (!breaks || U_FAILURE(status))
        throw Error("ICU cannot split text into words ({}). Reinstall ICU's data.", u_errorName(status));

    icu::UnicodeString folded =
        folding->normalize(icu::UnicodeString::fromUTF8({text.data(), std::int32_t(text.size())}), status);
    // Folding takes the vowel "am" of Thai and Lao apart, but the breaker's dictionaries have it whole.
    folded.findAndReplace(u"\u0e4d\u0e32", u"\u0e33").findAndReplace(u"\u0ecd\u0eb2", u"\u0eb3");
    folded.findAndReplace(u"\u2019", u"'");
    breaks->setText(folded);
    for (std::int32_t start = 0, end = breaks->next(); end != icu::BreakIterator::DONE;
         start = end, end = breaks->next()) {
        std::string word;
        folded.tempSubStringBetween(start, end).toUTF8String(word);
        const auto type = u_charType(folded.char32At(start));
        // An ASCII word must come out the same whatever stands around it.
        if (isAscii(word))
            splitAscii(word, words);
        else if (breaks->getRuleStatus() != UBRK_WORD_NONE || type == U_CURRENCY_SYMBOL ||
                 type == U_OTHER_SYMBOL)
            words.push_back(std::move(word));
    }
}

} // namespace

std::vector<std::string> splitWords(std::string_view text)
{
    std::vector<std::string> words;
    words.reserve(std::min<std::size_t>(text.size() / 4, 4096));
    if (isAscii(text))
        splitAscii(text, words);
    else
        splitUnicode(text, words);
    return words;
}

} // namespace plateau
