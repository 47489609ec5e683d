#include "app/cli/Terminal.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QStringList>

#include <unicode/uchar.h>

#include <algorithm>
#include <cstdio>
#include <map>

namespace plateau::cli {
namespace {

/// Control characters, line separators, and the marks that reorder the rest of a line.
bool steersTerminal(char16_t code)
{
    return code < 0x20 || (code >= 0x7f && code < 0xa0) || (code >= 0x2028 && code <= 0x202e) ||
           (code >= 0x2066 && code <= 0x2069);
}

std::string escapeOf(char16_t code)
{
    switch (code) {
    case '\n':
        return "\\n";
    case '\r':
        return "\\r";
    case '\t':
        return "\\t";
    default:
        return code < 0x100 ? fmt::format("\\x{:02x}", int(code)) : fmt::format("\\u{:04x}", int(code));
    }
}

template <typename Escape>
std::string withEscapes(const QString& text, const Escape& escape)
{
    QString result;
    result.reserve(text.size());
    for (const QChar character : text) {
        if (steersTerminal(character.unicode()))
            result += QString::fromStdString(escape(character.unicode()));
        else
            result += character;
    }
    return result.toStdString();
}

bool isWide(char32_t code)
{
    const int width = u_getIntPropertyValue(UChar32(code), UCHAR_EAST_ASIAN_WIDTH);
    return width == U_EA_WIDE || width == U_EA_FULLWIDTH;
}

/// A failed write leaves its mark on the stream, where flushOutput() finds it.
void writeLine(std::FILE* stream, std::string line)
{
    line += '\n';
    std::fwrite(line.data(), 1, line.size(), stream);
}

} // namespace

std::string harmless(std::string_view text)
{
    return withEscapes(jsonText(text), escapeOf);
}

std::size_t displayWidth(std::string_view text)
{
    std::size_t width = 0;
    for (const char32_t code : jsonText(text).toUcs4()) {
        if (QChar::category(code) != QChar::Mark_NonSpacing && QChar::category(code) != QChar::Other_Format)
            width += isWide(code) ? 2 : 1;
    }
    return width;
}

std::string shortened(std::string_view text, int length)
{
    const std::u32string codes = jsonText(text).toStdU32String();
    if (codes.size() <= std::size_t(length))
        return std::string(text);
    return QString::fromUcs4(codes.data(), length - 1).toStdString() + "…";
}

std::string counted(std::size_t count, std::string_view noun)
{
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string withFlag(std::string message, const Remedy& remedy)
{
    static const std::map<FileOption, std::string_view> flags{{FileOption::Format, "--format"},
                                                              {FileOption::Encoding, "--encoding"},
                                                              {FileOption::Sheet, "--sheet"},
                                                              {FileOption::Delimiter, "--delimiter tab"},
                                                              {FileOption::Quotes, "--quotes none"},
                                                              {FileOption::Unlabeled, "--unlabeled VALUE"},
                                                              {FileOption::LabelSets, "--task multilabel"}};
    const std::size_t at = message.rfind(remedy.words);
    if (flags.contains(remedy.option) && at != std::string::npos)
        message.insert(at + remedy.words.size(), fmt::format(" ({})", flags.at(remedy.option)));
    return message;
}

void printLine(std::string_view text)
{
    writeLine(stdout, harmless(text));
}

void printMessage(std::string_view text)
{
    std::fflush(stdout);
    for (const QString& line : jsonText(text).split('\n'))
        writeLine(stderr, withEscapes(line, escapeOf));
}

void printWarnings(const std::vector<std::string>& warnings)
{
    for (const std::string& warning : warnings)
        printMessage("Warning: " + harmless(warning));
}

void printTable(const TextRows& rows, std::size_t firstNumeric)
{
    std::vector<std::size_t> widths;
    for (const auto& row : rows) {
        widths.resize(std::max(widths.size(), row.size()));
        for (std::size_t column = 0; column < row.size(); ++column)
            widths[column] = std::max(widths[column], displayWidth(harmless(row[column])));
    }
    for (const auto& row : rows) {
        std::string line;
        for (std::size_t column = 0; column < row.size(); ++column) {
            const std::string cell = harmless(row[column]);
            const std::string padding(widths[column] - displayWidth(cell), ' ');
            line += (column >= firstNumeric ? padding + cell : cell + padding) + "  ";
        }
        line.erase(line.find_last_not_of(' ') + 1);
        writeLine(stdout, std::move(line));
    }
}

void printJson(const QJsonValue& document)
{
    const QJsonDocument whole =
        document.isArray() ? QJsonDocument(document.toArray()) : QJsonDocument(document.toObject());
    // JSON lets some control characters stand as they are. Escaped, they mean the same.
    writeLine(stdout, withEscapes(QString::fromUtf8(whole.toJson(QJsonDocument::Compact)),
                                  [](char16_t code) { return fmt::format("\\u{:04x}", int(code)); }));
}

QString jsonText(std::string_view text)
{
    // fromUtf8() drops a byte order mark at the start, but in a cell it is content.
    constexpr std::string_view mark = "\xef\xbb\xbf";
    const QString decoded = QString::fromUtf8(text.data(), qsizetype(text.size()));
    return text.starts_with(mark) ? QChar(QChar::ByteOrderMark) + decoded : decoded;
}

QJsonValue jsonTexts(const std::vector<std::string>& texts)
{
    QJsonArray array;
    for (const std::string& text : texts)
        array.append(jsonText(text));
    return array;
}

void flushOutput()
{
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0)
        throw Error("Standard output cannot be written. If it goes to a file, check that the disk has room.");
}

} // namespace plateau::cli
