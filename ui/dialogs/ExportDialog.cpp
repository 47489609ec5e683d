#include "ui/dialogs/ExportDialog.h"

#include "core/io/Formats.h"
#include "ui/dialogs/Notice.h"
#include "ui/dialogs/PathField.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QDialogButtonBox>
#include <QDir>
#include <QLineEdit>
#include <QPushButton>
#include <QRadioButton>

namespace plateau {

ExportDialog::ExportDialog(const QString& projectPath, const Status& status, QWidget* parent)
    : QDialog(parent)
    , m_path(new PathField("exportPath", tr("Export file"), PathField::Purpose::Save,
                           fileFilters(Access::Write)))
    , m_labeled(
          new QRadioButton(tr("&Labeled items only (%L1)").arg(status.counts.labeled + status.counts.shared)))
    , m_predictions(
          new QRadioButton(tr("Every item, with &predictions for the rest (%L1)").arg(status.counts.left)))
    , m_all(new QRadioButton(tr("Every item, with the rest left &blank")))
    , m_safe(new QCheckBox(tr("&Safe to open in a spreadsheet")))
    , m_notice(new Notice)
{
    setWindowTitle(tr("Export Labels"));
    setMinimumWidth(540);
    const QFileInfo project(projectPath);
    setPath(project.dir().filePath(project.completeBaseName() + "-labels.csv"));
    m_labeled->setObjectName("labeledOnly");
    m_predictions->setObjectName("withPredictions");
    m_all->setObjectName("allItems");
    m_safe->setObjectName("spreadsheetSafe");
    const bool hasModel = status.advice.kind != Advice::Kind::Starting;
    m_predictions->setEnabled(hasModel);
    m_labeled->setChecked(true);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    m_export = buttons->button(QDialogButtonBox::Ok);
    m_export->setText(tr("&Export"));

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(20, 16, 20, 16);
    layout->setSpacing(4);
    const auto add = [layout](QWidget* choice, const QString& help) {
        QLabel* label = theme::quietLabel(help);
        label->setContentsMargins(22, 0, 0, 8);
        choice->setAccessibleDescription(help);
        layout->addWidget(choice);
        layout->addWidget(label);
    };
    auto* label = new QLabel(tr("&File"));
    label->setBuddy(m_path);
    layout->addWidget(label);
    layout->addWidget(m_path);
    layout->addSpacing(14);
    add(m_labeled, tr("In their original order, with their original columns."));
    add(m_predictions, hasModel ? tr("Predictions get their own columns, apart from your labels.")
                                : tr("Possible once two classes have a label."));
    add(m_all, tr("To carry on in another tool."));
    layout->addSpacing(8);
    add(m_safe, tr("Changes text that looks like a formula, so that it is not run."));
    layout->addStretch();
    layout->addWidget(m_notice);
    layout->addSpacing(6);
    layout->addWidget(buttons);

    connect(buttons, &QDialogButtonBox::accepted, this, &ExportDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(m_path->edit(), &QLineEdit::textChanged, this, [this] {
        m_confirmed.clear();
        m_notice->say({});
        m_export->setText(tr("&Export"));
    });
}

QString ExportDialog::path() const
{
    const QString path = m_path->path();
    return path.isEmpty() || !QFileInfo(path).suffix().isEmpty() ? path : path + ".csv";
}

void ExportDialog::setPath(const QString& path)
{
    m_path->setPath(path);
}

ExportOptions ExportDialog::options() const
{
    return {.write = {.spreadsheetSafe = m_safe->isChecked()},
            .all = !m_labeled->isChecked(),
            .predictions = m_predictions->isChecked()};
}

void ExportDialog::accept()
{
    const QFileInfo file(path());
    if (path().isEmpty() || !file.dir().exists() || QFileInfo(m_path->path()).isDir()) {
        m_notice->say(tr("Choose a name for the file, in a folder that exists."));
        return;
    }
    try {
        static_cast<void>(outputFormat(path()));
    } catch (const Error& error) {
        m_notice->say(QString::fromUtf8(error.what()));
        return;
    }
    if (file.exists() && m_confirmed != path()) {
        m_confirmed = path();
        m_export->setText(tr("&Replace"));
        m_notice->say(tr("%1 already exists. Replace it, or choose another name.").arg(file.fileName()),
                      theme::Tone::Warning);
        return;
    }
    QDialog::accept();
}

} // namespace plateau
