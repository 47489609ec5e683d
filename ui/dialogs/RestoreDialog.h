#pragma once

#include "core/project/Backups.h"

#include <QDialog>

class QListWidget;

namespace plateau {

/// Lists a project's backups, newest first, to choose one.
class RestoreDialog : public QDialog
{
    Q_OBJECT

public:
    explicit RestoreDialog(const QString& projectPath, QWidget* parent = nullptr);

    /// Valid once the dialog is accepted.
    [[nodiscard]] Backup chosen() const;

private:
    std::vector<Backup> m_backups;
    QListWidget* m_list;
};

} // namespace plateau
