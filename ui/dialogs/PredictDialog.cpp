#include "ui/dialogs/PredictDialog.h"

#include "core/io/Formats.h"
#include "ui/widgets/Notice.h"
#include "ui/widgets/PathField.h"

#include <QCheckBox>
#include <QDialogButtonBox>
#include <QFileInfo>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>

namespace plateau {

PredictDialog::PredictDialog(const QString& suggestedOutput, bool needsEmbeddings, QWidget* parent)
    : QDialog(parent)
    , m_data(new PathField("dataPath", tr("New Data"), PathField::Purpose::Open, fileFilters(Access::Read)))
    , m_embeddings(new PathField("embeddingsPath", tr("Embeddings"), PathField::Purpose::Open,
                                 {tr("NumPy arrays (*.npy)")}))
    , m_output(new PathField("outputPath", tr("Predictions"), PathField::Purpose::Save,
                             fileFilters(Access::Write)))
    , m_probabilities(new QCheckBox(tr("Add each class’s &probability")))
    , m_notice(new Notice)
{
    setWindowTitle(tr("Apply the Model to New Data"));
    setMinimumWidth(620);
    m_data->setFolder(QFileInfo(suggestedOutput).absolutePath());
    m_output->setPath(suggestedOutput);

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    buttons->button(QDialogButtonBox::Ok)->setText(tr("Predict"));
    connect(buttons, &QDialogButtonBox::accepted, this, &PredictDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);

    auto* form = new QFormLayout(this);
    form->setContentsMargins(20, 20, 20, 16);
    form->setSpacing(12);
    form->addRow(new QLabel(tr("Choose a file with this project's columns, or a folder of pictures.")));
    form->addRow(tr("&New data"), m_data);
    form->addRow(tr("Its &embeddings"), m_embeddings);
    form->setRowVisible(m_embeddings, needsEmbeddings);
    form->addRow(tr("&Write to"), m_output);
    form->addRow(m_probabilities);
    m_probabilities->hide();
    form->addRow(m_notice);
    form->addRow(buttons);
    m_data->edit()->setFocus();
}

QString PredictDialog::dataPath() const
{
    return m_data->path();
}

QString PredictDialog::embeddingsPath() const
{
    return m_embeddings->path();
}

QString PredictDialog::outputPath() const
{
    return m_output->path();
}

void PredictDialog::offerProbabilities()
{
    m_probabilities->show();
}

bool PredictDialog::wantsProbabilities() const
{
    return m_probabilities->isChecked();
}

void PredictDialog::accept()
{
    if (!QFileInfo::exists(dataPath()))
        m_notice->say(tr("Choose the data to predict: there is no file of that name."));
    else if (outputPath().isEmpty())
        m_notice->say(tr("Choose where to write the predictions."));
    else if (QFileInfo::exists(outputPath()) &&
             std::exchange(m_agreedToReplace, outputPath()) != outputPath())
        m_notice->say(tr("There is a file of that name. Press Predict again to replace it."));
    else
        QDialog::accept();
}

} // namespace plateau
