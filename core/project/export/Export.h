#pragma once

#include "core/io/Output.h"
#include "core/project/Learner.h"

namespace plateau {

struct ExportOptions
{
    WriteOptions write;
    bool all = false;         ///< Every item, not only the labeled ones.
    bool predictions = false; ///< Adds the columns predicted_label and confidence, and any guessed_label.
    bool annotator = false;   ///< Adds the column annotator: who gave each label.
    bool time = false;        ///< Adds the column labeled_at: when, in UTC.
    bool notes = false; ///< Adds the columns note and flagged, and the unlabeled items that have either.
    /// Adds what the goal is for: the unread items with their rank, or the model's labels for the rest.
    bool forGoal = true;
    bool byAnnotator = false;   ///< Adds a column label_NAME for each annotator: that person's own decision.
    std::string onlyClass = {}; ///< If it is not empty, only the items that have that class are written.
    bool unique = false;        ///< One row for each group of duplicates.
    std::optional<std::vector<ItemId>> onlyItems = {}; ///< These alone, whether they have a label or not.
};

struct ExportSummary
{
    std::size_t rows = 0;
    std::size_t labeled = 0;
    std::size_t predicted = 0;
    std::vector<std::string> warnings;
};

/// Writes items in import order, with their original cells and the label column filled in. May run on any
/// thread. It replaces `path` atomically, and never the project or the file that was imported.
/// @throws Error, Cancelled.
ExportSummary exportProject(const Snapshot& snapshot, Learner& learner, const QString& path,
                            const ExportOptions& options, const Progress& progress = {});

} // namespace plateau
