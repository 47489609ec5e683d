#include "ui/dialogs/FeaturesDialog.h"

#include "core/encoders/Recommendation.h"
#include "core/project/export/ModelExport.h"
#include "core/project/intake/Encoding.h"
#include "core/wording/EncoderText.h"
#include "ui/widgets/Notice.h"
#include "ui/widgets/PathField.h"

#include <QBoxLayout>
#include <QButtonGroup>
#include <QDialogButtonBox>
#include <QFileInfo>
#include <QLineEdit>
#include <QRadioButton>

namespace plateau {

namespace {

constexpr int optionIndent = 24;

} // namespace

FeaturesDialog::FeaturesDialog(const Snapshot& project, QWidget* parent)
    : QDialog(parent)
    , m_hasOwn(needsEmbeddings(project))
    , m_options(new QButtonGroup(this))
    , m_folder(new PathField("encoderFolder", tr("Encoder’s folder"), PathField::Purpose::Folder, {}))
    , m_embeddings(new PathField("embeddingsPath", tr("Embeddings"), PathField::Purpose::Open,
                                 {tr("NumPy arrays (*.npy)")}))
    , m_testEmbeddings(new PathField("testEmbeddingsPath", tr("Embeddings of the test file"),
                                     PathField::Purpose::Open, {tr("NumPy arrays (*.npy)")}))
    , m_notice(new Notice)
{
    setWindowTitle(tr("What the Model Learns From"));
    setMinimumWidth(600);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(20, 16, 20, 16);
    column->setSpacing(4);
    column->addWidget(
        theme::quietLabel(tr("Every label is kept, and none of your data leaves this computer.")));

    const std::string& chosen = project.settings.encoder;
    addOption("builtin", tr("The built-in features"),
              tr("Words, numbers, colours and shapes. Nothing to download."))
        ->setChecked(true);
    const Table rows = sampleRows(project);
    const KnownEncoder* recommended = recommendedEncoder(rows);
    for (const KnownEncoder& known : knownEncoders()) {
        if (columnsWith(project.columns, known.role).empty())
            continue;
        const QString name = QString::fromUtf8(known.name);
        addOption(name, &known == recommended ? tr("%1 (recommended)").arg(name) : name,
                  tr("Knows %1: %2.")
                      .arg(QString::fromUtf8(known.reads),
                           encoderCost(known, rows, project.log.labels().items().count())))
            ->setChecked(chosen == known.name);
    }
    const auto addField = [&](PathField* field, QRadioButton* option) {
        field->setContentsMargins(optionIndent, 0, 0, 0);
        column->addWidget(field);
        connect(field->edit(), &QLineEdit::textChanged, option, [option] { option->setChecked(true); });
    };
    addField(m_folder, addOption("folder", tr("An encoder in a folder"),
                                 tr("BERT, XLM-RoBERTa or DINOv2, with config.json and model.safetensors.")));
    if (chosen != builtInEncoder && !findEncoder(chosen))
        m_folder->setPath(QString::fromStdString(chosen));
    QRadioButton* own = addOption("own", tr("Your own vectors"), tr("A .npy file with a row for each item."));
    own->setChecked(m_hasOwn && chosen == builtInEncoder);
    m_embeddings->edit()->setPlaceholderText(m_hasOwn ? tr("Those that the project has") : QString());
    m_testEmbeddings->edit()->setPlaceholderText(tr("The same for the test file"));
    addField(m_embeddings, own);
    addField(m_testEmbeddings, own);
    m_testEmbeddings->setHidden(project.testLabels.empty());

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    column->addSpacing(8);
    column->addWidget(m_notice);
    column->addWidget(buttons);
    connect(buttons, &QDialogButtonBox::accepted, this, &FeaturesDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
}

QRadioButton* FeaturesDialog::addOption(const QString& name, const QString& title, const QString& about)
{
    auto* option = new QRadioButton(title);
    option->setObjectName(name);
    option->setAccessibleDescription(about);
    m_options->addButton(option);
    QLabel* explanation = theme::quietLabel(about);
    explanation->setIndent(optionIndent);
    auto* column = static_cast<QVBoxLayout*>(layout());
    column->addSpacing(8);
    column->addWidget(option);
    column->addWidget(explanation);
    return option;
}

void FeaturesDialog::accept()
{
    const QString option = m_options->checkedButton()->objectName();
    m_choice = {option.toStdString()};
    if (option == "folder") {
        if (m_folder->path().isEmpty() || !QFileInfo(m_folder->path()).isDir())
            return m_notice->say(tr("Choose the folder that holds the encoder."));
        m_choice.encoder = encoderNamed(m_folder->path().toStdString());
    } else if (option == "own") {
        if (m_embeddings->path().isEmpty() && !m_hasOwn)
            return m_notice->say(tr("Choose the file that holds your vectors."));
        m_choice.encoder = builtInEncoder;
        if (!m_embeddings->path().isEmpty())
            m_choice = {m_choice.encoder, m_embeddings->path(), m_testEmbeddings->path()};
    }
    if (option != "own" && m_hasOwn)
        m_choice.embeddings = QString();
    QDialog::accept();
}

} // namespace plateau
