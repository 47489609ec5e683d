#pragma once

#include <QObject>

class QAction;

namespace plateau {

class Workspace;

/// What can be done to the item on screen, for menus, buttons and keys alike. Each action is enabled only
/// while it applies, and none repeats when its key is held down.
class LabelActions final : public QObject
{
    Q_OBJECT

public:
    LabelActions(Workspace& workspace, QObject* parent);

    /// False while something else gives the answers, or the item is out of sight.
    void setActive(bool active);

    QAction* const later;
    QAction* const exclude;
    QAction* const undo;
    QAction* const redo;
    QAction* const checkMore;
    QAction* const findClass; ///< Only announces itself; the page acts on it.
    QAction* const useKernel; ///< Enabled while a kernel model would do better.

private:
    [[nodiscard]] QAction* make(const char* name, const QString& text, const QList<QKeySequence>& keys);
    void refresh();

    const Workspace& m_workspace;
    bool m_active = true;
};

} // namespace plateau
