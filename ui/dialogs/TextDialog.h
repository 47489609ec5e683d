#pragma once

#include <QDialog>

class QPlainTextEdit;

namespace plateau {

/// Edits a few lines of plain text, such as a note. Ctrl+Enter saves.
class TextDialog : public QDialog
{
    Q_OBJECT

public:
    TextDialog(const QString& title, const QString& hint, const QString& text, QWidget* parent = nullptr);

    /// Without the space around it.
    [[nodiscard]] QString text() const;

private:
    QPlainTextEdit* m_text;
};

} // namespace plateau
