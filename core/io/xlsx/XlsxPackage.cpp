#include "core/io/xlsx/XlsxPackage.h"

#include "core/io/Limits.h"
#include "core/io/files/FileBytes.h"
#include "core/io/xlsx/XlsxCells.h"

#include <QFileInfo>

#include <zip.h>

namespace plateau {
namespace {

/// Fails rather than give more than the size that the archive states, which is what the limit was held to.
class ZipEntryDevice : public QIODevice
{
public:
    ZipEntryDevice(zip_file_t* file, qint64 size)
        : m_file(file, zip_fclose)
        , m_left(size)
    {
        QIODevice::open(ReadOnly | Unbuffered);
    }

    [[nodiscard]] bool isSequential() const override { return true; }
    [[nodiscard]] bool isSound() const { return m_left >= 0; }

protected:
    qint64 readData(char* data, qint64 size) override
    {
        const qint64 count = isSound() ? zip_fread(m_file.get(), data, zip_uint64_t(size)) : -1;
        m_left = count < 0 ? -1 : m_left - count;
        return isSound() ? count : -1;
    }
    qint64 writeData(const char*, qint64) override { return -1; }

private:
    std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> m_file;
    qint64 m_left;
};

} // namespace

XlsxPackage::XlsxPackage(const QString& path, Progress progress)
    : m_name(shownName(path))
    , m_progress(std::move(progress))
    , m_zip(nullptr, zip_discard)
    , m_limit(limits::inflated(std::size_t(QFileInfo(path).size())))
{
    const std::string start = FileBytes::start(path, 128);
    if (start.starts_with("\xd0\xcf\x11\xe0"))
        throw Error("{} is an old (.xls) or password-protected Office file. Save it as XLSX without a "
                    "password, or as CSV.",
                    m_name);
    m_zip.reset(zip_open(QFile::encodeName(path).constData(), ZIP_RDONLY, nullptr));
    if (m_zip)
        return;
    if (start.starts_with("PK") && path.endsWith(".gz"))
        throw Error("{} is a workbook inside a gzip file. Unpack it first.", m_name);
    failDamaged("it is cut short, or is not a workbook");
}

bool XlsxPackage::has(const QString& part) const
{
    return zip_name_locate(m_zip.get(), part.toUtf8().constData(), ZIP_FL_NOCASE) >= 0;
}

void XlsxPackage::spend(std::size_t bytes)
{
    if (bytes > m_limit - m_spent)
        throw Error("{} unpacks to more than {} MiB, the limit for its size. Save the sheet as CSV.", m_name,
                    m_limit / limits::mebibyte);
    m_spent += bytes;
}

void XlsxPackage::failDamaged(std::string_view cause) const
{
    throw Error("{} is damaged: {}. Copy it again, or open it in a spreadsheet and save it as XLSX or CSV.",
                m_name, cause);
}

XlsxPart::XlsxPart(XlsxPackage& package, const QString& part)
    : m_package(package)
{
    zip_stat_t stated;
    if (zip_stat(package.m_zip.get(), part.toUtf8().constData(), ZIP_FL_NOCASE, &stated) != 0)
        package.failDamaged("a part of it is missing");
    if (stated.encryption_method != ZIP_EM_NONE)
        throw Error("{} is password-protected. Save it without a password.", package.name());
    m_size = stated.size;
    package.spend(m_size);
    zip_file_t* file = zip_fopen_index(package.m_zip.get(), stated.index, 0);
    if (file == nullptr)
        package.failDamaged("a part of it cannot be unpacked");
    m_device = std::make_unique<ZipEntryDevice>(file, qint64(m_size));
    m_xml.setDevice(m_device.get());
}

QXmlStreamReader::TokenType XlsxPart::advance()
{
    const QXmlStreamReader::TokenType token = m_xml.readNext();
    if (token == QXmlStreamReader::Invalid || token == QXmlStreamReader::DTD)
        m_package.failDamaged("its XML cannot be read");
    if (token == QXmlStreamReader::StartElement && ++m_depth > limits::nesting)
        m_package.failDamaged(fmt::format("it is nested past the limit of {} levels", limits::nesting));
    if (token == QXmlStreamReader::EndElement && --m_depth == 0) {
        // The checksum is compared only when the last byte has been asked for.
        while (!m_device->read(1 << 16).isEmpty())
            m_package.m_progress.check();
        if (!static_cast<const ZipEntryDevice&>(*m_device).isSound())
            m_package.failDamaged("its checksum is wrong");
    }
    if (++m_tokens % 65536 == 0)
        m_package.m_progress.step("Reading", std::size_t(m_xml.characterOffset()), m_size);
    return token;
}

bool XlsxPart::next(std::size_t parent)
{
    while (m_depth >= parent && (m_depth > 0 || !m_xml.isEndElement())) {
        if (advance() == QXmlStreamReader::StartElement)
            return true;
    }
    return false;
}

QString XlsxPart::attribute(QStringView name) const
{
    const QXmlStreamAttributes attributes = m_xml.attributes();
    for (const QXmlStreamAttribute& attribute : attributes) {
        if (attribute.name() == name)
            return attribute.value().toString();
    }
    return {};
}

QString XlsxPart::text()
{
    QString text;
    for (const std::size_t own = m_depth; m_depth >= own;) {
        if (advance() == QXmlStreamReader::Characters)
            text += m_xml.text();
    }
    return text;
}

std::string XlsxPart::richText()
{
    QString runs;
    for (const std::size_t own = m_depth; next(own);) {
        if (is(u"t"))
            runs += text();
        else if (is(u"rPh"))
            text();
    }
    return decodeXlsxText(runs);
}

} // namespace plateau
