#include "ui/ProjectDialogs.h"

#include "core/io/Npy.h"
#include "core/project/TrainedModel.h"
#include "ui/Job.h"
#include "ui/MainWindow.h"
#include "ui/Opener.h"
#include "ui/RecentProjects.h"
#include "ui/Replay.h"
#include "ui/dialogs/ClassesDialog.h"
#include "ui/dialogs/ExportDialog.h"
#include "ui/dialogs/PredictDialog.h"
#include "ui/dialogs/SettingsDialog.h"
#include "ui/labeling/Look.h"

#include <QDir>
#include <QFileDialog>
#include <QStandardPaths>

namespace plateau {

QString ProjectDialogs::suggestedPath(MainWindow& window, const QString& ending)
{
    const QFileInfo project(window.workspace().project().path());
    QDir folder = project.absoluteDir();
    if (window.replay().active() || folder == QDir(Opener::sampleFolder())) {
        const QDir documents(QStandardPaths::writableLocation(QStandardPaths::DocumentsLocation));
        folder = documents.exists() ? documents : QDir::home();
    }
    return folder.filePath(project.completeBaseName() + ending);
}

void ProjectDialogs::exportLabels(MainWindow& window)
{
    const Workspace& workspace = window.workspace();
    window.replay().setPaused(true);
    auto* dialog = new ExportDialog(suggestedPath(window, ".plateau"), workspace.status(), &window);
    QObject::connect(dialog, &QDialog::accepted, &window, [&window, &workspace, dialog] {
        const QString path = dialog->path();
        const auto work = [snapshot = workspace.project().snapshot(), learner = workspace.learner(), path,
                           options = dialog->options()](const Progress& progress) {
            return exportProject(snapshot, *learner, path, options, progress);
        };
        const auto done = [&window, path](const ExportSummary& summary) {
            window.showNote(tr("Exported"),
                            tr("%1 labeled and %2 predicted items are in %3")
                                .arg(countText(summary.labeled), countText(summary.predicted),
                                     QDir::toNativeSeparators(path)),
                            summary.warnings);
        };
        watchExport(window, Job::start(&window, work, done));
    });
    window.present(dialog);
}

void ProjectDialogs::watchExport(MainWindow& window, Job* job)
{
    job->showProgress(&window, tr("Exporting"));
    QObject::connect(job, &Job::failed, &window, [&window](const QString& message) {
        window.showError(tr("Nothing was exported"), message);
    });
}

void ProjectDialogs::exportModel(MainWindow& window)
{
    auto* dialog = new QFileDialog(&window, tr("Export Model"), {}, tr("JSON (*.json)"));
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setDefaultSuffix("json");
    dialog->selectFile(suggestedPath(window, "-model.json"));
    QObject::connect(dialog, &QFileDialog::fileSelected, &window, [&window](const QString& path) {
        const auto work = [snapshot = window.workspace().project().snapshot(),
                           path](const Progress& progress) {
            plateau::exportModel(snapshot, path, progress);
            return QDir::toNativeSeparators(path);
        };
        const auto done = [&window](const QString& written) {
            window.showNote(tr("Exported"), tr("The model is in %1").arg(written));
        };
        watchExport(window, Job::start(&window, work, done));
    });
    window.present(dialog);
}

void ProjectDialogs::predict(MainWindow& window)
{
    bool withEmbeddings = false;
    try {
        withEmbeddings = needsEmbeddings(window.workspace().project().snapshot());
    } catch (const Error& error) {
        window.showError(tr("The project cannot be read"), QString::fromUtf8(error.what()));
        return;
    }
    auto* dialog = new PredictDialog(suggestedPath(window, "-predictions.csv"), withEmbeddings, &window);
    QObject::connect(dialog, &QDialog::accepted, &window, [&window, dialog] {
        const QString path = dialog->outputPath();
        const auto work = [snapshot = window.workspace().project().snapshot(), data = dialog->dataPath(),
                           embeddings = dialog->embeddingsPath(), path](const Progress& progress) {
            Source source = readSource(data, {}, progress);
            if (!embeddings.isEmpty())
                source.table.embeddings = readEmbeddings(embeddings, source, progress);
            ExportSummary summary = predictFile(snapshot, source, path, {}, progress);
            for (const Warning& warning : source.warnings)
                summary.warnings.push_back(warning.line == 0
                                               ? warning.message
                                               : fmt::format("Line {}: {}", warning.line, warning.message));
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

void ProjectDialogs::saveAs(MainWindow& window)
{
    if (window.replay().active()) {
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
            window.workspace().saveAs(path);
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

void ProjectDialogs::editClasses(MainWindow& window)
{
    Workspace& workspace = window.workspace();
    auto* dialog = new ClassesDialog(workspace.project().labels().classes(), &window);
    const auto apply = [&workspace, dialog](const Workspace::Edit& change) {
        if (workspace.edit(change))
            dialog->setClasses(workspace.project().labels().classes());
        else
            dialog->showError(workspace.problem().message);
    };
    QObject::connect(dialog, &ClassesDialog::addRequested, dialog, [apply](const QString& name) {
        apply([name](Project& project) { project.addClass(name.toStdString()); });
    });
    QObject::connect(dialog, &ClassesDialog::renameRequested, dialog,
                     [apply](ClassId id, const QString& name) {
                         apply([id, name](Project& project) { project.renameClass(id, name.toStdString()); });
                     });
    window.present(dialog);
}

void ProjectDialogs::editSettings(MainWindow& window)
{
    Workspace& workspace = window.workspace();
    auto* dialog = new SettingsDialog(workspace.project().settings(), &window);
    QObject::connect(dialog, &QDialog::accepted, &workspace,
                     [&workspace, dialog] { workspace.setSettings(dialog->settings()); });
    window.present(dialog);
}

} // namespace plateau
