#include "core/io/stream/StreamReader.h"

#include "core/io/stream/StreamGuess.h"

#include <QFileInfo>

namespace plateau {

bool StreamReader::suits(const QString& path)
{
    const QFileInfo file(path);
    return path == "-" || (file.exists() && !file.isFile() && !file.isDir()) ||
           QStringList{"csv", "tsv", "jsonl", "ndjson"}.contains(file.suffix().toLower());
}

StreamReader::StreamReader(const QString& path, const ReadOptions& options, bool isGrowing)
    : m_buffer(path, 0)
    , m_isGrowing(isGrowing && !m_buffer.isPipe())
    , m_layout(guessStreamLayout(m_buffer, path, options, m_isGrowing))
    , m_nextLine(m_layout.start.line)
{
}

StreamReader::StreamReader(const QString& path, StreamLayout layout, StreamPosition position, bool isGrowing)
    : m_buffer(path, position.offset)
    , m_isGrowing(isGrowing && !m_buffer.isPipe())
    , m_layout(std::move(layout))
    , m_nextLine(position.line)
{
}

StreamReader::Result StreamReader::next()
{
    for (;;) {
        const StreamRows::Cut cut = m_rows.cut(m_buffer.text(), m_hasEnded);
        if (cut.kind != StreamRows::Kind::Partial) {
            m_buffer.consume(cut.bytes);
            m_line = m_nextLine;
            m_nextLine += cut.lines;
            if (cut.kind == StreamRows::Kind::Header)
                return Result::Header;
            if (cut.kind != StreamRows::Kind::Empty)
                return cut.kind == StreamRows::Kind::Row ? Result::Row : Result::Bad;
        } else if (m_hasEnded) {
            return Result::End;
        } else if (m_buffer.text().size() > rowLimit) {
            throw Error("{}, line {}: The row is longer than {} MiB. Check the file's line ends.",
                        m_buffer.name(), m_nextLine, rowLimit >> 20);
        } else if (!m_buffer.fetch()) {
            if (m_isGrowing)
                return Result::Waiting;
            m_hasEnded = true;
        }
    }
}

} // namespace plateau
