#pragma once

#include "core/project/team/Team.h"

#include <QDialog>

class QCheckBox;
class QLabel;
class QPlainTextEdit;
class QSpinBox;

namespace plateau {

class Notice;
class PathField;

/// Asks who is to label, and how the work is divided.
class ShareDialog : public QDialog
{
    Q_OBJECT

public:
    struct Copy
    {
        QString path;
        ShareOptions options;
    };

    /// @param stem the folder to suggest, and the start of the copies' names.
    explicit ShareDialog(const QString& stem, QWidget* parent = nullptr);

    /// One for each annotator. Once the dialog is accepted, no file has any of their names.
    [[nodiscard]] std::vector<Copy> copies() const;

    void accept() override;

private:
    void showFiles();

    QString m_name;
    QPlainTextEdit* m_annotators;
    QCheckBox* m_divide;
    QSpinBox* m_overlap;
    PathField* m_folder;
    QLabel* m_files;
    Notice* m_notice;
};

} // namespace plateau
