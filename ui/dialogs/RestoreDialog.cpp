#include "ui/dialogs/Dialogs.h"

#include <QFileInfo>
#include <QListWidget>

namespace plateau {

QDialog* Dialogs::restore(QWidget* parent, const QString& projectPath, const Use<Backup>& use)
{
    auto* dialog = new Dialog(tr("Restore Backup"), 480, parent);
    const std::vector<Backup> backups = backupsOf(projectPath);
    const QString text = backups.empty()
                             ? tr("%1 has no backup yet. One is made every five minutes while you label.")
                             : tr("The backup becomes a new project beside %1, which stays as it is.");
    dialog->body->addWidget(theme::quietLabel(text.arg(QFileInfo(projectPath).fileName())));
    if (backups.empty()) {
        dialog->addButtonBox(QDialogButtonBox::Close);
        return dialog;
    }
    auto* list = new QListWidget;
    list->setAccessibleName(tr("Backups"));
    for (const Backup& backup : backups) {
        const QString time = QLocale().toString(backup.time.toLocalTime(), "ddd d MMM yyyy, HH:mm");
        auto* item = new QListWidgetItem(
            tr("%1  ·  %2 labels and other edits").arg(time, countText(backup.events)), list);
        item->setSizeHint({0, list->fontMetrics().height() + 16});
    }
    list->setCurrentRow(0);
    dialog->body->addWidget(list);
    dialog->addButtons(tr("&Restore"));
    QObject::connect(list, &QListWidget::doubleClicked, dialog, &QDialog::accept);
    QObject::connect(dialog, &QDialog::accepted, parent,
                     [=] { use(backups.at(std::size_t(std::max(list->currentRow(), 0)))); });
    return dialog;
}

} // namespace plateau
