#include "core/project/review/SearchWords.h"

#include "core/base/Error.h"

#include <QStringList>

#include <unicode/normalizer2.h>
#include <unicode/uchar.h>
#include <unicode/uscript.h>

#include <algorithm>

namespace plateau {
namespace {

/// Accents, and the vowel points of Hebrew and Arabic. In other scripts a mark makes another word.
bool isOptionalMark(UChar32 character)
{
    return (u_charType(character) == U_NON_SPACING_MARK && character < 0x700) || character == 0x640;
}

bool standsAlone(UChar32 character)
{
    if ((U_GET_GC_MASK(character) & (U_GC_SO_MASK | U_GC_SC_MASK)) != 0)
        return true;
    const auto isOf = [&](UScriptCode script) { return uscript_hasScript(character, script) != 0; };
    return (U_GET_GC_MASK(character) & (U_GC_L_MASK | U_GC_M_MASK | U_GC_N_MASK)) != 0 &&
           (isOf(USCRIPT_HAN) || isOf(USCRIPT_HIRAGANA) || isOf(USCRIPT_KATAKANA) || isOf(USCRIPT_HANGUL) ||
            u_getIntPropertyValue(character, UCHAR_LINE_BREAK) == U_LB_COMPLEX_CONTEXT);
}

icu::UnicodeString withoutCaseAndAccents(std::string_view text)
{
    UErrorCode status = U_ZERO_ERROR;
    const icu::Normalizer2* folding = icu::Normalizer2::getNFKCCasefoldInstance(status);
    const icu::Normalizer2* parting = icu::Normalizer2::getNFDInstance(status);
    if (U_FAILURE(status))
        throw Error("ICU cannot prepare text for searching ({}). Reinstall ICU's data.", u_errorName(status));
    const icu::UnicodeString parts = parting->normalize(
        folding->normalize(icu::UnicodeString::fromUTF8({text.data(), std::int32_t(text.size())}), status),
        status);
    icu::UnicodeString bare;
    for (std::int32_t at = 0; at < parts.length(); at = parts.moveIndex32(at, 1)) {
        if (!isOptionalMark(parts.char32At(at)))
            bare.append(parts.char32At(at));
    }
    return folding->normalize(bare, status);
}

} // namespace

void appendSearchWords(std::string_view text, std::string& words)
{
    words += ' ';
    // FTS5's tokenizer splits and folds ASCII by itself.
    if (std::ranges::all_of(text, [](char byte) { return static_cast<unsigned char>(byte) < 0x80; })) {
        words += text;
        return;
    }
    const icu::UnicodeString bare = withoutCaseAndAccents(text);
    icu::UnicodeString spaced;
    for (std::int32_t at = 0; at < bare.length(); at = bare.moveIndex32(at, 1)) {
        const UChar32 character = bare.char32At(at);
        if (character >= 0x80 && standsAlone(character))
            spaced.append(u' ').append(character).append(u' ');
        else if ((U_GET_GC_MASK(character) & (U_GC_L_MASK | U_GC_M_MASK | U_GC_N_MASK)) != 0)
            spaced.append(character);
        else
            spaced.append(u' ');
    }
    spaced.toUTF8String(words);
}

std::string searchExpression(std::string_view query, bool anyWord)
{
    QString typed = QString::fromUtf8(query);
    for (const char16_t mark : {u'\u201c', u'\u201d', u'\u201e'})
        typed.replace(mark, u'"');
    const QStringList parts = typed.split(u'"');

    std::string expression;
    bool endsOpen = false;
    for (qsizetype part = 0; part < parts.size(); ++part) {
        const bool isQuoted = part % 2 == 1;
        for (const QString& phrase :
             isQuoted ? QStringList{parts[part]} : parts[part].simplified().split(u' ')) {
            std::string words;
            appendSearchWords(phrase.toStdString(), words);
            const auto isGap = [](unsigned char byte) {
                return byte < 0x80 && !QChar::isLetterOrNumber(byte);
            };
            std::ranges::replace_if(words, isGap, ' ');
            if (words.find_first_not_of(' ') == std::string::npos)
                continue;
            expression += (anyWord && !expression.empty() ? " OR \"" : " \"") + words + '"';
            endsOpen = !isQuoted || part == parts.size() - 1;
        }
    }
    return endsOpen ? expression + '*' : expression;
}

} // namespace plateau
