#pragma once

#include <QKeySequence>
#include <QObject>

#include <functional>

class QAction;
class QMenu;

namespace plateau {

class MainWindow;

/// Fills the window's menu bar. A new command is one call of add() in the function for its menu; its key
/// then shows in the list of shortcuts by itself.
class Menus final : public QObject
{
    Q_OBJECT

public:
    explicit Menus(MainWindow& window);

private:
    void fillFile(QMenu* menu);
    void fillRecent(QMenu* menu);
    void fillEdit(QMenu* menu);
    void fillLabel(QMenu* menu);
    void fillView(QMenu* menu);
    void fillHelp(QMenu* menu);
    void showShortcuts();

    QAction* add(QMenu* menu, const QString& text, const QKeySequence& key, std::function<void()> run);
    /// Keeps `action` enabled only while a pool is open.
    void needsProject(QAction* action);
    /// The same, but not during a replay.
    void needsOwnProject(QAction* action);
    /// For a command that a project of any kind has.
    void needsSession(QAction* action);
    /// Keeps `action` enabled only for a project with pictures.
    void needsPictures(QAction* action);

    MainWindow& m_window;
};

} // namespace plateau
