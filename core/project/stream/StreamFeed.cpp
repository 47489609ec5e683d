#include "core/project/stream/StreamFeed.h"

#include "core/base/Error.h"

#include <QFileInfo>

#include <algorithm>

namespace plateau {

StreamFeed::StreamFeed(const Database& database, const StreamSetup& setup)
    : m_setup(setup)
    , m_cursor(readStreamCursor(database))
{
}

/// A reader that has just read `item` again, and found it unchanged.
std::unique_ptr<StreamReader> StreamFeed::readerAfter(const Database& database, ItemId item,
                                                      StreamPosition position) const
{
    const std::vector<std::string> cells = !m_rows.empty() && item >= m_rows.front().id
                                               ? m_rows[item - m_rows.front().id].cells
                                               : readStreamRow(database, item, m_setup.layout.columns.size());
    auto reader = std::make_unique<StreamReader>(m_setup.source, m_setup.layout, position, m_setup.follows);
    StreamReader::Result result = reader->next();
    const auto isItem = [&] {
        return result == StreamReader::Result::Row && std::ranges::equal(reader->cells(), cells);
    };
    while (!isItem() && result != StreamReader::Result::Waiting && result != StreamReader::Result::End &&
           reader->line() <= m_cursor.lastBadLine)
        result = reader->next();
    if (!isItem())
        throw Error("{} was replaced or cut short: item {} is no longer in its place. Put the file back, or "
                    "export this project and start a new stream.",
                    m_setup.source.toStdString(), item + 1);
    return reader;
}

void StreamFeed::open(const Database& database)
{
    // Opening a pipe would block.
    if (!QFileInfo(m_setup.source).isFile())
        throw Error("The stream's file, {}, is not there. Put it back and try again.",
                    m_setup.source.toStdString());
    if (m_cursor.rows == 0) {
        m_reader = std::make_unique<StreamReader>(m_setup.source, m_setup.layout, m_setup.layout.start,
                                                  m_setup.follows);
        return;
    }
    static_cast<void>(readerAfter(database, 0, m_setup.layout.start));
    m_reader = readerAfter(database, m_cursor.rows - 1, m_cursor.lastRow);
}

StreamReader::Result StreamFeed::fetch(const Database& database, StreamItem& item, StreamRecord& record)
{
    using Result = StreamReader::Result;
    if (item.id < m_cursor.rows) {
        item.cells = readStreamRow(database, item.id, m_setup.layout.columns.size());
        return Result::Row;
    }
    if (m_cursor.ended)
        return Result::End;
    if (m_cursor.rows == INT32_MAX)
        throw Error("A project holds at most {} items. Start a new stream.", INT32_MAX);
    if (!m_reader)
        open(database);

    // A reader that throws is dropped, so that the next try checks the file afresh.
    std::unique_ptr<StreamReader> reader = std::move(m_reader);
    const StreamPosition start = reader->position();
    const Result result = reader->next();
    if (result == Result::Bad && reader->line() > m_cursor.lastBadLine)
        throw Error("{}, line {}: {} The stream goes on once the line is mended.",
                    m_setup.source.toStdString(), reader->line(), reader->problem());
    m_reader = std::move(reader);

    if (result == Result::Row) {
        item.cells.assign(m_reader->cells().begin(), m_reader->cells().end());
        m_rows.push_back(item);
        m_cursor.lastRow = start;
        ++m_cursor.rows;
        m_backlog += m_reader->position().offset - start.offset + 64;
        if (!m_reader->problem().empty())
            record.notice = m_reader->problem();
    } else if (result == Result::Header && m_reader->line() > m_cursor.lastBadLine) {
        m_cursor.lastBadLine = m_reader->line();
        record.lastBadLine = fmt::format("Line {}: {}", m_reader->line(), m_reader->problem());
        ++record.badLines;
        m_badLines.push_back({m_reader->line(), record.lastBadLine});
        m_backlog += record.lastBadLine.size();
    } else if (result == Result::End) {
        m_cursor.ended = true;
        ++m_backlog;
    }
    return result;
}

void StreamFeed::write(Database& database) const
{
    writeStreamRows(database, m_rows);
    writeBadLines(database, m_badLines);
    writeStreamCursor(database, m_cursor);
}

void StreamFeed::written()
{
    m_rows.clear();
    m_badLines.clear();
    m_backlog = 0;
}

} // namespace plateau
