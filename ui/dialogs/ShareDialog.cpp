#include "ui/dialogs/ShareDialog.h"

#include "ui/widgets/Notice.h"
#include "ui/widgets/PathField.h"

#include <QCheckBox>
#include <QDialogButtonBox>
#include <QDir>
#include <QFormLayout>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QRegularExpression>
#include <QShortcut>
#include <QSpinBox>

namespace plateau {

ShareDialog::ShareDialog(const QString& stem, QWidget* parent)
    : QDialog(parent)
    , m_name(QFileInfo(stem).fileName())
    , m_annotators(new QPlainTextEdit)
    , m_divide(new QCheckBox(tr("&Divide the unlabeled items among them")))
    , m_overlap(new QSpinBox)
    , m_folder(new PathField("shareFolder", tr("Folder for the copies"), PathField::Purpose::Folder, {}))
    , m_files(theme::quietLabel())
    , m_notice(new Notice)
{
    setWindowTitle(tr("Share with Annotators"));
    setMinimumWidth(600);
    m_annotators->setObjectName("annotators");
    m_annotators->setPlaceholderText(tr("One name a line. Add your own to label a share yourself."));
    m_annotators->setTabChangesFocus(true);
    m_annotators->setFixedHeight(fontMetrics().lineSpacing() * 5 + 14);
    m_divide->setObjectName("divide");
    m_divide->setChecked(true);
    m_overlap->setObjectName("overlap");
    m_overlap->setRange(0, 100'000);
    m_overlap->setValue(int(ShareOptions().overlap));
    m_overlap->setSuffix(tr(" items that all of them label, to measure agreement"));
    m_folder->setPath(QFileInfo(stem).absolutePath());
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    buttons->button(QDialogButtonBox::Ok)->setText(tr("&Make Copies"));

    auto* form = new QFormLayout(this);
    form->setContentsMargins(20, 16, 20, 16);
    form->setSpacing(12);
    form->addRow(theme::quietLabel(tr("Each annotator labels a copy of the project. When a copy comes back, "
                                      "take it in with File > Merge a Copy.")));
    form->addRow(tr("&Annotators"), m_annotators);
    form->addRow(QString(), m_divide);
    form->addRow(tr("&Overlap"), m_overlap);
    form->addRow(tr("&Folder"), m_folder);
    form->addRow(QString(), m_files);
    form->addRow(m_notice);
    form->addRow(buttons);
    m_annotators->setFocus();

    connect(buttons, &QDialogButtonBox::accepted, this, &ShareDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(new QShortcut(Qt::CTRL | Qt::Key_Return, this), &QShortcut::activated, this,
            &ShareDialog::accept);
    connect(m_annotators, &QPlainTextEdit::textChanged, this, &ShareDialog::showFiles);
}

std::vector<ShareDialog::Copy> ShareDialog::copies() const
{
    QStringList names;
    for (const QString& line : m_annotators->toPlainText().split('\n'))
        names << line.simplified();
    names.removeAll(QString());
    const bool divided = m_divide->isChecked();
    std::vector<Copy> result;
    for (const QString& name : names) {
        // A name is text, never a path.
        const QString ending =
            QString('-' + name.left(40)).replace(QRegularExpression(R"([^\p{L}\p{M}\p{N}]+)"), "-");
        result.push_back({QDir(m_folder->path()).filePath(m_name + ending + ".plateau"),
                          {name.toStdString(), divided ? result.size() : 0,
                           divided ? std::size_t(names.size()) : 1, std::size_t(m_overlap->value())}});
    }
    return result;
}

void ShareDialog::showFiles()
{
    QStringList files;
    for (const Copy& copy : copies())
        files << QFileInfo(copy.path).fileName();
    m_files->setText(fontMetrics().elidedText(files.join(", "), Qt::ElideRight, m_folder->width()));
}

void ShareDialog::accept()
{
    QString fault;
    QStringList seen;
    for (const Copy& copy : copies()) {
        const QString file = QFileInfo(copy.path).fileName();
        if (QFileInfo::exists(copy.path))
            fault = tr("%1 already exists. Choose another name or folder.").arg(file);
        else if (seen.contains(file, Qt::CaseInsensitive))
            fault = tr("Two annotators would get %1. Give them different names.").arg(file);
        seen << file;
    }
    if (seen.isEmpty())
        fault = tr("Name at least one annotator.");
    else if (!QFileInfo(m_folder->path()).isDir())
        fault = tr("Choose a folder that exists.");
    m_notice->say(fault);
    if (fault.isEmpty())
        QDialog::accept();
}

} // namespace plateau
