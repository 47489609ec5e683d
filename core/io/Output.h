#pragma once

#include "core/data/Progress.h"
#include "core/data/Table.h"

#include <QString>

#include <string>
#include <vector>

namespace plateau {

/// What an export writes: original columns, one column with Role::Label, and any added columns.
struct Output
{
    Table table;
    std::vector<std::string> classes;
};

struct WriteOptions
{
    std::string format;           ///< A name in the format table; empty to go by the file's extension.
    bool spreadsheetSafe = false; ///< Keep a spreadsheet from running text that looks like a formula.
};

/// Replaces `path` atomically: after any failure, an earlier file of that name is as it was.
/// @return warnings for the user.
/// @throws Error, Cancelled.
std::vector<std::string> writeOutput(const QString& path, const Output& output, const WriteOptions& options = {},
                                     const Progress& progress = {});

} // namespace plateau
