#pragma once

#include <QKeySequence>
#include <QObject>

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
    using Condition = bool (*)(MainWindow&);

    void fillFile(QMenu* menu);
    void fillRecent(QMenu* menu);
    void fillEdit(QMenu* menu);
    void fillLabel(QMenu* menu);
    void fillView(QMenu* menu);
    void fillHelp(QMenu* menu);

    /// @param run takes the window, its Opener, or nothing.
    /// @param needs keeps the action enabled only while it holds, as far as opening and closing change that.
    template <typename Run>
    QAction* add(QMenu* menu, const QString& text, const QKeySequence& key, Run run,
                 Condition needs = nullptr);
    void enableIf(QAction* action, Condition holds);

    MainWindow& m_window;
};

} // namespace plateau
