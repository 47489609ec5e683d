#include "ui/widgets/Dialog.h"

#include <QShortcut>

namespace plateau {

Dialog::Dialog(const QString& title, int minimumWidth, QWidget* parent)
    : QDialog(parent)
    , body(new QVBoxLayout(this))
    , notice(new Notice(this))
{
    setWindowTitle(title);
    setMinimumWidth(minimumWidth);
    body->setContentsMargins(20, 16, 20, 16);
    body->setSpacing(12);
}

QFormLayout* Dialog::addForm()
{
    auto* form = new QFormLayout;
    body->addLayout(form);
    return form;
}

void Dialog::addChoice(QAbstractButton* choice, const QString& help)
{
    QLabel* label = theme::quietLabel(help);
    label->setIndent(24);
    choice->setAccessibleDescription(help);
    body->addSpacing(8);
    body->addWidget(choice);
    body->addWidget(label);
}

QDialogButtonBox* Dialog::addButtonBox(QDialogButtonBox::StandardButtons buttons)
{
    auto* box = new QDialogButtonBox(buttons);
    body->addWidget(notice);
    body->addWidget(box);
    connect(box, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(box, &QDialogButtonBox::rejected, this, &QDialog::reject);
    return box;
}

QPushButton* Dialog::addButtons(const QString& action)
{
    QPushButton* button =
        addButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel)->button(QDialogButtonBox::Ok);
    if (!action.isEmpty())
        button->setText(action);
    for (const Qt::Key key : {Qt::Key_Return, Qt::Key_Enter})
        new QShortcut(Qt::CTRL | key, this, button, &QPushButton::click);
    return button;
}

void Dialog::accept()
{
    if (const QString fault = m_check ? m_check() : QString(); !fault.isEmpty())
        notice->say(fault);
    else
        QDialog::accept();
}

} // namespace plateau
