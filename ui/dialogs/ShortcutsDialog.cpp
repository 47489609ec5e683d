#include "ui/dialogs/ShortcutsDialog.h"

#include <QAction>
#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QHeaderView>
#include <QTreeWidget>

namespace plateau {

ShortcutsDialog::ShortcutsDialog(const QList<QAction*>& actions, const QList<Row>& extra, QWidget* parent)
    : QDialog(parent)
{
    setWindowTitle(tr("Keyboard Shortcuts"));
    resize(560, 580);
    QList<Row> rows = extra;
    for (const QAction* action : actions) {
        QStringList keys;
        for (const QKeySequence& key : action->shortcuts())
            keys.append(key.toString(QKeySequence::NativeText));
        keys.removeDuplicates();
        if (!keys.isEmpty())
            rows.append({action->iconText().remove(QChar(0x2026)), keys.join(tr(" or "))});
    }

    auto* list = new QTreeWidget;
    list->setAccessibleName(windowTitle());
    list->setHeaderLabels({tr("Action"), tr("Keys")});
    list->setRootIsDecorated(false);
    list->setAlternatingRowColors(true);
    list->setSelectionMode(QAbstractItemView::NoSelection);
    list->header()->setStretchLastSection(false);
    list->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    list->header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);
    QFont bold = font();
    bold.setWeight(QFont::DemiBold);
    for (const Row& row : rows) {
        auto* item = new QTreeWidgetItem(list, {row.action, row.keys});
        item->setFont(1, bold);
        item->setSizeHint(0, {0, fontMetrics().height() + 12});
    }
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(20, 16, 20, 16);
    layout->addWidget(list);
    layout->addWidget(buttons);
}

} // namespace plateau
