#pragma once

#include "core/base/Progress.h"
#include "core/io/stream/StreamReader.h"
#include "core/labels/Event.h"
#include "core/project/file/Database.h"
#include "core/project/stream/StreamRecord.h"
#include "core/stream/StreamOptions.h"

#include <map>

// How a stream project maps to the tables of its file. The caller of a write holds the transaction.

namespace plateau {

/// What never changes after a stream project is made.
struct StreamSetup
{
    QString source;
    StreamLayout layout;
    bool follows = false; ///< The file is still growing.
    std::vector<std::string> classes;
    StreamOptions options;
};

/// How far the source has been read.
struct StreamCursor
{
    ItemId rows = 0;
    StreamPosition lastRow; ///< Where the last of them starts.
    std::size_t lastBadLine = 0;
    bool ended = false;
};

/// All that is needed to go on from one item.
struct StreamState
{
    std::string learner;
    std::vector<StreamCurvePoint> curve;
};

/// The key of the present state. The state just before an answer is kept under its item.
inline constexpr ItemId presentState = -1;

void writeStreamSetup(Database& database, const QString& project, const StreamSetup& setup);
/// @throws Error if it is no stream project.
[[nodiscard]] StreamSetup readStreamSetup(const Database& database);

void writeStreamCursor(Database& database, const StreamCursor& cursor);
[[nodiscard]] StreamCursor readStreamCursor(const Database& database);

/// Also forgets the oldest states, once there are too many.
void writeStreamState(Database& database, ItemId key, const StreamState& state);
[[nodiscard]] StreamState readStreamState(const Database& database, ItemId key);
/// The earliest item whose answer can be undone; INT32_MAX if there is none.
[[nodiscard]] ItemId readOldestState(const Database& database);

void writeStreamRows(Database& database, std::span<const StreamItem> items);
void writeDecisions(Database& database, std::span<const StreamItem> items);
/// Forgets the decisions and states from `item` on. The rows stay.
void eraseDecisions(Database& database, ItemId item);
[[nodiscard]] std::vector<std::string> readStreamRow(const Database& database, ItemId item,
                                                     std::size_t columnCount);
/// The stored rows from `first` on, at most `count`, with their decisions if they have any.
[[nodiscard]] std::vector<StreamItem> readStreamItems(const Database& database, const StreamSetup& setup,
                                                      ItemId first, std::size_t count);

void writeBadLines(Database& database, std::span<const Warning> lines);
void readBadLines(const Database& database, StreamRecord& record);

[[nodiscard]] std::vector<Event> readStreamEvents(const Database& database, std::size_t classCount);

/// The labels that were given to items after they had passed. Each is a Confirm event.
class StreamCorrections
{
public:
    void note(const Event& event, std::int64_t position);
    /// Unless the item has been answered since.
    void applyTo(StreamItem& item) const;
    [[nodiscard]] std::size_t size() const { return m_labels.size(); }

private:
    std::map<ItemId, std::pair<ClassId, std::int64_t>> m_labels;
};

/// Hands each stored item to `visit`, in order and with its correction.
void visitStreamItems(const Database& database, const StreamSetup& setup, std::span<const Event> events,
                      const std::function<void(const StreamItem&)>& visit, const Progress& progress);

} // namespace plateau
