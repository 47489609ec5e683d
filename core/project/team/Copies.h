#pragma once

#include "core/project/team/Team.h"

// Making the copies for a whole team at once.
namespace plateau {

struct AnnotatorCopy
{
    QString path;
    ShareOptions options;
};

/// Where to put an annotator's copy: `stem`, a hyphen and the letters and digits of the name.
[[nodiscard]] QString copyPath(const QString& stem, const QString& annotator);

/// Says which file exists already, or would be written twice; empty if none.
[[nodiscard]] QString objectionToCopies(std::span<const AnnotatorCopy> copies);

/// Writes them all, or none. @throws Error, Cancelled.
void writeCopies(const Snapshot& snapshot, std::span<const AnnotatorCopy> copies,
                 const Progress& progress = {});

} // namespace plateau
