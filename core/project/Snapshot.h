#pragma once

#include <QString>

#include "core/data/Table.h"
#include "core/loop/LoopState.h"
#include <vector>

namespace plateau {

enum class Opening {
    Edit,  ///< As its one writer, with the project's lock.
    Read,  ///< Without the lock. It adds to the file only what saves the next reader time, such as rounds.
    Watch, ///< It never writes, and never makes the writer wait.
};

/// A project at one revision, apart from its cells and features, which stay in the file.
struct Snapshot : LoopState
{
    explicit Snapshot(LabelLog events)
        : LoopState{std::move(events)}
    {
    }

    QString path;
    std::string id;      ///< A UUID that all copies of the project share.
    QString testPath;    ///< The test file that was imported, if any.
    QString sourcePath;  ///< The file that was imported.
    QString imageFolder; ///< What image cells are relative to.
    std::vector<Column> columns;
    bool isWatched = false; ///< The file may be another program's, so it is read without locks.
};

} // namespace plateau
