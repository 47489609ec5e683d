#include "core/io/stream/StreamReader.h"

#include "core/io/stream/StreamGuess.h"
#include "core/io/stream/StreamRows.h"

#include <QFileInfo>

namespace plateau {

struct StreamReader::State
{
    State(const QString& path, std::uint64_t offset, bool growing)
        : buffer(path, offset)
        , isGrowing(growing && !buffer.isPipe())
    {
    }

    StreamBuffer buffer;
    bool isGrowing;
    bool hasEnded = false;
    StreamLayout layout;
    StreamRows rows{layout};
    std::size_t line = 0;
    std::size_t nextLine = 1;
};

bool StreamReader::suits(const QString& path)
{
    const QFileInfo file(path);
    return path == "-" || (file.exists() && !file.isFile() && !file.isDir()) ||
           QStringList{"csv", "tsv", "jsonl", "ndjson"}.contains(file.suffix().toLower());
}

StreamReader::StreamReader(const QString& path, const ReadOptions& options, bool isGrowing)
    : m_state(std::make_unique<State>(path, 0, isGrowing))
{
    m_state->layout = guessStreamLayout(m_state->buffer, path, options, m_state->isGrowing);
    m_state->nextLine = m_state->layout.start.line;
}

StreamReader::StreamReader(const QString& path, StreamLayout layout, StreamPosition position, bool isGrowing)
    : m_state(std::make_unique<State>(path, position.offset, isGrowing))
{
    m_state->layout = std::move(layout);
    m_state->nextLine = position.line;
}

StreamReader::~StreamReader() = default;

const StreamLayout& StreamReader::layout() const
{
    return m_state->layout;
}

StreamReader::Result StreamReader::next()
{
    State& state = *m_state;
    for (;;) {
        const StreamRows::Cut cut = state.rows.cut(state.buffer.text(), state.hasEnded);
        if (cut.kind != StreamRows::Kind::Partial) {
            state.buffer.consume(cut.bytes);
            state.line = state.nextLine;
            state.nextLine += cut.lines;
            if (cut.kind == StreamRows::Kind::Header)
                return Result::Header;
            if (cut.kind != StreamRows::Kind::Empty)
                return cut.kind == StreamRows::Kind::Row ? Result::Row : Result::Bad;
        } else if (state.hasEnded) {
            return Result::End;
        } else if (state.buffer.text().size() > rowLimit) {
            throw Error("{}, line {}: The row is longer than {} MiB. Check the file's line ends.",
                        state.buffer.name(), state.nextLine, rowLimit >> 20);
        } else if (!state.buffer.fetch()) {
            if (state.isGrowing)
                return Result::Waiting;
            state.hasEnded = true;
        }
    }
}

std::span<const std::string_view> StreamReader::cells() const
{
    return m_state->rows.cells;
}

std::size_t StreamReader::line() const
{
    return m_state->line;
}

const std::string& StreamReader::problem() const
{
    return m_state->rows.problem;
}

StreamPosition StreamReader::position() const
{
    return {m_state->buffer.offset(), m_state->nextLine};
}

void StreamReader::beforeReading(std::function<void()> action)
{
    m_state->buffer.beforeFetch = std::move(action);
}

} // namespace plateau
