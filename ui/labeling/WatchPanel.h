#pragma once

#include <QTimer>
#include <QWidget>

#include <memory>

class QLabel;

namespace plateau {

class AdvicePanel;
class CurvesPanel;
class Job;
class Notice;
class QuietLine;
class Watcher;

/// Follows one project that someone else is labeling: its advice, curves, counts, pace and latest labels.
class WatchPanel final : public QWidget
{
    Q_OBJECT

public:
    explicit WatchPanel(const QString& path);

private:
    struct View;

    [[nodiscard]] static View viewOf(const Watcher& watcher);
    void look();
    void present(const View& view);

    std::shared_ptr<Watcher> m_watcher;
    QString m_name;
    QLabel* m_title;
    Notice* m_notice;
    AdvicePanel* m_advice;
    CurvesPanel* m_curves;
    QuietLine* m_counts;
    std::vector<QuietLine*> m_latest;
    Job* m_job;
    QTimer m_pause;
};

} // namespace plateau
