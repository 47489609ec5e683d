#include "core/io/files/ZipPackage.h"

#include "core/io/files/FileBytes.h"
#include "core/io/system/System.h"

#include <QDir>

#include <zip.h>

namespace plateau {
namespace {

/// Fails rather than give more than the size that the archive states, which is what the limit was held to.
class ZipEntryDevice : public QIODevice
{
public:
    ZipEntryDevice(zip_file_t* file, qint64 size)
        : m_file(file, zip_fclose)
        , m_size(size)
        , m_left(size)
    {
        QIODevice::open(ReadOnly | Unbuffered);
    }

    [[nodiscard]] bool isSequential() const override { return true; }
    [[nodiscard]] qint64 size() const override { return m_size; }

protected:
    qint64 readData(char* data, qint64 size) override
    {
        const qint64 count = m_left >= 0 ? zip_fread(m_file.get(), data, zip_uint64_t(size)) : -1;
        m_left = count < 0 ? -1 : m_left - count;
        return m_left >= 0 ? count : -1;
    }
    qint64 writeData(const char*, qint64) override { return -1; }

private:
    std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> m_file;
    qint64 m_size;
    qint64 m_left;
};

} // namespace

ZipPackage::ZipPackage(const QString& path, Progress progress)
    : m_budget(path)
    , m_progress(std::move(progress))
    , m_zip(zip_open(systemPath(path).constData(), ZIP_RDONLY, nullptr), zip_discard)
{
    if (m_zip)
        return;
    const std::string start = FileBytes::start(path, 128);
    if (start.starts_with("\xd0\xcf\x11\xe0"))
        throw Error(
            "{} is password-protected, or of an older format than its name says. Save it again without "
            "a password.",
            shownName(path));
    if (start.starts_with("PK") && path.endsWith(".gz"))
        throw Error("{} is a workbook inside a gzip file. Unpack it first.", shownName(path));
    refuseDamaged(path, "it is cut short, or is not what its name says");
}

bool ZipPackage::holds(const QString& path, const char* part)
{
    const std::unique_ptr<zip, void (*)(zip*)> package(
        zip_open(systemPath(path).constData(), ZIP_RDONLY, nullptr), zip_discard);
    return package && zip_name_locate(package.get(), part, ZIP_FL_NOCASE) >= 0;
}

bool ZipPackage::has(const QString& part) const
{
    return zip_name_locate(m_zip.get(), part.toUtf8().constData(), ZIP_FL_NOCASE) >= 0;
}

XmlWalk ZipPackage::open(const QString& part)
{
    const QString& path = m_budget.path();
    zip_stat_t stated;
    if (zip_stat(m_zip.get(), part.toUtf8().constData(), ZIP_FL_NOCASE, &stated) != 0)
        refuseDamaged(path, "a part of it is missing");
    if (stated.encryption_method != ZIP_EM_NONE)
        throw Error("{} is password-protected. Save it without a password.", shownName(path));
    m_budget.spend(stated.size);
    zip_file_t* file = zip_fopen_index(m_zip.get(), stated.index, 0);
    if (file == nullptr)
        refuseDamaged(path, "a part of it cannot be unpacked");
    return {path, std::make_unique<ZipEntryDevice>(file, qint64(stated.size)), m_progress};
}

std::map<QString, ZipPackage::Link> ZipPackage::links(const QString& part)
{
    const QString folder = part.left(part.lastIndexOf('/') + 1);
    const QString list = folder + "_rels/" + part.mid(folder.size()) + ".rels";
    std::map<QString, Link> found;
    if (!has(list))
        return found;
    for (XmlWalk xml = open(list); xml.next();) {
        const QString target = xml.attribute(u"Target");
        if (xml.is(u"Relationship"))
            found[xml.attribute(u"Id")] = {
                xml.attribute(u"Type").section('/', -1),
                QDir::cleanPath(target.startsWith('/') ? target.mid(1) : folder + target)};
    }
    return found;
}

QString ZipPackage::mainPart(const QString& usual)
{
    for (const auto& [id, link] : links({})) {
        if (link.kind == "officeDocument")
            return link.part;
    }
    return usual;
}

} // namespace plateau
