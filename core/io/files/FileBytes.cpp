#include "core/io/files/FileBytes.h"

#include "core/io/Limits.h"

#include <QDir>
#include <QFileInfo>
#include <QScopeGuard>

#include <zlib.h>

#ifdef Q_OS_LINUX
#include <sys/mman.h>
#endif

#include <algorithm>
#include <functional>

namespace plateau {
namespace {

bool isGzip(std::string_view bytes)
{
    return bytes.starts_with("\x1f\x8b");
}

void openToRead(QFile& file)
{
    const QFileInfo info(file);
    const std::string path = QDir::toNativeSeparators(file.fileName()).toStdString();
    if (!info.exists())
        throw Error("{} does not exist. Check its name and folder.", path);
    if (!info.isFile())
        throw Error("{} is not an ordinary file. Choose a data file.", path);
    if (!file.open(QIODevice::ReadOnly))
        throw Error("Cannot open {}: {}.", path, file.errorString().toStdString());
}

/// Hands `take` each inflated piece and the count of bytes consumed, until it returns false.
/// @return whether the data was sound and complete.
bool inflatePieces(std::string_view packed, const std::function<bool(std::string_view, std::size_t)>& take)
{
    z_stream stream{};
    if (inflateInit2(&stream, MAX_WBITS + 16) != Z_OK)
        return false;
    const auto end = qScopeGuard([&] { inflateEnd(&stream); });
    std::string piece(limits::mebibyte / 4, '\0');
    for (std::size_t done = 0;;) {
        const auto offered = uInt(std::min(packed.size() - done, limits::mebibyte));
        stream.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(packed.data() + done));
        stream.avail_in = offered;
        stream.next_out = reinterpret_cast<Bytef*>(piece.data());
        stream.avail_out = uInt(piece.size());
        const int status = inflate(&stream, Z_NO_FLUSH);
        done += offered - stream.avail_in;
        if ((status != Z_OK && status != Z_STREAM_END) ||
            !take({piece.data(), piece.size() - stream.avail_out}, done))
            return false;
        if (status == Z_STREAM_END) {
            // Files joined with cat are one gzip file; tapes pad with zeros.
            if (!isGzip(packed.substr(done)))
                return packed.find_first_not_of('\0', done) == std::string_view::npos;
            inflateReset(&stream);
        }
    }
}

QByteArray inflateWhole(std::string_view packed, const QString& path, const Progress& progress)
{
    // Measuring first refuses a bomb without the memory, and lets the content be allocated once.
    const std::size_t limit = limits::inflated(packed.size());
    std::size_t size = 0;
    const bool isSound = inflatePieces(packed, [&](std::string_view piece, std::size_t done) {
        progress.step("Unpacking", done, 2 * packed.size());
        size += piece.size();
        return size <= limit;
    });
    if (size > limit)
        throw Error("{} unpacks to more than {} MiB, the limit for its size. Unpack it first.",
                    shownName(path), limit / limits::mebibyte);
    if (!isSound)
        throw Error("{} is a damaged or incomplete gzip file. Copy or download it again.", shownName(path));

    QByteArray content;
    content.reserve(qsizetype(size));
    inflatePieces(packed, [&](std::string_view piece, std::size_t done) {
        progress.step("Unpacking", packed.size() + done, 2 * packed.size());
        content.append(piece.data(), qsizetype(piece.size()));
        return true;
    });
    return content;
}

std::string_view viewOfBytes(const QByteArray& bytes)
{
    return {bytes.constData(), std::size_t(bytes.size())};
}

} // namespace

std::string shownName(const QString& path)
{
    return QFileInfo(QDir::cleanPath(path)).fileName().toStdString();
}

FileBytes::FileBytes(const QString& path, const Progress& progress)
    : m_file(path)
{
    openToRead(m_file);
    const qint64 size = m_file.size();
    if (const uchar* mapped = size > qint64(limits::mebibyte) ? m_file.map(0, size) : nullptr) {
        m_view = {reinterpret_cast<const char*>(mapped), std::size_t(size)};
        m_isMapped = true;
    } else {
        m_owned = m_file.readAll();
        if (m_file.error() != QFile::NoError)
            throw Error("Cannot read {}: {}.", shownName(path), m_file.errorString().toStdString());
        m_view = viewOfBytes(m_owned);
    }
    if (isGzip(m_view)) {
        m_owned = inflateWhole(m_view, path, progress);
        m_view = viewOfBytes(m_owned);
        m_isMapped = false;
        m_file.close();
    }
}

std::string FileBytes::start(const QString& path, std::size_t count)
{
    QFile file(path);
    openToRead(file);
    const QByteArray bytes = file.read(qint64(count) + 1024);
    if (!isGzip(viewOfBytes(bytes)))
        return std::string(viewOfBytes(bytes).substr(0, count));
    std::string content;
    inflatePieces(viewOfBytes(bytes), [&](std::string_view piece, std::size_t) {
        content += piece.substr(0, count - content.size());
        return content.size() < count;
    });
    return content;
}

void FileBytes::release([[maybe_unused]] std::size_t count) const
{
#ifdef Q_OS_LINUX
    if (m_isMapped)
        madvise(const_cast<char*>(m_view.data()), std::min(count, m_view.size()), MADV_DONTNEED);
#endif
}

} // namespace plateau
