#pragma once

#include "core/criteria/RoundSummary.h"
#include "core/labels/LabelLog.h"
#include "core/loop/Question.h"
#include "core/loop/Settings.h"
#include "core/models/WarmStart.h"

#include <QString>

#include <vector>

namespace plateau {

enum class Opening {
    Edit,  ///< As its one writer, with the project's lock.
    Read,  ///< Without the lock. It adds to the file only what saves the next reader time, such as rounds.
    Watch, ///< It never writes, and never makes the writer wait.
};

/// A project at one revision, apart from its cells and features, which stay in the file.
struct Snapshot
{
    QString path;
    std::string id;      ///< A UUID that all copies of the project share.
    QString testPath;    ///< The test file that was imported, if any.
    QString sourcePath;  ///< The file that was imported.
    QString imageFolder; ///< What image cells are relative to.
    std::vector<Column> columns;
    std::vector<Target> testTargets; ///< Empty unless a test file takes the reserve's place.
    Settings settings;
    LabelLog log;
    std::vector<RoundSummary> history;
    std::vector<Question> ranking; ///< Of the last round.
    WarmStart warmStart;           ///< Of the last round.
    bool isWatched = false;        ///< The file may be another program's, so it is read without locks.
};

} // namespace plateau
