#include "core/io/files/XmlWalk.h"

#include "core/io/Limits.h"
#include "core/io/files/SizeBudget.h"

#include <QBuffer>

namespace plateau {
namespace {

std::unique_ptr<QIODevice> deviceOnXml(std::string_view bytes)
{
    // Programs that fill in a template often leave blank lines before the declaration.
    bytes.remove_prefix(std::min(bytes.find_first_not_of(" \t\r\n"), bytes.size()));
    auto buffer = std::make_unique<QBuffer>();
    buffer->setData(QByteArray::fromRawData(bytes.data(), qsizetype(bytes.size())));
    buffer->open(QIODevice::ReadOnly);
    return buffer;
}

} // namespace

XmlWalk::XmlWalk(QString path, std::unique_ptr<QIODevice> device, Progress progress)
    : m_path(std::move(path))
    , m_progress(std::move(progress))
    , m_device(std::move(device))
    , m_xml(m_device.get())
{
}

XmlWalk::XmlWalk(const QString& path, std::string_view bytes, const Progress& progress)
    : XmlWalk(path, deviceOnXml(bytes), progress)
{
}

QXmlStreamReader::TokenType XmlWalk::advance()
{
    const QXmlStreamReader::TokenType token = m_xml.readNext();
    if (token == QXmlStreamReader::Invalid || token == QXmlStreamReader::DTD)
        refuseDamaged(m_path, fmt::format("line {} of its XML cannot be read", m_xml.lineNumber()));
    if (token == QXmlStreamReader::StartElement && ++m_depth > limits::nesting)
        refuseDamaged(m_path, fmt::format("it is nested past the limit of {} levels", limits::nesting));
    if (token == QXmlStreamReader::EndElement && --m_depth == 0) {
        // A ZIP file's checksum is compared only when the last byte has been asked for.
        std::string rest(1 << 16, '\0');
        while (const qint64 count = m_device->read(rest.data(), qint64(rest.size()))) {
            if (count < 0)
                refuseDamaged(m_path, "its checksum is wrong");
            m_progress.check();
        }
    }
    if (++m_tokens % 65536 == 0)
        m_progress.step("Reading", std::size_t(m_xml.characterOffset()), std::size_t(m_device->size()));
    return token;
}

bool XmlWalk::next(std::size_t parent)
{
    while (m_depth >= parent && (m_depth > 0 || !m_xml.isEndElement())) {
        if (advance() == QXmlStreamReader::StartElement)
            return true;
    }
    return false;
}

QString XmlWalk::attribute(QStringView name) const
{
    const QXmlStreamAttributes attributes = m_xml.attributes();
    for (const QXmlStreamAttribute& attribute : attributes) {
        if (attribute.name() == name)
            return attribute.value().toString();
    }
    return {};
}

QString XmlWalk::text(const std::function<void(QString&)>& atElement)
{
    QString text;
    for (const std::size_t own = m_depth; m_depth >= own;) {
        const QXmlStreamReader::TokenType token = advance();
        if (token == QXmlStreamReader::Characters)
            text += m_xml.text();
        else if (token == QXmlStreamReader::StartElement && atElement)
            atElement(text);
    }
    return text;
}

} // namespace plateau
