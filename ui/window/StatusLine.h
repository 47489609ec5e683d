#pragma once

#include <QStatusBar>
#include <QTimer>

class QPushButton;

namespace plateau {

class QuietLine;
class Workspace;
struct Sessions;

/// The counts, what the model is doing, and whether everything is on disk.
class StatusLine final : public QStatusBar
{
    Q_OBJECT

public:
    explicit StatusLine(Sessions& sessions, QWidget* parent = nullptr);

    /// For a project that will be thrown away: the bar must not call it saved.
    void setTemporary(bool temporary);

private:
    void showCounts();
    void showStreamCounts();
    void showState();

    Sessions& m_sessions;
    const Workspace& m_workspace;
    QuietLine* m_counts;
    QuietLine* m_state;
    QPushButton* m_cancel;
    QTimer m_slowTraining;
    QTimer m_longTraining; ///< Most rounds are over before anyone could read about them.
    QString m_stage;
    QString m_undone; ///< Until the next edit.
    bool m_temporary = false;
};

} // namespace plateau
