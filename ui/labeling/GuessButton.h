#pragma once

#include "core/base/Ids.h"

#include <QWidget>

class QShortcut;

namespace plateau {

class KeyButton;
class Workspace;

/// Shows another model's guess for an item, and accepts it with one key. It is the only place where a guess
/// is shown, and it is hidden until `shown` is checked.
class GuessButton final : public QWidget
{
    Q_OBJECT

public:
    /// @param mayTakeEnter whether Enter is free, unless the answer needs it. F2 always accepts.
    GuessButton(Workspace& workspace, QAction* shown, bool mayTakeEnter);

    /// @param item -1 if there is not exactly one to answer.
    void showItem(ItemId item);

signals:
    void accepted();

private:
    void accept();

    Workspace& m_workspace;
    QAction* m_shown;
    KeyButton* m_button;
    QShortcut* m_enter = nullptr;
    ItemId m_item = -1;
};

} // namespace plateau
