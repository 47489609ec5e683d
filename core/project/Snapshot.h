#pragma once

#include "core/criteria/RoundSummary.h"
#include "core/labels/LabelLog.h"
#include "core/loop/Question.h"
#include "core/loop/Settings.h"
#include "core/models/WarmStart.h"

#include <QString>

#include <vector>

namespace plateau {

/// Watch reads a project that may be open elsewhere. It never writes, and never makes the writer wait.
enum class Opening { Edit, Watch };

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
    bool isWatched = false;        ///< The file is another program's, so it is read without locks.
};

} // namespace plateau
