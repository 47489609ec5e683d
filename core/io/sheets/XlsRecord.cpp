#include "core/io/sheets/XlsRecord.h"

#include "core/io/files/Encodings.h"
#include "core/io/files/SizeBudget.h"

#include <algorithm>

namespace plateau {

XlsRecord::XlsRecord(QString path, std::string_view stream)
    : m_path(std::move(path))
    , m_rest(stream)
{
}

int XlsRecord::next()
{
    m_data = m_rest;
    m_rest = {};
    const int type = take<quint16>();
    const std::string_view data = takeBytes(take<quint16>());
    m_rest = m_data;
    m_data = data;
    return type;
}

bool XlsRecord::hasMore() const
{
    constexpr std::string_view continueType("\x3c\0", 2);
    return !m_data.empty() || m_rest.starts_with(continueType);
}

void XlsRecord::continueIfSpent()
{
    if (m_data.empty() && hasMore())
        next();
    if (m_data.empty())
        refuseDamaged(m_path, "it is cut short");
}

std::string_view XlsRecord::takeBytes(std::size_t count)
{
    if (count > 0)
        continueIfSpent();
    if (count > m_data.size())
        refuseDamaged(m_path, "it is cut short");
    const std::string_view bytes = m_data.substr(0, count);
    m_data.remove_prefix(count);
    return bytes;
}

void XlsRecord::skip(std::size_t count)
{
    while (count > 0) {
        continueIfSpent();
        count -= takeBytes(std::min(count, left())).size();
    }
}

std::string XlsRecord::takeText(std::size_t length, const std::string& codePage)
{
    if (!codePage.empty()) {
        Decoded decoded = decodeBytes(takeBytes(length), codePage);
        if (!decoded.isComplete)
            refuseDamaged(m_path, "a text is not in the encoding " + codePage);
        return std::move(decoded.text);
    }
    if (length == 0 && !hasMore())
        return {};
    enum Flag { Wide = 1, Phonetic = 4, Formatted = 8 };
    quint8 flags = take<quint8>();
    std::size_t trailer = (flags & Formatted) != 0 ? 4 * take<quint16>() : 0;
    trailer += (flags & Phonetic) != 0 ? take<quint32>() : 0;
    QString text;
    while (length > 0) {
        // Each Continue record says anew how wide the characters are.
        if (m_data.empty())
            flags = take<quint8>();
        if ((flags & Wide) != 0) {
            text += QChar(take<quint16>());
            --length;
        } else {
            const std::string_view bytes = takeBytes(std::min(length, left()));
            text += QLatin1String(bytes.data(), qsizetype(bytes.size()));
            length -= bytes.size();
        }
    }
    skip(trailer);
    return text.toStdString();
}

} // namespace plateau
