#pragma once

#include <QObject>

#include <functional>

namespace plateau {

class Job;
class MainWindow;
struct ImportChoice;

/// Every way to a project: a project file, a data file, a sample or a replay. What was open stays open
/// until the new one is ready; failures and warnings are shown in the window.
class Opener final : public QObject
{
    Q_OBJECT

public:
    explicit Opener(MainWindow& window);

    /// Opens a project, or imports anything else.
    void open(const QString& path);
    void openProject(const QString& path);
    void importData(const QString& path);
    /// Starts labeling a sample, or goes on where the user left it.
    void labelSample(const QString& name);
    void watchSample(const QString& name);
    void watchFile(const QString& path);

    void askForData();
    void askForFolder();
    void askForStream();
    void askForProject();
    void askForReplay();

    /// Opens a window that follows a project while someone else labels it.
    void askToWatchLive();

    /// Reads the open project's pictures from `folder`, to which they have moved.
    void relink(const QString& folder);
    void askToRelink();

    /// Lists the backups of the project at `path`, and opens a copy of the chosen one.
    void restore(const QString& path);
    void askToRescue();
    void rescue(const QString& path);
    /// The same for the open project; with none, it asks which.
    void askToRestore();

    /// Asks for a file, or for a folder if there are no `filters`, starting where the last one was.
    void ask(const QString& title, const QStringList& filters,
             const std::function<void(const QString&)>& use);

signals:
    void recentProjectsChanged();

private:
    void ask(const QString& title, const QStringList& filters, void (Opener::*use)(const QString&));
    void create(const ImportChoice& choice);
    void watch(std::function<QString()> locate);
    void leaveReplay();
    /// For a sample or a replay of texts, which no import dialog has led to.
    void recommendEncoder();
    void follow(Job* job, const QString& title);

    MainWindow& m_window;
    QString m_beforeReplay; ///< The project to go back to.
    bool m_busy = false;
};

} // namespace plateau
