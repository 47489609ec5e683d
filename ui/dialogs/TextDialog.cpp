#include "ui/dialogs/TextDialog.h"

#include "ui/widgets/Theme.h"

#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QLabel>
#include <QPlainTextEdit>
#include <QShortcut>

namespace plateau {

TextDialog::TextDialog(const QString& title, const QString& hint, const QString& text, QWidget* parent)
    : QDialog(parent)
    , m_text(new QPlainTextEdit(text))
{
    setWindowTitle(title);
    resize(520, 280);
    m_text->setObjectName("editedText");
    m_text->setAccessibleName(title);
    m_text->setTabChangesFocus(true);
    m_text->moveCursor(QTextCursor::End);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Save | QDialogButtonBox::Cancel);
    auto* bottom = new QHBoxLayout;
    bottom->addWidget(theme::quietLabel(tr("Ctrl+Enter saves")), 1);
    bottom->addWidget(buttons);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(20, 16, 20, 16);
    layout->setSpacing(12);
    layout->addWidget(theme::quietLabel(hint));
    layout->addWidget(m_text, 1);
    layout->addLayout(bottom);
    m_text->setFocus();

    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    for (const Qt::Key key : {Qt::Key_Return, Qt::Key_Enter})
        connect(new QShortcut(Qt::CTRL | key, this), &QShortcut::activated, this, &QDialog::accept);
}

QString TextDialog::text() const
{
    return m_text->toPlainText().trimmed();
}

} // namespace plateau
