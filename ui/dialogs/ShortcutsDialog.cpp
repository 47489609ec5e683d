#include "ui/dialogs/ShortcutsDialog.h"

#include <QAction>
#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QHeaderView>
#include <QTreeWidget>

namespace plateau {

namespace {

QList<ShortcutsDialog::Row> shortcutRows(const ShortcutsDialog::Group& group)
{
    QList<ShortcutsDialog::Row> rows = group.rows;
    for (const QAction* action : group.actions) {
        QStringList keys;
        for (const QKeySequence& key : action->shortcuts())
            keys.append(key.toString(QKeySequence::NativeText));
        keys.removeDuplicates();
        if (action->isVisible() && !keys.isEmpty())
            rows.append({action->iconText().remove(QChar(0x2026)), keys.join(ShortcutsDialog::tr(" or "))});
    }
    return rows;
}

} // namespace

ShortcutsDialog::ShortcutsDialog(const QList<Group>& groups, QWidget* parent)
    : QDialog(parent)
{
    setWindowTitle(tr("Keyboard Shortcuts"));
    resize(620, 620);
    auto* list = new QTreeWidget;
    list->setAccessibleName(windowTitle());
    list->setHeaderLabels({tr("Action"), tr("Keys")});
    list->setRootIsDecorated(false);
    list->setItemsExpandable(false);
    list->setHeaderHidden(true);
    list->setSelectionMode(QAbstractItemView::NoSelection);
    list->header()->setStretchLastSection(false);
    list->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    list->header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);
    QFont bold = font();
    bold.setWeight(QFont::DemiBold);
    for (const Group& group : groups) {
        auto* heading = new QTreeWidgetItem(list, {group.title});
        heading->setFont(0, bold);
        heading->setSizeHint(0, {0, fontMetrics().height() + 20});
        for (const Row& row : shortcutRows(group))
            (new QTreeWidgetItem(heading, {row.action, row.keys}))
                ->setSizeHint(0, {0, fontMetrics().height() + 8});
    }
    list->expandAll();
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(20, 16, 20, 16);
    layout->addWidget(list);
    layout->addWidget(buttons);
}

} // namespace plateau
