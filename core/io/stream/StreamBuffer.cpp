#include "core/io/stream/StreamBuffer.h"

#include "core/io/files/FileBytes.h"
#include "core/io/system/System.h"

#include <cerrno>
#include <cstring>

namespace plateau {

StreamBuffer::StreamBuffer(const QString& path, std::uint64_t offset)
    : m_name(path == "-" ? "Standard input" : shownName(path))
    , m_fetched(offset)
{
    const auto mode = QIODevice::ReadOnly | QIODevice::Unbuffered;
    if (path != "-")
        m_file.setFileName(path);
    if (!(path == "-" ? m_file.open(0, mode) : m_file.open(mode)))
        throw Error("{} cannot be read: {}. Check the path and its permissions.", m_name,
                    m_file.errorString().toStdString());
    if (offset == 0)
        return;
    // A file that was read to its end may lack the last line end, and may have been given it since.
    const QByteArray around = m_file.seek(qint64(offset) - 1) ? m_file.read(2) : QByteArray();
    const bool isBetweenLines = around.size() == 1 || around.contains('\n') || around.contains('\r') ||
                                (offset == 3 && around.startsWith('\xbf'));
    if (!isBetweenLines || !m_file.seek(qint64(offset)))
        throw Error("{} has changed before the place where the stream stopped. Put the earlier file back, or "
                    "start a new stream.",
                    m_name);
}

bool StreamBuffer::fetch()
{
    constexpr std::size_t chunk = std::size_t(1) << 18;
    if (beforeFetch)
        beforeFetch();
    if (m_begin > 0)
        std::memmove(m_bytes.data(), m_bytes.data() + m_begin, m_end - m_begin);
    m_end -= m_begin;
    m_begin = 0;
    if (m_bytes.size() < m_end + chunk)
        m_bytes.resize(m_end + 2 * chunk);

    for (;;) {
        const auto count = readArrived(m_file, m_bytes.data() + m_end, chunk);
        if (count > 0) {
            m_end += std::size_t(count);
            m_fetched += std::uint64_t(count);
            return true;
        }
        if (count == 0) {
            checkSameFile();
            return false;
        }
        if (errno != EINTR)
            throw Error("{} cannot be read: {}. Check that it is still there.", m_name, std::strerror(errno));
    }
}

bool StreamBuffer::isReady() const
{
    return waitForArrival(m_file);
}

void StreamBuffer::checkSameFile() const
{
    if (isPipe() || m_file.fileName().isEmpty())
        return;
    if (std::uint64_t(m_file.size()) < m_fetched || wasReplaced(m_file))
        throw Error("{} was shortened or replaced while it was read. Only add to the end of a stream's file; "
                    "open it again to go on.",
                    m_name);
}

} // namespace plateau
