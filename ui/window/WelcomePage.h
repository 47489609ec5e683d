#pragma once

#include <QWidget>

class QLabel;
class QListWidget;

namespace plateau {

/// What the window shows with no project open. It only says what was chosen; drops are the window's job.
class WelcomePage : public QWidget
{
    Q_OBJECT

public:
    explicit WelcomePage(QWidget* parent = nullptr);

    /// Project paths, the latest first.
    void setRecentProjects(const QStringList& paths);

signals:
    void openDataRequested();
    void openFolderRequested();
    void streamRequested();
    void openProjectRequested();
    void labRequested();
    void recentProjectRequested(const QString& path);
    /// `name` is a Sample::name.
    void labelSampleRequested(const QString& name);
    void watchSampleRequested(const QString& name);

private:
    QWidget* makeDropZone();
    QLayout* makeSamples();
    QWidget* makeRecent();

    QListWidget* m_recent = nullptr;
    QLabel* m_noRecent = nullptr;
};

} // namespace plateau
