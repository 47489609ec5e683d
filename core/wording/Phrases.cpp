#include "core/wording/Phrases.h"

#include <QCoreApplication>
#include <QLocale>

#include <algorithm>
#include <cmath>

namespace plateau {

QString countText(std::size_t count)
{
    // The C locale leaves digit groups out unless it is asked for them.
    QLocale locale;
    locale.setNumberOptions(QLocale::DefaultNumberOptions);
    return locale.toString(qulonglong(count));
}

QString copiesText(std::size_t copies)
{
    return copies == 1
               ? QCoreApplication::translate("plateau::Phrases", "1 is a duplicate")
               : QCoreApplication::translate("plateau::Phrases", "%1 are duplicates").arg(countText(copies));
}

QString chartNumber(double value, ChartData::Scale scale)
{
    const QLocale locale;
    if (scale == ChartData::Scale::Percent)
        return locale.toString(value * 100, 'f', 1) + locale.percent();
    const bool whole = std::abs(value) >= 100 && std::abs(value) < 1e12;
    return whole ? locale.toString(value, 'f', 0) : locale.toString(value, 'g', 3);
}

QString shareText(std::optional<double> share)
{
    return share ? chartNumber(*share, ChartData::Scale::Percent) : QString("–");
}

QString rangeText(double low, double high, bool isShare)
{
    constexpr double slack = 1e-9;
    if (!isShare)
        return chartNumber(low) + u'–' + chartNumber(high);
    return QString("%1–%2%").arg(std::floor(100 * low + slack)).arg(std::ceil(100 * high - slack));
}

QString shortText(std::string_view text, qsizetype length)
{
    QString line = QString::fromUtf8(text.substr(0, std::size_t(length) * 8)).simplified();
    // A mark of direction would reach beyond the text, into whatever stands beside it.
    line.removeIf([](QChar letter) {
        const char16_t code = letter.unicode();
        return code == 0x61c || code == 0x200e || code == 0x200f || (code >= 0x202a && code <= 0x202e) ||
               (code >= 0x2066 && code <= 0x2069);
    });
    if (std::ranges::any_of(line, [](QChar letter) {
            return letter.direction() == QChar::DirR || letter.direction() == QChar::DirAL;
        }))
        return QChar(0x2068) + (line.size() <= length ? line : line.left(length - 1) + u'…') + QChar(0x2069);
    if (line.size() <= length)
        return line;
    line.truncate(line[length - 1].isLowSurrogate() ? length - 2 : length - 1);
    return line + u'…';
}

QString methodTitle(const std::vector<Method>& methods, std::string_view name)
{
    const auto method = std::ranges::find(methods, name, &Method::name);
    return QString::fromUtf8(method == methods.end() ? name : method->title);
}

QString durationText(double seconds)
{
    if (seconds < 8)
        return QCoreApplication::translate("Phrases", "a few seconds");
    if (seconds < 90)
        return QCoreApplication::translate("Phrases", "about %1 seconds").arg(10 * std::lround(seconds / 10));
    if (seconds < 90 * 60)
        return QCoreApplication::translate("Phrases", "about %1 minutes").arg(std::lround(seconds / 60));
    return QCoreApplication::translate("Phrases", "about %1 hours")
        .arg(QLocale().toString(std::round(seconds / 1800) / 2));
}

} // namespace plateau
