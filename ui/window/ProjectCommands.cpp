#include "ui/window/ProjectCommands.h"

#include "core/goals/Goal.h"
#include "core/io/Npy.h"
#include "core/project/Learner.h"
#include "core/project/export/ModelExport.h"
#include "core/project/intake/Encoding.h"
#include "ui/dialogs/ClassesDialog.h"
#include "ui/dialogs/ExportDialog.h"
#include "ui/dialogs/FeaturesDialog.h"
#include "ui/dialogs/GoalDialog.h"
#include "ui/dialogs/PredictDialog.h"
#include "ui/dialogs/SettingsDialog.h"
#include "ui/dialogs/TextDialog.h"
#include "ui/item/ItemWords.h"
#include "ui/item/LabelActions.h"
#include "ui/labeling/LabelPage.h"
#include "ui/report/ProjectReport.h"
#include "ui/review/ReviewPage.h"
#include "ui/session/Autoplay.h"
#include "ui/session/EncoderWorker.h"
#include "ui/session/Job.h"
#include "ui/session/RecentProjects.h"
#include "ui/widgets/Controls.h"
#include "ui/window/MainWindow.h"
#include "ui/window/Opener.h"

#include <QAction>
#include <QDesktopServices>
#include <QDir>
#include <QFileDialog>
#include <QInputDialog>
#include <QMessageBox>
#include <QStandardPaths>

namespace plateau {

QString ProjectCommands::suggestedPath(MainWindow& window, const QString& ending)
{
    const QFileInfo project(window.session().path());
    QDir folder = project.absoluteDir();
    if (window.autoplay().active() || folder == QDir(sampleFolder())) {
        const QDir documents(QStandardPaths::writableLocation(QStandardPaths::DocumentsLocation));
        folder = documents.exists() ? documents : QDir::home();
    }
    return folder.filePath(project.completeBaseName() + ending);
}

void ProjectCommands::exportLabels(MainWindow& window)
{
    window.autoplay().setPaused(true);
    const ExportOffer offer = window.session().prepareExport();
    auto* dialog = new ExportDialog(suggestedPath(window, ".plateau"), offer, &window);
    const auto resume = [&window] { window.session().endExport(); };
    QObject::connect(dialog, &QDialog::rejected, &window, resume);
    QObject::connect(dialog, &QDialog::accepted, &window, [&window, dialog, offer, resume] {
        const QString path = dialog->path();
        const auto work = [write = window.session().exporter(), path, options = dialog->options()](
                              const Progress& progress) { return write(path, options, progress); };
        const auto done = [&window, path, offer](const ExportSummary& summary) {
            window.showNote(tr("Exported"),
                            tr("%1 labeled and %2 predicted items are in %3")
                                    .arg(countText(summary.labeled), countText(summary.predicted),
                                         QDir::toNativeSeparators(path)) +
                                (summary.predicted > 0 ? '\n' + offer.quality : QString()),
                            summary.warnings);
        };
        Job* job = Job::start(&window, work, done);
        watchExport(window, job);
        QObject::connect(job, &Job::finished, &window, resume);
    });
    window.present(dialog);
}

void ProjectCommands::watchExport(MainWindow& window, Job* job)
{
    job->showProgress(&window, tr("Exporting"));
    QObject::connect(job, &Job::failed, &window, [&window](const QString& message) {
        window.showError(tr("Nothing was exported"), message);
    });
}

void ProjectCommands::exportModel(MainWindow& window)
{
    auto* dialog = new QFileDialog(&window, tr("Export Model"), {}, tr("JSON (*.json)"));
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setDefaultSuffix("json");
    dialog->selectFile(suggestedPath(window, "-model.json"));
    QObject::connect(dialog, &QFileDialog::fileSelected, &window, [&window](const QString& path) {
        writeModel(window, std::make_shared<const Snapshot>(window.workspace().project().snapshot()), path,
                   ModelRows::Without);
    });
    window.present(dialog);
}

void ProjectCommands::writeModel(MainWindow& window, const std::shared_ptr<const Snapshot>& snapshot,
                                 const QString& path, ModelRows rows)
{
    const auto work = [snapshot, path, rows](const Progress& progress) {
        try {
            plateau::exportModel(*snapshot, path, progress, rows);
            return QString();
        } catch (const ModelNeedsRows& error) {
            return QString::fromUtf8(error.what());
        }
    };
    const auto done = [&window, snapshot, path](const QString& obstacle) {
        if (obstacle.isEmpty()) {
            window.showNote(tr("Exported"), tr("The model is in %1").arg(QDir::toNativeSeparators(path)));
            return;
        }
        auto* box =
            new QMessageBox(QMessageBox::NoIcon, tr("Export Model"),
                            tr("%1 Export it all the same?").arg(obstacle), QMessageBox::Cancel, &window);
        box->setTextFormat(Qt::PlainText);
        QPushButton* allow = box->addButton(tr("Export with &Rows"), QMessageBox::AcceptRole);
        allow->setObjectName("exportWithRows");
        box->setDefaultButton(QMessageBox::Cancel);
        QObject::connect(allow, &QPushButton::clicked, &window,
                         [&window, snapshot, path] { writeModel(window, snapshot, path, ModelRows::With); });
        window.present(box);
    };
    watchExport(window, Job::start(&window, work, done));
}

void ProjectCommands::exportReport(MainWindow& window)
{
    window.autoplay().setPaused(true);
    auto* dialog =
        new QFileDialog(&window, tr("Export Report"), {}, tr("PDF document (*.pdf);;Web page (*.html)"));
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setDefaultSuffix("pdf");
    dialog->selectFile(suggestedPath(window, "-report.pdf"));
    QObject::connect(dialog, &QFileDialog::filterSelected, dialog, [dialog](const QString& filter) {
        dialog->setDefaultSuffix(filter.contains("*.pdf") ? "pdf" : "html");
    });
    QObject::connect(dialog, &QFileDialog::fileSelected, &window, [&window](const QString& path) {
        const Workspace& workspace = window.workspace();
        try {
            writeReport(workspace.isOpen() ? reportHtml(workspace.project().snapshot(), workspace.status())
                                           : reportHtml(window.sessions().stream.project()),
                        path);
        } catch (const Error& error) {
            window.showError(tr("Nothing was exported"), QString::fromUtf8(error.what()));
            return;
        }
        window.showNote(tr("Exported"), tr("The report is in %1").arg(QDir::toNativeSeparators(path)));
        window.offer(tr("Open it"), [path] { QDesktopServices::openUrl(QUrl::fromLocalFile(path)); });
    });
    window.present(dialog);
}

void ProjectCommands::predict(MainWindow& window)
{
    bool withEmbeddings = false;
    try {
        withEmbeddings = needsEmbeddings(window.workspace().project().snapshot());
    } catch (const Error& error) {
        window.showError(tr("The project cannot be read"), QString::fromUtf8(error.what()));
        return;
    }
    auto* dialog = new PredictDialog(suggestedPath(window, "-predictions.csv"), withEmbeddings, &window);
    if (window.workspace().project().task().hasClasses)
        dialog->offerProbabilities();
    QObject::connect(dialog, &QDialog::accepted, &window, [&window, dialog] {
        const QString path = dialog->outputPath();
        const auto work = [snapshot = window.workspace().project().snapshot(), data = dialog->dataPath(),
                           embeddings = dialog->embeddingsPath(),
                           probabilities = dialog->wantsProbabilities(), path](const Progress& progress) {
            Source source =
                readSource(data, {.labelSets = traitsOf(snapshot.settings.task).hasSets}, progress);
            if (!embeddings.isEmpty())
                source.table.embeddings = readEmbeddings(embeddings, source, progress);
            ExportSummary summary =
                predictFile(snapshot, source, path, {.probabilities = probabilities}, progress);
            for (const Warning& warning : source.warnings)
                summary.warnings.push_back(warningText(warning).toStdString());
            return summary;
        };
        const auto done = [&window, path](const ExportSummary& summary) {
            window.showNote(tr("Predicted"),
                            tr("%1 predictions are in %2")
                                .arg(countText(summary.predicted), QDir::toNativeSeparators(path)),
                            summary.warnings);
        };
        watchExport(window, Job::start(&window, work, done));
    });
    window.present(dialog);
}

void ProjectCommands::saveAs(MainWindow& window)
{
    if (window.autoplay().active()) {
        window.showNote(tr("A replay is not saved"), tr("Export its labels or its charts to keep them."));
        return;
    }
    auto* dialog = new QFileDialog(&window, tr("Save Project As"), {}, tr("Plateau projects (*.plateau)"));
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    // A project never replaces a file, so there is nothing to confirm.
    dialog->setOption(QFileDialog::DontConfirmOverwrite);
    dialog->setDefaultSuffix("plateau");
    dialog->selectFile(suggestedPath(window, tr(" copy") + ".plateau"));
    QObject::connect(dialog, &QFileDialog::fileSelected, &window, [&window](const QString& path) {
        try {
            window.session().saveAs(path);
        } catch (const std::exception& error) {
            window.showError(tr("The project was not saved there"), QString::fromUtf8(error.what()));
            return;
        }
        rememberProject(path);
        emit window.opener().recentProjectsChanged();
        window.showNote(tr("Saved"), tr("You are now working in %1").arg(QDir::toNativeSeparators(path)));
    });
    window.present(dialog);
}

void ProjectCommands::editClasses(MainWindow& window)
{
    window.present(new ClassesDialog(window.workspace(), &window));
}

void ProjectCommands::editGuidelines(MainWindow& window)
{
    auto* dialog =
        new TextDialog(tr("Guidelines"),
                       tr("Say what each class means, and how to decide hard cases. This stands beside every "
                          "item, in the annotators’ copies too."),
                       QString::fromStdString(window.session().guidelines()), &window);
    dialog->resize(560, 440);
    QObject::connect(dialog, &QDialog::accepted, &window, [&window, dialog] {
        window.session().setGuidelines(dialog->text().toStdString());
        window.labelPage().labelActions().guidelines->setChecked(true);
    });
    window.present(dialog);
}

void ProjectCommands::editAnnotator(MainWindow& window)
{
    auto* dialog = new QInputDialog(&window);
    dialog->setWindowTitle(tr("Your Name"));
    dialog->setLabelText(tr("The name that this file records with your labels from now on:"));
    dialog->setTextValue(QString::fromStdString(window.workspace().project().annotator()));
    QObject::connect(dialog, &QInputDialog::textValueSelected, &window, [&window](const QString& text) {
        window.workspace().edit(
            [name = text.trimmed().toStdString()](Project& project) { project.keepAnnotator(name); });
    });
    window.present(dialog);
}

void ProjectCommands::editNote(MainWindow& window)
{
    const ItemId item = window.labelPage().labelActions().item();
    auto* dialog =
        new TextDialog(tr("Note on Item %1").arg(countText(std::size_t(item) + 1)),
                       tr("A note stands beside its item, and can be searched and exported."),
                       QString::fromUtf8(window.workspace().project().labels().noteOf(item)), &window);
    QObject::connect(dialog, &QDialog::accepted, &window, [&window, dialog, item] {
        window.workspace().edit(
            [item, text = dialog->text().toStdString()](Project& project) { project.setNote(item, text); });
    });
    window.present(dialog);
}

void ProjectCommands::confirmLargeEdit(MainWindow& window, std::size_t items,
                                       const std::function<void(Project&)>& edit)
{
    auto* box = new QMessageBox(
        QMessageBox::NoIcon, tr("Change Many Items"),
        tr("Change all %1 selected items? It can be undone, but takes a while.").arg(countText(items)),
        QMessageBox::Cancel, &window);
    QPushButton* change = box->addButton(tr("C&hange Them"), QMessageBox::AcceptRole);
    change->setObjectName("changeMany");
    box->setDefaultButton(QMessageBox::Cancel);
    const auto run = [&window, edit] {
        const auto work = [edit, learner = window.workspace().learner()](Project& project,
                                                                         const Progress& progress) {
            project.asOneAction([&] {
                edit(project);
                progress.check();
            });
            return learner;
        };
        window.editInBackground(tr("Changing the items"), tr("Nothing was changed"), work,
                                [&window, query = window.reviewPage().query()] { window.review(query); });
    };
    QObject::connect(change, &QPushButton::clicked, &window, run, Qt::QueuedConnection);
    window.present(box);
}

void ProjectCommands::editSettings(MainWindow& window)
{
    Workspace& workspace = window.workspace();
    auto* dialog = new SettingsDialog(workspace.project().settings(), &window);
    QObject::connect(dialog, &QDialog::accepted, &workspace,
                     [&workspace, dialog] { workspace.setSettings(dialog->settings()); });
    window.present(dialog);
}

void ProjectCommands::chooseGoal(MainWindow& window, std::string_view offered)
{
    Workspace& workspace = window.workspace();
    if (const TaskTraits& task = workspace.project().task(); !findGoal.method.fits(task.task))
        return window.showError(
            tr("The goal is to train a model"),
            tr("The other goals need one class an item, and this project’s labels are %1.")
                .arg(QString::fromUtf8(task.answers)));
    auto* dialog = new GoalDialog(workspace.project(), offered, &window);
    QObject::connect(dialog, &QDialog::accepted, &workspace, [&workspace, dialog] {
        workspace.setSettings(dialog->applied(workspace.project().settings()));
    });
    window.present(dialog);
}

void ProjectCommands::allowSeveralClasses(MainWindow& window)
{
    Workspace& workspace = window.workspace();
    auto* box = new QMessageBox(QMessageBox::NoIcon, tr("Several Classes an Item"),
                                tr("A class’s key will tick it, and Enter will give the answer. Every label "
                                   "is kept, as an item with that class alone. The goal becomes training a "
                                   "model, and the advice starts afresh. This cannot be undone."),
                                QMessageBox::Cancel, &window);
    QPushButton* allow = box->addButton(tr("&Allow Several"), QMessageBox::AcceptRole);
    allow->setObjectName("allowSeveral");
    QObject::connect(allow, &QPushButton::clicked, &workspace, [&workspace] {
        workspace.setSettings(withTask(workspace.project().settings(), setTask.task));
    });
    window.present(box);
}

void ProjectCommands::chooseFeatures(MainWindow& window)
{
    FeaturesDialog* dialog = nullptr;
    try {
        dialog = new FeaturesDialog(window.workspace().project().snapshot(), &window);
    } catch (const Error& error) {
        window.showError(tr("The project cannot be read"), QString::fromUtf8(error.what()));
        return;
    }
    const auto apply = [&window](const FeaturesDialog::Choice& choice) {
        const auto chooseEncoder = [&window, choice] { window.workspace().encoder().choose(choice.encoder); };
        if (!choice.embeddings)
            return chooseEncoder();
        const auto change = [choice](Project& project, const Progress& progress) {
            const OwnEmbeddings own =
                prepareEmbeddings(project.snapshot(), *choice.embeddings, choice.testEmbeddings, progress);
            project.useEmbeddings(own, progress);
            return std::make_shared<Learner>(own.features);
        };
        window.editInBackground(tr("Changing the features"), tr("The features were not changed"), change,
                                chooseEncoder);
    };
    QObject::connect(
        dialog, &QDialog::accepted, &window, [dialog, apply] { apply(dialog->choice()); },
        Qt::QueuedConnection);
    window.present(dialog);
}

} // namespace plateau
