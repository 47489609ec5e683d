#include "ui/import/AddDataDialog.h"

#include "ui/import/ReadOptionsBar.h"
#include "ui/item/ItemWords.h"
#include "ui/session/Job.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Notice.h"
#include "ui/widgets/PathField.h"

#include <QCheckBox>
#include <QDialogButtonBox>
#include <QDir>
#include <QFormLayout>

namespace plateau {

AddDataDialog::AddDataDialog(const QString& dataPath, bool needsEmbeddings, QWidget* parent, bool labelSets,
                             std::vector<std::string> classes)
    : QDialog(parent)
    , m_dataPath(dataPath)
    , m_job(new Job(this))
    , m_summary(plainLabel())
    , m_options(new ReadOptionsBar)
    , m_keep(new QCheckBox(tr("&Keep the labels that come with the data")))
    , m_embeddings(new PathField("embeddingsPath", tr("Embeddings"), PathField::Purpose::Open,
                                 {tr("NumPy arrays (*.npy)")}))
    , m_notice(new Notice)
{
    setWindowTitle(tr("Add Data"));
    setMinimumWidth(780);
    QLabel* title = plainLabel();
    title->setText(shortText(QFileInfo(QDir::cleanPath(dataPath)).fileName().toStdString(), 60));
    theme::makeHeading(title, 1.4);
    m_summary->setObjectName("summary");
    m_summary->setWordWrap(true);
    m_keep->setObjectName("keepLabels");
    m_keep->setChecked(true);
    m_embeddings->setFolder(QFileInfo(dataPath).absolutePath());
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    m_add = buttons->button(QDialogButtonBox::Ok);
    m_add->setText(tr("&Add"));

    auto* form = new QFormLayout(this);
    form->setContentsMargins(20, 16, 20, 16);
    form->setSpacing(12);
    form->addRow(title);
    form->addRow(m_summary);
    form->addRow(m_options);
    form->addRow(m_keep);
    form->addRow(tr("E&mbeddings"), m_embeddings);
    form->setRowVisible(m_embeddings, needsEmbeddings);
    form->addRow(theme::quietLabel(
        tr("Columns are matched by name. A row that the project has already only brings its label.")));
    form->addRow(m_notice);
    form->addRow(buttons);

    connect(buttons, &QDialogButtonBox::accepted, this, &AddDataDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(m_options, &ReadOptionsBar::changed, this, &AddDataDialog::read);
    connect(m_job, &Job::progressed, this, [this](const QString& stage, double fraction) {
        m_summary->setText(tr("%1… %2").arg(stage, percentText(fraction)));
    });
    connect(m_job, &Job::failed, this, [this](const QString& message) {
        m_summary->setText(tr("Could not be read. Another choice below may help."));
        m_notice->say(message);
    });
    m_options->setLabelSets(labelSets);
    m_options->setProjectClasses(std::move(classes));
    m_keep->setFocus();
    read();
}

void AddDataDialog::read()
{
    m_source.reset();
    m_add->setEnabled(false);
    m_notice->say({});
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

    QStringList lines;
    for (const Warning& warning :
         std::span(m_source->warnings).first(std::min<std::size_t>(m_source->warnings.size(), 3)))
        lines << warningText(warning);
    if (m_source->warnings.size() > 3)
        lines << tr("More warnings not shown: %1.").arg(countText(m_source->warnings.size() - 3));
    m_notice->say(lines.join('\n'), theme::Tone::Warning);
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
        m_notice->say(tr("This project learns from embeddings. Choose those of the new items."));
    else if (m_source)
        QDialog::accept();
}

} // namespace plateau
