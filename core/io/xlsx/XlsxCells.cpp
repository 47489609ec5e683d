#include "core/io/xlsx/XlsxCells.h"

#include "core/data/Cells.h"

#include <QDate>
#include <QRegularExpression>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <optional>

namespace plateau {
namespace {

std::optional<char16_t> xlsxEscapeAt(QStringView text, qsizetype at)
{
    if (text[at] != '_' || at + 5 >= text.size() || text[at + 1] != 'x')
        return std::nullopt;
    const QByteArray digits = text.sliced(at + 2, 4).toLatin1();
    unsigned short code = 0;
    if (std::from_chars(digits.data(), digits.data() + digits.size(), code, 16).ptr !=
        digits.data() + digits.size())
        return std::nullopt;
    return code;
}

std::string clockText(qint64 milliseconds)
{
    const qint64 seconds = milliseconds / 1000;
    return fmt::format("{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60) +
           (milliseconds % 1000 == 0 ? "" : fmt::format(".{:03}", milliseconds % 1000));
}

std::string serialDateText(double serial, XlsxStyle::Kind kind, bool from1904)
{
    constexpr qint64 day = 86'400'000;
    const qint64 milliseconds = std::llround(serial * day);
    if (kind == XlsxStyle::Kind::Duration || (milliseconds >= 0 && milliseconds < day))
        return (milliseconds < 0 ? "-" : "") + clockText(std::abs(milliseconds));
    const qint64 time = (milliseconds % day + day) % day;
    const qint64 days = (milliseconds - time) / day;
    // The 1900 system counts a 29 February 1900 that never was.
    const QDate epoch = from1904 ? QDate(1904, 1, 1) : QDate(1899, 12, days > 0 && days < 60 ? 31 : 30);
    return epoch.addDays(days).toString(Qt::ISODate).toStdString() + (time == 0 ? "" : 'T' + clockText(time));
}

} // namespace

XlsxStyle xlsxStyle(int id, const QString& code)
{
    using Kind = XlsxStyle::Kind;
    if (code.isEmpty()) {
        const auto within = [id](int first, int last) { return id >= first && id <= last; };
        if (id == 46)
            return {Kind::Duration};
        if (within(14, 22) || within(27, 36) || within(45, 47) || within(50, 58) || within(71, 81))
            return {Kind::Date};
        return {Kind::Number, 0, id == 2 ? 2U : 0U};
    }
    static const QRegularExpression zeros(R"(^(0{1,30})(?:\.(0{1,30}))?$)");
    static const QRegularExpression elapsed(R"(\[(h+|m+|s+)\])");
    static const QRegularExpression literal(R"("[^"]*"|\[[^\]]*\]|[\\_*].|general)");
    static const QRegularExpression datePart("^[^;]*[dmyhs]");
    QString lower = code.left(255).toLower();
    if (const QRegularExpressionMatch match = zeros.match(lower); match.hasMatch())
        return {Kind::Number, std::size_t(match.capturedLength(1)), std::size_t(match.capturedLength(2))};
    if (lower.contains(elapsed))
        return {Kind::Duration};
    return {lower.remove(literal).contains(datePart) ? Kind::Date : Kind::Number};
}

std::string xlsxNumberText(std::string_view stored, XlsxStyle style, bool from1904)
{
    const std::optional<double> number = exactNumber<double>(stored);
    if (!number)
        return std::string(stored);
    const double value = *number;
    if (style.kind != XlsxStyle::Kind::Number && value > -693'000 && value < 2'957'000)
        return serialDateText(value, style.kind, from1904);

    std::string text(stored);
    // An integer is kept as stored: it may have more digits than a double.
    if (stored.find_first_of(".eE") != std::string_view::npos) {
        if (value != 0 && (std::abs(value) < 1e-15 || std::abs(value) >= 1e21))
            return fmt::format("{}", value);
        std::array<char, 64> buffer{};
        char* const first = buffer.data();
        text.assign(first, std::to_chars(first, first + buffer.size(), value, std::chars_format::fixed).ptr);
    }
    const std::size_t point = std::min(text.find('.'), text.size());
    if (style.decimals > 0) {
        if (point == text.size())
            text += '.';
        text.resize(std::max(text.size(), point + 1 + style.decimals), '0');
    }
    const std::size_t sign = text.starts_with('-') ? 1 : 0;
    if (point - sign < style.digits)
        text.insert(sign, style.digits - (point - sign), '0');
    return text;
}

std::string decodeXlsxText(const QString& text)
{
    if (!text.contains(u"_x"))
        return text.toStdString();
    QString decoded;
    for (qsizetype at = 0; at < text.size();) {
        const std::optional<char16_t> code = xlsxEscapeAt(text, at);
        const bool isEscape = code && at + 6 < text.size() && text[at + 6] == '_';
        decoded += isEscape ? QChar(*code) : text[at];
        at += isEscape ? 7 : 1;
    }
    return decoded.toStdString();
}

QString encodeXlsxText(std::string_view text)
{
    // fromUtf8() drops a leading byte order mark, which here is part of the text.
    const QString plain = QString::fromStdString(' ' + std::string(text));
    QString encoded;
    for (qsizetype at = 1; at < plain.size(); ++at) {
        const char16_t code = plain[at].unicode();
        if ((code < ' ' && code != '\t' && code != '\n') || code >= 0xfffe || xlsxEscapeAt(plain, at))
            encoded += QString::fromStdString(fmt::format("_x{:04X}_", unsigned(code)));
        else
            encoded += plain[at];
    }
    return encoded;
}

} // namespace plateau
