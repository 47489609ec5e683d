#pragma once

#include "core/data/Labels.h"

#include <QDialog>

class QLineEdit;
class QListWidget;

namespace plateau {

class Notice;

/// Adds and renames classes. Each edit is asked for at once; answer with setClasses() or showError().
class ClassesDialog : public QDialog
{
    Q_OBJECT

public:
    explicit ClassesDialog(const std::vector<LabelClass>& classes, QWidget* parent = nullptr);

    void setClasses(const std::vector<LabelClass>& classes);
    void showError(const QString& message);

signals:
    /// Names are trimmed, not empty and not taken.
    void addRequested(const QString& name);
    void renameRequested(plateau::ClassId id, const QString& name);

private:
    void add();
    void rename(int row);
    bool acceptsName(const QString& name);
    void refresh();

    std::vector<LabelClass> m_classes;
    QListWidget* m_list;
    QLineEdit* m_name;
    Notice* m_notice;
};

} // namespace plateau
