#pragma once

#include "core/project/stream/StreamStore.h"

namespace plateau {

/// A stream project's rows in order: from the project as far as it has them, which matters after an undo, and
/// then from the source. What it reads stays in memory until it is written.
class StreamFeed
{
public:
    /// `setup` must outlive this. The source is not opened until a row is needed from it.
    StreamFeed(const Database& database, const StreamSetup& setup);

    /// Fills in the cells of `item.id`, which is a stored row or the one after the last that was read.
    /// @throws Error if the source cannot be read, or no longer holds the rows that were read from it.
    StreamReader::Result fetch(const Database& database, StreamItem& item, StreamRecord& record);

    [[nodiscard]] bool endsAt(ItemId item) const { return m_cursor.ended && item == m_cursor.rows; }
    /// Roughly what waits to be written, in bytes.
    [[nodiscard]] std::size_t backlog() const { return m_backlog; }
    void write(Database& database) const;
    /// Call once write() is committed.
    void written();

private:
    void open(const Database& database);
    [[nodiscard]] std::unique_ptr<StreamReader> readerAfter(const Database& database, ItemId item,
                                                            StreamPosition position) const;

    const StreamSetup& m_setup;
    StreamCursor m_cursor;
    std::unique_ptr<StreamReader> m_reader;
    std::vector<StreamItem> m_rows;
    std::vector<Warning> m_badLines;
    std::size_t m_backlog = 0;
};

} // namespace plateau
