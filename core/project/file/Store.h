#pragma once

#include "core/base/Progress.h"
#include "core/project/Snapshot.h"
#include "core/project/file/Database.h"

#include <optional>

// How a project's state maps to the tables of its file. The caller of a write holds the transaction.

namespace plateau {

/// Writes what never changes after the import: identity, paths, columns, cells and the reserve.
void writeImport(Database& database, const Snapshot& snapshot, const Table& items, const Table& test,
                 const Progress& progress);
/// Appends `rows`, which are the last of the items that `facts` describes, and records the reserve.
void writeItems(Database& database, const Items& facts, const Table& rows, const Progress& progress);
/// Makes the file ask only that share.
void writeShareFacts(Database& database, const Share& share);
/// Appends to those called `name`, which is "items" or "test".
void writeEmbeddings(Database& database, std::string_view name, const Embeddings& embeddings,
                     const Progress& progress);
/// Each takes the place of the item's earlier guess.
void writeGuesses(Database& database, std::span<const ItemGuess> guesses);
/// Those in the columns of `rows`, which are the items from `first` on, or else the rows of the test file.
void writeGuessesOf(Database& database, const Table& rows, std::optional<ItemId> first);
/// Null if there are none.
[[nodiscard]] std::shared_ptr<const Guesses> readGuesses(const Database& database, std::size_t itemCount);
/// Records where the imported files and the images are, as seen from `snapshot.path`.
void writePaths(Database& database, const Snapshot& snapshot);
void writeSettings(Database& database, const Settings& settings);
/// Writes the log's events from position `first` on.
void writeEvents(Database& database, const LabelLog& log, Revision first);
void writeShown(Database& database, std::optional<Question> question);
/// Turns the stored history `before` into `after`, which has one new round at its end.
void writeHistory(Database& database, std::span<const RoundSummary> before,
                  std::span<const RoundSummary> after);
void replaceHistory(Database& database, std::span<const RoundSummary> history);
void writeRanking(Database& database, const std::vector<Question>& ranking, const WarmStart& warmStart);

/// Reads neither cells nor features.
/// @throws Error if the tables contradict each other.
[[nodiscard]] Snapshot readSnapshot(const Database& database);
/// Brings a snapshot up to date with what another program has committed since. Rounds of its own that are
/// newer than the file's stay.
void readNews(const Database& database, Snapshot& snapshot);
/// The same for the rounds alone, with the ranking and the warm start of the last.
void readRounds(const Database& database, Snapshot& snapshot);
[[nodiscard]] bool hasSameLastRound(const Database& database, std::span<const RoundSummary> history);
/// Whether the file still has the snapshot's items, features and settings. Its log may be longer.
[[nodiscard]] bool learnsTheSameWay(const Database& database, const Snapshot& snapshot);
[[nodiscard]] std::optional<Question> readShown(const Database& database, std::size_t itemCount);
[[nodiscard]] std::string readProjectId(const Database& database);
/// The number of events in the file.
[[nodiscard]] Revision readRevision(const Database& database);

/// What identifies each of the first `revision` events across copies of the project.
[[nodiscard]] std::vector<std::uint64_t> readEventIds(const Database& database, Revision revision);

/// A read-only connection for a worker thread.
/// @throws Error if the file is no longer the snapshot's project.
[[nodiscard]] Database openReader(const Snapshot& snapshot);

/// One item's cells, packed.
[[nodiscard]] std::string readCells(const Database& database, ItemId item);
/// Hands every item's packed cells to `visit`, in order. It lets go of the file every few megabytes, so that
/// a label's commit never waits long.
void visitItems(const Database& database, const Snapshot& snapshot,
                const std::function<void(ItemId, std::string_view)>& visit, const Progress& progress);
/// The cells of up to `count` items from `first` on, or of rows of the test file.
[[nodiscard]] Table readSomeRows(const Database& database, const Snapshot& snapshot, bool ofTestFile,
                                 std::size_t first, std::size_t count);

/// 0 if the project has no embeddings.
[[nodiscard]] std::size_t readEmbeddingWidth(const Database& database);
[[nodiscard]] Embeddings readStoredEmbeddings(const Database& database, std::string_view name,
                                              std::size_t rows, const Progress& progress);
/// The cells, and any embeddings.
[[nodiscard]] Table readItems(const Database& database, const Snapshot& snapshot, const Progress& progress);
[[nodiscard]] Table readTestItems(const Database& database, const Snapshot& snapshot,
                                  const Progress& progress);

inline constexpr std::string_view eventColumns =
    "position, kind, item, target, text, reason, annotator, time, continues, origin";
/// The event in a row of those columns. @throws Error if it has no known kind or reason.
[[nodiscard]] Event eventAt(const Statement& query);

} // namespace plateau
