#include "core/io/files/Unpacked.h"

#include "core/io/files/FileBytes.h"

#include <QCryptographicHash>
#include <QDirIterator>

namespace plateau {
namespace {

/// QFile::copy would flush each file, and the standard library's copy fails on Windows' long paths.
bool copyFolder(const QDir& from, const QDir& to)
{
    for (QDirIterator files(from.path(), QDir::Files | QDir::Hidden, QDirIterator::Subdirectories);
         files.hasNext();) {
        QFile source(files.next());
        QFile copy(to.filePath(from.relativeFilePath(source.fileName())));
        if (!to.mkpath(QFileInfo(copy).absolutePath()) || !source.open(QIODevice::ReadOnly) ||
            !copy.open(QIODevice::WriteOnly) || copy.write(source.readAll()) != source.size() ||
            !copy.flush())
            return false;
    }
    return true;
}

} // namespace

Unpacked::Unpacked(QString origin)
    : m_origin(std::move(origin))
    // Messages about the folder then name the file that the user chose.
    , m_folder(m_temporary.filePath(QFileInfo(m_origin).fileName()))
{
    if (!m_temporary.isValid() || !QDir().mkdir(m_folder))
        throw Error(
            "{} cannot be unpacked, as the temporary folder cannot be written to. Unpack it yourself.",
            shownName(m_origin));
}

std::unique_ptr<QFile> Unpacked::create(const QString& name)
{
    auto file = std::make_unique<QFile>(m_folder + '/' + name);
    QDir().mkpath(QFileInfo(*file).path());
    if (!file->open(QIODevice::WriteOnly | QIODevice::NewOnly | QIODevice::Unbuffered))
        throw Error("{} cannot be unpacked from {}: {}. Unpack it yourself.", name.toStdString(),
                    shownName(m_origin), file->errorString().toStdString());
    return file;
}

void Unpacked::write(QFile& file, std::string_view bytes) const
{
    if (file.write(bytes.data(), qint64(bytes.size())) != qint64(bytes.size()))
        throw Error("{} cannot be unpacked: {}. Make room in the temporary folder, or unpack it yourself.",
                    shownName(m_origin), file.errorString().toStdString());
}

void Unpacked::setPictureFolder(const QString& path)
{
    m_pictureFolder = QDir(m_folder).relativeFilePath(path);
}

void Unpacked::keepBeside(const QString& project)
{
    QFile origin(m_origin);
    QCryptographicHash hash(QCryptographicHash::Sha1);
    if (!origin.open(QIODevice::ReadOnly) || !hash.addData(&origin))
        throw Error("Cannot read {}: {}.", shownName(m_origin), origin.errorString().toStdString());
    const QFileInfo file(project);
    const QString home = file.absoluteDir().filePath(file.completeBaseName() + "-pictures");
    const QString kept = home + '/' + hash.result().toHex().left(12);
    if (!QFileInfo::exists(kept)) {
        QDir().mkdir(home);
        const QTemporaryDir draft(home + "/.plateau-XXXXXX");
        if (!draft.isValid() || !copyFolder(m_folder, draft.path()) || !QDir().rename(draft.path(), kept))
            throw Error("The pictures of {} cannot be copied to {}. Make room, or choose another place.",
                        shownName(m_origin), home.toStdString());
    }
    m_folder = kept;
}

} // namespace plateau
