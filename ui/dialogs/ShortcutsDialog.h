#pragma once

#include <QDialog>

class QAction;

namespace plateau {

/// Lists the keys.
class ShortcutsDialog : public QDialog
{
    Q_OBJECT

public:
    struct Row
    {
        QString action;
        QString keys;
    };

    /// `extra` comes first. Actions with no shortcut are left out.
    ShortcutsDialog(const QList<QAction*>& actions, const QList<Row>& extra, QWidget* parent = nullptr);
};

} // namespace plateau
