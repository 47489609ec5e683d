#pragma once

#include "core/io/Source.h"
#include "core/project/Snapshot.h"
#include "core/project/file/StoreVectors.h"

#include <memory>

namespace plateau {

struct LoopFeatures;

/// More data for a project, ready for Project::addData(). It cannot be copied: hold it in a shared_ptr.
struct Addition
{
    std::size_t items = 0;      ///< The rows that are new, which become items after the last.
    std::size_t known = 0;      ///< The other rows, which the project has already.
    std::size_t duplicates = 0; ///< New rows that repeat an earlier item, and so share its label.
    std::size_t labeled = 0;    ///< New rows that bring a label.
    std::size_t reserved = 0;   ///< New rows that join the check reserve.
    /// The labels that known rows bring for their items.
    std::vector<Event> updates;
    std::vector<ItemGuess> guesses; ///< Those that are new to the project, for old items and new ones.
    std::vector<std::string> newClasses;
    std::vector<std::string> warnings;
    std::shared_ptr<const LoopFeatures> features; ///< Of all the items; null if none is new.

    Revision revision = 0; ///< Of the snapshot.
    Table rows;
    std::shared_ptr<const Items> facts;
    std::vector<Event> events;
    std::optional<VectorBatch> vectors; ///< Of the rows, if the project learns from an encoder.
    QString sourcePath;
};

/// The slow part of adding `source` to a project; it writes nothing and may run on any thread. Columns are
/// matched by name. Pictures stay where they are. If needsEmbeddings(), the source must have them too.
/// A row that the project has already only brings its guess and its label, which never replaces an
/// annotator's answer. A file of nothing but ids and guesses is taken too.
/// @param keepLabels false: the file's labels are left out.
/// @throws Error if the data does not fit the project; Cancelled.
[[nodiscard]] Addition prepareAddition(const Snapshot& snapshot, const Source& source, bool keepLabels = true,
                                       const Progress& progress = {});

} // namespace plateau
