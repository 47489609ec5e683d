#pragma once

#include "core/labels/Label.h"

#include <QWidget>

namespace plateau {

class ClassBar;
class KeyButton;
class Workspace;

/// Where an item may have several classes: the buttons of a ClassBar tick them, and Enter gives the answer.
class SetBar final : public QWidget
{
    Q_OBJECT

public:
    SetBar(const Workspace& workspace, ClassBar& classes);

    /// Another item starts with nothing ticked, or with the answer that was just undone.
    void showItem(ItemId item);
    void toggle(ClassId id);
    void tick(ClassSet classes);

signals:
    void entered(const plateau::Label& classes);

private:
    const Workspace& m_workspace;
    ClassBar& m_classes;
    KeyButton* m_done;
    ItemId m_item = -1;
    ClassSet m_ticked;
};

} // namespace plateau
