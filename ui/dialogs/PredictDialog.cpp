#include "core/io/Formats.h"
#include "core/project/export/ModelExport.h"
#include "core/task/TaskTraits.h"
#include "ui/dialogs/Dialogs.h"
#include "ui/widgets/PathField.h"

#include <QCheckBox>

namespace plateau {

QDialog* Dialogs::predict(QWidget* parent, const Snapshot& project, const QString& suggestedOutput,
                          const Use<NewData>& use)
{
    const bool withEmbeddings = needsEmbeddings(project);
    auto* data =
        new PathField("dataPath", tr("New Data"), PathField::Purpose::Open, fileFilters(Access::Read));
    PathField* embeddings = PathField::forEmbeddings();
    auto* output =
        new PathField("outputPath", tr("Predictions"), PathField::Purpose::Save, fileFilters(Access::Write));
    auto* probabilities = new QCheckBox(tr("Add each class’s &probability"));
    data->setFolder(QFileInfo(suggestedOutput).absolutePath());
    output->setPath(suggestedOutput);

    auto* dialog = new Dialog(tr("Apply the Model to New Data"), 620, parent);
    QFormLayout* form = dialog->addForm();
    form->addRow(new QLabel(tr("Choose a file with this project's columns, or a folder of pictures.")));
    form->addRow(tr("&New data"), data);
    form->addRow(tr("&Numbers that describe each item"), embeddings);
    form->setRowVisible(embeddings, withEmbeddings);
    form->addRow(tr("&Write to"), output);
    form->addRow(probabilities);
    probabilities->setVisible(!project.log.labels().classes().empty());
    dialog->addButtons(tr("Predict"));
    dialog->setCheck([=] {
        if (!QFileInfo::exists(data->path()))
            return tr("Choose the data to predict: there is no file of that name.");
        if (output->path().isEmpty())
            return tr("Choose where to write the predictions.");
        if (output->needsConsent())
            return tr("There is a file of that name. Press Predict again to replace it.");
        return QString();
    });
    QObject::connect(dialog, &QDialog::accepted, parent, [=] {
        use({data->path(), embeddings->path(), output->path(), probabilities->isChecked()});
    });
    return dialog;
}

} // namespace plateau
