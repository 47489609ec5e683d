#include "ui/import/AddDataDialog.h"

#include "core/project/intake/RowTargets.h"
#include "ui/import/ReadOptionsBar.h"
#include "ui/item/ItemWords.h"
#include "ui/session/Job.h"
#include "ui/widgets/PathField.h"

#include <QCheckBox>
#include <QDir>

namespace plateau {

AddDataDialog::AddDataDialog(const QString& dataPath, bool needsEmbeddings, QWidget* parent, Task task,
                             std::vector<std::string> classes)
    : Dialog(tr("Add Data"), 780, parent)
    , m_dataPath(dataPath)
    , m_job(new Job(this))
    , m_summary(plainLabel())
    , m_options(new ReadOptionsBar)
    , m_keep(new QCheckBox(tr("&Keep the labels that come with the data")))
    , m_embeddings(PathField::forEmbeddings())
{
    m_summary->setObjectName("summary");
    m_summary->setWordWrap(true);
    m_keep->setObjectName("keepLabels");
    m_keep->setChecked(true);
    m_embeddings->setFolder(QFileInfo(dataPath).absolutePath());

    QFormLayout* form = addForm();
    form->addRow(
        headingLabel(shortText(QFileInfo(QDir::cleanPath(dataPath)).fileName().toStdString(), 60), 1.4));
    form->addRow(m_summary);
    form->addRow(m_options);
    form->addRow(m_keep);
    form->addRow(tr("E&mbeddings"), m_embeddings);
    form->setRowVisible(m_embeddings, needsEmbeddings);
    form->addRow(theme::quietLabel(
        tr("Columns are matched by name. A row that the project has already only brings its label.")));
    m_add = addButtons(tr("&Add"));

    connect(m_options, &ReadOptionsBar::changed, this, &AddDataDialog::read);
    connect(m_job, &Job::progressed, this, [this](const QString& stage, double fraction) {
        m_summary->setText(tr("%1… %2").arg(stage, percentText(fraction)));
    });
    connect(m_job, &Job::failed, this, [this](const QString& message) {
        m_summary->setText(tr("Could not be read. Another choice below may help."));
        notice->say(message);
    });
    m_options->setLabelSets(readOptionsFor(task).labelSets);
    m_options->setProjectClasses(std::move(classes));
    m_keep->setFocus();
    read();
}

void AddDataDialog::read()
{
    m_source.reset();
    m_add->setEnabled(false);
    notice->say({});
    m_summary->setText(tr("Reading…"));
    const auto work = [path = m_dataPath, options = m_options->options()](const Progress& progress) {
        return std::make_shared<Source>(readSource(path, options, progress));
    };
    m_job->run(work, [this](std::shared_ptr<Source> source) {
        m_source = std::move(source);
        showSource();
    });
}

void AddDataDialog::showSource()
{
    constexpr qsizetype most = 6;
    QStringList names;
    for (const Column& column : m_source->table.columns) {
        names << (names.size() < most ? shortText(column.name, 20) : QString(u'…'));
        if (names.size() > most)
            break;
    }
    m_summary->setText(tr("%1 · Columns: %2").arg(itemsText(m_source->table.rowCount()), names.join(", ")));
    m_options->showSource(*m_source);
    m_add->setEnabled(true);
    m_add->setDefault(true);

    notice->say(warningLines(warningTexts(m_source->warnings), 3), theme::Tone::Warning);
}

bool AddDataDialog::keepsLabels() const
{
    return m_keep->isChecked() && m_options->options().folderLabels;
}

QString AddDataDialog::embeddingsPath() const
{
    return m_embeddings->path();
}

void AddDataDialog::accept()
{
    if (m_embeddings->isVisible() && embeddingsPath().isEmpty())
        notice->say(tr("This project learns from embeddings. Choose those of the new items."));
    else if (m_source)
        Dialog::accept();
}

} // namespace plateau
