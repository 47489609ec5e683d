#include "ui/dialogs/ExportDialog.h"

#include "core/io/Formats.h"
#include "ui/widgets/PathField.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDir>
#include <QLineEdit>
#include <QRadioButton>

#include <algorithm>

namespace plateau {
namespace {

bool endsAsFormat(const QString& path, const Format& format)
{
    return std::ranges::count(format.extensions, QFileInfo(path).suffix().toLower().toStdString()) > 0;
}

/// ".csv"; empty for a format that is a folder.
QString usualEnding(const Format& format)
{
    return format.extensions.empty() ? QString() : '.' + QString::fromUtf8(format.extensions.front());
}

} // namespace

ExportDialog::ExportDialog(const QString& projectPath, const ExportOffer& offer, QWidget* parent)
    : Dialog(tr("Export Labels"), 540, parent)
    , m_path(new PathField("exportPath", tr("Export file"), PathField::Purpose::Save,
                           fileFilters(Access::Write)))
    , m_format(new QComboBox)
    , m_goal(new QRadioButton(offer.goal))
    , m_labeled(new QRadioButton(tr("&Labeled items only (%L1)").arg(offer.labeled)))
    , m_predictions(
          new QRadioButton(tr("Every item, with &predictions for the rest (%L1)").arg(offer.unlabeled)))
    , m_all(new QRadioButton(tr("Every item, with the rest left &blank")))
    , m_annotator(new QCheckBox(tr("Add &who gave each label")))
    , m_time(new QCheckBox(tr("Add the &time of each label")))
    , m_notes(new QCheckBox(tr("Add &notes and flags, with the unlabeled items that have them")))
    , m_safe(new QCheckBox(tr("&Safe to open in a spreadsheet")))
    , m_probabilities(new QCheckBox(tr("With the predictions, add each class’s probabilit&y")))
    , m_classColumns(new QCheckBox(tr("Add a &column of 0 and 1 for each class")))
{
    const QFileInfo project(projectPath);
    setPath(project.dir().filePath(project.completeBaseName() + "-labels.csv"));
    for (const Format& format : formats()) {
        if (format.write && (format.holdsSets || !offer.sets))
            m_format->addItem(QString::fromUtf8(format.title), QString::fromUtf8(format.name));
    }
    m_format->setAccessibleName(tr("Format"));
    m_labeled->setObjectName("labeledOnly");
    m_predictions->setObjectName("withPredictions");
    m_predictions->setEnabled(offer.predictions);
    m_safe->setChecked(true);
    m_goal->setObjectName("forGoal");
    (!offer.goal.isEmpty()                 ? m_goal
     : offer.isAtStop && offer.predictions ? m_predictions
                                           : m_labeled)
        ->setChecked(true);

    body->setSpacing(4);
    body->addWidget(labelFor(m_path, tr("&File")));
    body->addWidget(m_path);
    body->addSpacing(8);
    body->addWidget(labelFor(m_format, tr("F&ormat")));
    body->addWidget(m_format);
    body->addSpacing(6);
    m_goal->setParent(this);
    m_goal->setVisible(!offer.goal.isEmpty());
    if (!offer.goal.isEmpty())
        addChoice(m_goal, tr("The file tells your own labels from the rest."));
    addChoice(m_labeled, tr("In their original order, with their original columns."));
    addChoice(m_predictions,
              offer.predictions
                  ? tr("They get their own columns, apart from your labels. %1").arg(offer.quality)
                  : tr("Possible once the model has started learning."));
    addChoice(m_all, tr("To carry on in another tool."));
    body->addSpacing(16);
    body->addWidget(m_probabilities);
    m_probabilities->setVisible(offer.probabilities);
    m_probabilities->setEnabled(m_predictions->isChecked());
    connect(m_predictions, &QRadioButton::toggled, m_probabilities, &QWidget::setEnabled);
    body->addWidget(m_classColumns);
    m_classColumns->setVisible(offer.sets);
    body->addWidget(m_annotator);
    body->addWidget(m_time);
    body->addWidget(m_notes);
    m_notes->setVisible(offer.notes);
    addChoice(m_safe, tr("Puts an apostrophe before text that looks like a formula. An import removes it."));
    body->addStretch();
    m_export = addButtons(tr("&Export"));

    connect(m_path->edit(), &QLineEdit::textChanged, this, [this] {
        m_confirmed.clear();
        notice->say({});
        m_export->setText(tr("&Export"));
        followPath();
    });
    connect(m_format, &QComboBox::currentIndexChanged, this, &ExportDialog::followFormat);
}

const Format& ExportDialog::format() const
{
    return formatNamed(m_format->currentData().toString().toStdString(), Access::Write);
}

void ExportDialog::followFormat()
{
    m_safe->setEnabled(format().name == "csv" || format().name == "tsv");
    QString name = m_path->path();
    if (name.isEmpty() || endsAsFormat(name, format()))
        return;
    if (std::ranges::any_of(formats(), [&](const Format& other) { return endsAsFormat(name, other); }))
        name.truncate(name.lastIndexOf('.'));
    setPath(name + usualEnding(format()));
}

void ExportDialog::followPath()
{
    const auto named = std::ranges::find_if(formats(), [this](const Format& other) {
        return m_format->findData(QString::fromUtf8(other.name)) >= 0 && endsAsFormat(m_path->path(), other);
    });
    if (named != formats().end() && !endsAsFormat(m_path->path(), format()))
        m_format->setCurrentIndex(m_format->findData(QString::fromUtf8(named->name)));
}

QString ExportDialog::path() const
{
    const QString path = m_path->path();
    return path.isEmpty() || !QFileInfo(path).suffix().isEmpty() ? path : path + usualEnding(format());
}

void ExportDialog::setPath(const QString& path)
{
    m_path->setPath(path);
}

ExportOptions ExportDialog::options() const
{
    return {.write = {.format = std::string(format().name),
                      .spreadsheetSafe = m_safe->isChecked(),
                      .probabilities = m_probabilities->isEnabled() && m_probabilities->isChecked(),
                      .classColumns = m_classColumns->isChecked()},
            .all = m_all->isChecked() || m_predictions->isChecked(),
            .predictions = m_predictions->isChecked(),
            .annotator = m_annotator->isChecked(),
            .time = m_time->isChecked(),
            .notes = m_notes->isChecked(),
            // A goal's claim holds for the predictions that it tested.
            .forGoal = m_goal->isChecked() || m_predictions->isChecked()};
}

void ExportDialog::accept()
{
    const QFileInfo file(path());
    if (path().isEmpty() || !file.dir().exists() ||
        (!format().extensions.empty() && QFileInfo(m_path->path()).isDir())) {
        notice->say(tr("Choose a name for the file, in a folder that exists."));
        return;
    }
    if (!format().extensions.empty() && !endsAsFormat(path(), format())) {
        notice->say(tr("End the name in %1, or choose another format.").arg(usualEnding(format())));
        return;
    }
    if (file.exists() && m_confirmed != path()) {
        m_confirmed = path();
        m_export->setText(tr("&Replace"));
        notice->say(tr("%1 already exists. Replace it, or choose another name.").arg(file.fileName()),
                    theme::Tone::Warning);
        return;
    }
    Dialog::accept();
}

} // namespace plateau
