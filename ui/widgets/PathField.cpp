#include "ui/widgets/PathField.h"

#include <QBoxLayout>
#include <QFileDialog>
#include <QLineEdit>
#include <QPushButton>
#include <QRegularExpression>

namespace plateau {

PathField::PathField(const QString& name, const QString& title, Purpose purpose, QStringList filters)
    : m_edit(new QLineEdit)
    , m_purpose(purpose)
    , m_filters(std::move(filters))
{
    m_edit->setObjectName(name);
    m_edit->setAccessibleName(title);
    auto* button = new QPushButton(tr("Browse…"));
    button->setAccessibleName(tr("Browse: %1").arg(title));
    button->setAutoDefault(false);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->addWidget(m_edit, 1);
    layout->addWidget(button);
    // A label's Alt key passes over a buddy that takes no focus itself.
    setFocusPolicy(Qt::StrongFocus);
    setFocusProxy(m_edit);
    connect(button, &QPushButton::clicked, this, &PathField::browse);
}

QString PathField::path() const
{
    QString text = QDir::fromNativeSeparators(m_edit->text().trimmed());
    if (text.startsWith("~/"))
        text.replace(0, 1, QDir::homePath());
    return text.isEmpty() ? text : QDir(m_folder).absoluteFilePath(text);
}

void PathField::setPath(const QString& path)
{
    m_folder = QFileInfo(path).absolutePath();
    m_edit->setText(QDir::toNativeSeparators(QFileInfo(path).absoluteFilePath()));
}

void PathField::browse()
{
    auto* dialog = new QFileDialog(this, m_edit->accessibleName(), path().isEmpty() ? m_folder : path());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setNameFilters(m_filters);
    if (m_purpose != Purpose::Save) {
        dialog->setFileMode(m_purpose == Purpose::Open ? QFileDialog::ExistingFile : QFileDialog::Directory);
    } else {
        dialog->setAcceptMode(QFileDialog::AcceptSave);
        dialog->setOption(QFileDialog::DontConfirmOverwrite);
        const auto follow = [dialog](const QString& filter) {
            dialog->setDefaultSuffix(QRegularExpression(R"(\*\.(\w+))").match(filter).captured(1));
        };
        follow(m_filters.value(0));
        connect(dialog, &QFileDialog::filterSelected, dialog, follow);
    }
    connect(dialog, &QFileDialog::fileSelected, this, &PathField::setPath);
    dialog->open();
}

} // namespace plateau
