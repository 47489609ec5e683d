#pragma once

#include "core/base/Progress.h"
#include "core/task/TaskTraits.h"

#include <QObject>
#include <QTimer>

#include <memory>
#include <optional>

class QTemporaryDir;

namespace plateau {

class Workspace;
struct Source;

/// "Watch it label itself": answers a temporary project's questions from the labels of its file, one at a
/// time, as a person would. It pauses when the stop is advised, and ends when another project is opened.
class Autoplay final : public QObject
{
    Q_OBJECT

public:
    struct Script
    {
        std::shared_ptr<QTemporaryDir> folder;
        QString projectPath;
        RowTargets answers; ///< By item.
    };

    /// Makes the temporary project. May run on any thread.
    /// @throws Error unless every item has a label; Cancelled.
    [[nodiscard]] static Script prepare(const Source& source, const Progress& progress);

    Autoplay(Workspace& workspace, QObject* parent);

    /// Opens the script's project and plays it. @throws Error.
    void start(Script script);

    [[nodiscard]] bool active() const { return m_script.has_value(); }
    [[nodiscard]] bool paused() const { return !m_timer.isActive(); }
    void setPaused(bool paused);
    /// Labels a second, at most: it also waits for each round.
    [[nodiscard]] int rate() const { return m_rate; }
    void setRate(int rate);

    /// The label that the current item is about to get.
    [[nodiscard]] std::optional<Label> answer() const;

signals:
    void changed();
    void leaveRequested();

private:
    void step();

    Workspace& m_workspace;
    std::optional<Script> m_script;
    QTimer m_timer;
    int m_rate = 15;
    bool m_passedStop = false;
};

} // namespace plateau
