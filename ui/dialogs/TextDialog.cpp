#include "ui/dialogs/Dialogs.h"

#include <QPlainTextEdit>

namespace plateau {

QDialog* Dialogs::text(QWidget* parent, const QString& title, const QString& hint, const QString& text,
                       const Use<std::string>& use)
{
    auto* dialog = new Dialog(title, 0, parent);
    dialog->resize(520, 280);
    auto* edit = new QPlainTextEdit(text);
    edit->setObjectName("editedText");
    edit->setAccessibleName(title);
    edit->setTabChangesFocus(true);
    edit->moveCursor(QTextCursor::End);
    dialog->body->addWidget(theme::quietLabel(tr("%1 Ctrl+Enter saves.").arg(hint)));
    dialog->body->addWidget(edit, 1);
    dialog->addButtons(tr("Save"));
    QObject::connect(dialog, &QDialog::accepted, parent,
                     [=] { use(edit->toPlainText().trimmed().toStdString()); });
    return dialog;
}

} // namespace plateau
