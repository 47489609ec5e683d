#include "ui/dialogs/RestoreDialog.h"

#include "ui/widgets/Controls.h"
#include "ui/widgets/Theme.h"

#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QFileInfo>
#include <QListWidget>

namespace plateau {

RestoreDialog::RestoreDialog(const QString& projectPath, QWidget* parent)
    : QDialog(parent)
    , m_backups(backupsOf(projectPath))
    , m_list(new QListWidget)
{
    setWindowTitle(tr("Restore Backup"));
    setMinimumWidth(480);
    m_list->setAccessibleName(tr("Backups"));
    for (const Backup& backup : m_backups) {
        const QString time = locale().toString(backup.time.toLocalTime(), "ddd d MMM yyyy, HH:mm");
        auto* item = new QListWidgetItem(
            tr("%1  ·  %2 labels and other edits").arg(time, countText(backup.events)), m_list);
        item->setSizeHint({0, fontMetrics().height() + 16});
    }
    m_list->setCurrentRow(0);
    auto* buttons = new QDialogButtonBox(m_backups.empty() ? QDialogButtonBox::Close
                                                           : QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    if (!m_backups.empty())
        buttons->button(QDialogButtonBox::Ok)->setText(tr("&Restore"));
    const QString text = m_backups.empty()
                             ? tr("%1 has no backup yet. One is made every five minutes while you label.")
                             : tr("The backup becomes a new project beside %1, which stays as it is.");

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(20, 16, 20, 16);
    layout->setSpacing(12);
    layout->addWidget(theme::quietLabel(text.arg(QFileInfo(projectPath).fileName())));
    layout->addWidget(m_list);
    layout->addWidget(buttons);
    m_list->setVisible(!m_backups.empty());
    connect(m_list, &QListWidget::doubleClicked, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
}

Backup RestoreDialog::chosen() const
{
    return m_backups.at(std::size_t(std::max(m_list->currentRow(), 0)));
}

} // namespace plateau
