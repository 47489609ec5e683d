#pragma once

#include <QDialog>

class QAction;

namespace plateau {

/// Lists the keys, under headings.
class ShortcutsDialog : public QDialog
{
    Q_OBJECT

public:
    struct Row
    {
        QString action;
        QString keys;
    };

    struct Group
    {
        QString title;
        QList<Row> rows;
        QList<QAction*> actions =
            {}; ///< They follow the rows; those that are hidden or have no key are left out.
    };

    explicit ShortcutsDialog(const QList<Group>& groups, QWidget* parent = nullptr);
};

} // namespace plateau
