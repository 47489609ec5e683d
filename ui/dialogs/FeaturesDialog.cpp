#include "core/encoders/Recommendation.h"
#include "core/project/export/ModelExport.h"
#include "core/project/intake/Encoding.h"
#include "core/wording/EncoderText.h"
#include "ui/dialogs/Dialogs.h"
#include "ui/widgets/PathField.h"

#include <QButtonGroup>
#include <QFileInfo>
#include <QRadioButton>

namespace plateau {

QDialog* Dialogs::features(QWidget* parent, const Snapshot& project, const Use<Features>& use)
{
    constexpr int optionIndent = 24;
    const bool hasOwn = needsEmbeddings(project);
    const Table rows = sampleRows(project);
    auto* dialog = new Dialog(tr("What the Model Learns From"), 600, parent);
    auto* options = new QButtonGroup(dialog);
    auto* folder = new PathField("encoderFolder", tr("Encoder’s folder"), PathField::Purpose::Folder, {});
    PathField* embeddings = PathField::forEmbeddings();
    PathField* testEmbeddings = PathField::forEmbeddings(true);
    QVBoxLayout* column = dialog->body;
    column->setSpacing(4);
    column->addWidget(
        theme::quietLabel(tr("Every label is kept, and none of your data leaves this computer.")));

    const auto addOption = [&](const QString& name, const QString& title, const QString& about) {
        auto* option = new QRadioButton(title);
        option->setObjectName(name);
        options->addButton(option);
        dialog->addChoice(option, about);
        return option;
    };
    const std::string& chosen = project.settings.encoder;
    addOption("builtin", tr("The built-in features"),
              tr("Words, numbers, colours and shapes. Nothing to download."))
        ->setChecked(true);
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
        QObject::connect(field->edit(), &QLineEdit::textChanged, option,
                         [option] { option->setChecked(true); });
    };
    addField(folder, addOption("folder", tr("An encoder in a folder"),
                               tr("BERT, XLM-RoBERTa or DINOv2, with config.json and model.safetensors.")));
    if (chosen != builtInEncoder && !findEncoder(chosen))
        folder->setPath(QString::fromStdString(chosen));
    QRadioButton* own = addOption("own", tr("Your own vectors"), tr("A .npy file with a row for each item."));
    own->setChecked(hasOwn && chosen == builtInEncoder);
    embeddings->edit()->setPlaceholderText(hasOwn ? tr("Those that the project has") : QString());
    testEmbeddings->edit()->setPlaceholderText(tr("The same for the test file"));
    addField(embeddings, own);
    addField(testEmbeddings, own);
    testEmbeddings->setHidden(project.testLabels.empty());

    column->addSpacing(8);
    dialog->addButtons();

    const auto picked = [options] { return options->checkedButton()->objectName(); };
    dialog->setCheck([=] {
        if (picked() == "folder" && (folder->path().isEmpty() || !QFileInfo(folder->path()).isDir()))
            return tr("Choose the folder that holds the encoder.");
        if (picked() == "own" && embeddings->path().isEmpty() && !hasOwn)
            return tr("Choose the file that holds your vectors.");
        return QString();
    });
    const auto answer = [=] {
        Features choice{picked() == "own" ? std::string(builtInEncoder) : picked().toStdString()};
        if (picked() == "folder")
            choice.encoder = encoderNamed(folder->path().toStdString());
        if (picked() == "own" && !embeddings->path().isEmpty())
            choice = {choice.encoder, embeddings->path(), testEmbeddings->path()};
        if (picked() != "own" && hasOwn)
            choice.embeddings = QString();
        use(choice);
    };
    // Queued, so that the dialog is gone before the project is lent to a worker.
    QObject::connect(dialog, &QDialog::accepted, parent, answer, Qt::QueuedConnection);
    return dialog;
}

} // namespace plateau
