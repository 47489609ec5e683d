#pragma once

#include "core/io/Source.h"
#include "core/loop/Settings.h"

#include <string>
#include <vector>

namespace plateau {

struct NewProject
{
    Settings settings;
    /// Declared first, in this order. Classes that are only in the data follow, sorted by name.
    std::vector<std::string> classes;
    /// False: the label column gives the class names, but every item starts unlabeled.
    bool keepLabels = true;
    /// A labeled file with the same columns, to measure accuracy on in place of check items. Not owned.
    const Source* test = nullptr;
};

/// Makes the project file. It appears whole or not at all, and never replaces another file.
/// @return warnings for the user.
/// @throws Error, Cancelled.
std::vector<std::string> createProject(const QString& path, const Source& source, const NewProject& options,
                                       const Progress& progress = {});

} // namespace plateau
