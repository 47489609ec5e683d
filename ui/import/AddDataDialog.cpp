#include "ui/import/AddDataDialog.h"

#include "core/project/Snapshot.h"
#include "core/project/export/ModelExport.h"
#include "core/project/intake/RowTargets.h"
#include "ui/import/ReadOptionsBar.h"
#include "ui/item/ItemWords.h"
#include "ui/session/Job.h"
#include "ui/widgets/Dialog.h"
#include "ui/widgets/PathField.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDir>

namespace plateau {

namespace {

QString sourceSummary(const Table& table)
{
    constexpr qsizetype most = 6;
    QStringList names;
    for (const Column& column : table.columns) {
        names << (names.size() < most ? shortText(column.name, 20) : QString(u'…'));
        if (names.size() > most)
            break;
    }
    return Dialog::tr("%1 · Columns: %2").arg(itemsText(table.rowCount()), names.join(", "));
}

void offerGuessColumns(QComboBox& chooser, std::span<const Column> columns)
{
    chooser.clear();
    chooser.addItem(Dialog::tr("None"));
    for (const Column& column : columns) {
        chooser.addItem(shortText(column.name, 40));
        if (column.role == Role::Guess)
            chooser.setCurrentIndex(chooser.count() - 1);
    }
}

} // namespace

QDialog* addDataDialog(QWidget* parent, const Snapshot& project, const QString& path,
                       const std::function<void(const MoreData&)>& use)
{
    const bool withEmbeddings = needsEmbeddings(project);
    QLabel* summary = plainLabel();
    summary->setObjectName("summary");
    summary->setWordWrap(true);
    std::vector<std::string> classes;
    for (const LabelClass& each : project.log.labels().classes())
        classes.push_back(each.name);
    auto* options = new ReadOptionsBar;
    options->setLabelSets(readOptionsFor(project.settings.task).labelSets);
    options->setProjectClasses(std::move(classes));
    auto* keep = new QCheckBox(Dialog::tr("&Keep the labels that come with the data"));
    keep->setChecked(true);
    auto* guessColumn = new QComboBox;
    guessColumn->setObjectName("guessColumn");
    PathField* embeddings = PathField::forEmbeddings();
    embeddings->setFolder(QFileInfo(path).absolutePath());

    auto* dialog = new Dialog(Dialog::tr("Add Data"), 780, parent);
    QFormLayout* form = dialog->addForm();
    form->addRow(headingLabel(shortText(QFileInfo(QDir::cleanPath(path)).fileName().toStdString(), 60), 1.4));
    form->addRow(summary);
    form->addRow(options);
    form->addRow(keep);
    form->addRow(Dialog::tr("Column with another model’s &guesses"), guessColumn);
    form->addRow(Dialog::tr("Nu&mbers that describe each item"), embeddings);
    form->setRowVisible(embeddings, withEmbeddings);
    form->addRow(theme::quietLabel(
        Dialog::tr("Columns are matched by name. A row that the project has already only brings its label "
                   "and its guess. For guesses alone, the file needs only the ids beside them.")));
    QPushButton* add = dialog->addButtons(Dialog::tr("&Add"));
    add->setObjectName("addData");
    keep->setFocus();

    const auto data = std::make_shared<MoreData>();
    auto* job = new Job(dialog);
    const auto read = [=](bool keepsChoice) {
        add->setEnabled(false);
        dialog->notice->say({});
        summary->setText(Dialog::tr("Reading…"));
        ReadOptions reading = options->options();
        if (keepsChoice) {
            for (const std::size_t column : columnsWith(data->source->table.columns, Role::Guess))
                reading.roles[column] = Role::Ignored;
            if (guessColumn->currentIndex() > 0)
                reading.roles[std::size_t(guessColumn->currentIndex() - 1)] = Role::Guess;
        }
        const auto work = [options, job, path, reading](const Progress& progress) {
            return std::make_shared<Source>(options->read(*job, path, reading, progress));
        };
        job->run(work, [=](const std::shared_ptr<Source>& source) {
            data->source = source;
            summary->setText(sourceSummary(source->table));
            options->showSource(*source);
            offerGuessColumns(*guessColumn, source->table.columns);
            add->setEnabled(true);
            add->setDefault(true);
            dialog->notice->say(warningLines(warningTexts(source->warnings), 3), theme::Tone::Warning);
        });
    };
    QObject::connect(options, &ReadOptionsBar::changed, dialog, [read] { read(false); });
    QObject::connect(guessColumn, &QComboBox::activated, dialog, [read] { read(true); });
    QObject::connect(job, &Job::progressed, dialog, [=](const QString& stage, double fraction) {
        summary->setText(Dialog::tr("%1… %2").arg(stage, percentText(fraction)));
    });
    QObject::connect(job, &Job::failed, dialog, [=](const QString& message) {
        summary->setText(Dialog::tr("Could not be read. Another choice below may help."));
        dialog->notice->say(message);
    });
    dialog->setCheck([=] {
        return withEmbeddings && embeddings->path().isEmpty() && guessColumn->currentIndex() <= 0
                   ? Dialog::tr("This project learns from a file of numbers (embeddings). Choose one for the "
                                "new items.")
                   : QString();
    });
    QObject::connect(dialog, &QDialog::accepted, parent, [=] {
        use({data->source, keep->isChecked() && options->options().folderLabels, embeddings->path()});
    });
    read(false);
    return dialog;
}

} // namespace plateau
