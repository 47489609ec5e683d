#include "ui/window/ProjectCommands.h"

#include "core/goals/Goal.h"
#include "core/goals/find/Stages.h"
#include "core/io/Npy.h"
#include "core/project/Learner.h"
#include "core/project/export/ModelExport.h"
#include "core/project/intake/Encoding.h"
#include "core/project/intake/RowTargets.h"
#include "ui/dialogs/Dialogs.h"
#include "ui/dialogs/ExportDialog.h"
#include "ui/dialogs/SettingsDialog.h"
#include "ui/item/ItemWords.h"
#include "ui/item/LabelActions.h"
#include "ui/labeling/LabelPage.h"
#include "ui/report/ProjectReport.h"
#include "ui/report/ResultsPage.h"
#include "ui/review/ReviewPage.h"
#include "ui/session/Autoplay.h"
#include "ui/session/EncoderWorker.h"
#include "ui/session/Job.h"
#include "ui/session/RecentProjects.h"
#include "ui/widgets/PathField.h"
#include "ui/window/MainWindow.h"
#include "ui/window/Opener.h"

#include <QAction>
#include <QApplication>
#include <QDesktopServices>
#include <QDir>
#include <QInputDialog>
#include <QMessageBox>

namespace plateau {

QString ProjectCommands::suggestedPath(MainWindow& window, const QString& ending)
{
    const QFileInfo project(window.session().path());
    QDir folder = project.absoluteDir();
    if (window.autoplay().active() || folder == QDir(sampleFolder()))
        folder = documentsFolder();
    return folder.filePath(project.completeBaseName() + ending);
}

void ProjectCommands::exportLabels(MainWindow& window)
{
    window.autoplay().setPaused(true);
    askToExport(window, window.session().prepareExport(), "-labels.csv");
}

void ProjectCommands::exportListed(MainWindow& window, const std::vector<ItemId>& items)
{
    ExportOffer offer = window.session().prepareExport();
    offer.chosen = items;
    offer.chosenTitle = tr("The &items that Review lists");
    askToExport(window, offer, "-listed.csv");
}

void ProjectCommands::exportIncluded(MainWindow& window)
{
    const Project& project = window.workspace().project();
    ExportOffer offer = window.session().prepareExport();
    offer.chosen = includedItems(project.log(), project.settings());
    offer.chosenTitle = tr("The &included records, once each");
    askToExport(window, offer, "-included.csv");
}

void ProjectCommands::askToExport(MainWindow& window, const ExportOffer& offer, const QString& ending)
{
    window.autoplay().setPaused(true);
    auto* dialog = new ExportDialog(suggestedPath(window, ".plateau"), offer, &window);
    dialog->setPath(suggestedPath(window, ending));
    const auto resume = [&window] { window.session().endExport(); };
    QObject::connect(dialog, &QDialog::rejected, &window, resume);
    QObject::connect(dialog, &QDialog::accepted, &window, [&window, dialog, offer, resume] {
        const QString path = dialog->path();
        const auto work = [write = window.session().exporter(), path, options = dialog->options()](
                              const Progress& progress) { return write(path, options, progress); };
        const auto done = [&window, path, offer](const ExportSummary& summary) {
            window.showNote(
                tr("Exported"),
                (summary.rows == summary.labeled + summary.predicted
                     ? tr("%1 labeled and %2 predicted items are in %3")
                     : tr("%1 labeled, %2 predicted and %4 other items are in %3")
                           .replace("%4", countText(summary.rows - summary.labeled - summary.predicted)))
                        .arg(countText(summary.labeled), countText(summary.predicted),
                             QDir::toNativeSeparators(path)) +
                    (summary.predicted > 0 ? '\n' + offer.quality : QString()),
                summary.warnings);
        };
        const Job* job =
            window.follow(Job::start(&window, work, done), tr("Exporting"), tr("Nothing was exported"));
        QObject::connect(job, &Job::finished, &window, resume);
    });
    window.present(dialog);
}

void ProjectCommands::askToSave(MainWindow& window, const QString& title, const QStringList& filters,
                                const QString& ending, const std::function<void(const QString&)>& use)
{
    QFileDialog* dialog =
        fileDialog(&window, title, PathField::Purpose::Save, filters, suggestedPath(window, ending));
    // A project never replaces a file, so there is nothing to confirm.
    dialog->setOption(QFileDialog::DontConfirmOverwrite, ending.endsWith(".plateau"));
    QObject::connect(dialog, &QFileDialog::fileSelected, &window, use);
    window.present(dialog);
}

void ProjectCommands::confirm(MainWindow& window, const QString& title, const QString& question,
                              const QString& action, const char* name, const std::function<void()>& act)
{
    // Over a dialog that stays open, as that of the classes does, so that it blocks that dialog too.
    QWidget* const dialog = QApplication::activeModalWidget();
    auto* box =
        new QMessageBox(QMessageBox::NoIcon, title, question, QMessageBox::Cancel, dialog ? dialog : &window);
    box->setTextFormat(Qt::PlainText);
    QPushButton* button = box->addButton(action, QMessageBox::AcceptRole);
    button->setObjectName(name);
    box->setDefaultButton(QMessageBox::Cancel);
    QObject::connect(button, &QPushButton::clicked, &window, act, Qt::QueuedConnection);
    window.present(box);
}

void ProjectCommands::confirmLoss(MainWindow& window, const QString& warning,
                                  const std::function<void()>& act)
{
    confirm(window, tr("The Stop Is at Stake"), warning, tr("&Go Ahead"), "acceptLoss", act);
}

void ProjectCommands::exportModel(MainWindow& window)
{
    askToSave(
        window, tr("Export Model"), {tr("JSON (*.json)")}, "-model.json", [&window](const QString& path) {
            writeModel(window, std::make_shared<const Snapshot>(window.workspace().project().snapshot()),
                       path, ModelRows::Without);
        });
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
        if (obstacle.isEmpty())
            return window.showNote(tr("Exported"),
                                   tr("The model is in %1").arg(QDir::toNativeSeparators(path)));
        confirm(window, tr("Export Model"), tr("%1 Export it all the same?").arg(obstacle),
                tr("Export with &Rows"), "exportWithRows",
                [&window, snapshot, path] { writeModel(window, snapshot, path, ModelRows::With); });
    };
    window.follow(Job::start(&window, work, done), tr("Exporting"), tr("Nothing was exported"));
}

void ProjectCommands::exportReport(MainWindow& window)
{
    window.autoplay().setPaused(true);
    const auto html = [&window, &workspace = window.workspace()] {
        return workspace.isOpen() ? reportHtml(workspace.project().snapshot(), workspace.status())
                                  : reportHtml(window.sessions().stream.project());
    };
    const auto write = [&window, html](const QString& path) {
        if (!window.attempt(tr("Nothing was exported"), [&] { writeReport(html(), path); }))
            return;
        window.showNote(tr("Exported"), tr("The report is in %1").arg(QDir::toNativeSeparators(path)));
        window.offer(tr("Open it"), [path] { QDesktopServices::openUrl(QUrl::fromLocalFile(path)); });
    };
    askToSave(window, tr("Export Report"), {tr("PDF document (*.pdf)"), tr("Web page (*.html)")},
              "-report.pdf", write);
}

void ProjectCommands::exportResults(MainWindow& window)
{
    const auto write = [&window](const QString& path) {
        const auto step = [&] {
            writeResults(window.workspace().project().snapshot(), window.resultsPage().results(), path);
        };
        if (!window.attempt(tr("Nothing was exported"), step))
            return;
        window.showNote(tr("Exported"), tr("The results are in %1").arg(QDir::toNativeSeparators(path)));
        window.offer(tr("Open it"), [path] { QDesktopServices::openUrl(QUrl::fromLocalFile(path)); });
    };
    if (window.resultsPage().results().isFlow())
        return askToSave(window, tr("Export Results"),
                         {tr("The flow diagram, as PDF (*.pdf)"),
                          tr("The flow diagram, as a drawing (*.svg)"),
                          tr("The flow diagram, as a picture (*.png)"), tr("The whole page (*.html)"),
                          tr("The counts of each search, for Excel (*.xlsx)"),
                          tr("The counts of each search, as CSV (*.csv)")},
                         "-prisma.pdf", write);
    askToSave(window, tr("Export Results"),
              {tr("The table, for Excel (*.xlsx)"), tr("The table, as CSV (*.csv)"),
               tr("The chart, as a drawing (*.svg)"), tr("The chart, as a picture (*.png)"),
               tr("Both, with the methods (*.pdf)")},
              "-results.xlsx", write);
}

void ProjectCommands::predict(MainWindow& window)
{
    const auto predict = [&window](const Dialogs::NewData& asked) {
        auto work = [snapshot = window.workspace().project().snapshot(), asked](const Progress& progress) {
            Source source = readSource(asked.data, readOptionsFor(snapshot.settings.task), progress);
            if (!asked.embeddings.isEmpty())
                source.table.embeddings = readEmbeddings(asked.embeddings, source, progress);
            ExportSummary summary =
                predictFile(snapshot, source, asked.output, {.probabilities = asked.probabilities}, progress);
            std::ranges::copy(warningTexts(source.warnings), std::back_inserter(summary.warnings));
            return summary;
        };
        const auto done = [&window, path = asked.output](const ExportSummary& summary) {
            window.showNote(tr("Predicted"),
                            tr("%1 predictions are in %2")
                                .arg(countText(summary.predicted), QDir::toNativeSeparators(path)),
                            summary.warnings);
        };
        window.follow(Job::start(&window, std::move(work), done), tr("Exporting"),
                      tr("Nothing was exported"));
    };
    window.attempt(tr("The project cannot be read"), [&] {
        window.present(Dialogs::predict(&window, window.workspace().project().snapshot(),
                                        suggestedPath(window, "-predictions.csv"), predict));
    });
}

void ProjectCommands::saveAs(MainWindow& window)
{
    if (window.autoplay().active()) {
        window.showNote(tr("A replay is not saved"), tr("Export its labels or its charts to keep them."));
        return;
    }
    const auto save = [&window](const QString& path) {
        if (!window.attempt(tr("The project was not saved there"), [&] { window.session().saveAs(path); }))
            return;
        rememberProject(path);
        emit window.opener().recentProjectsChanged();
        window.showNote(tr("Saved"), tr("You are now working in %1").arg(QDir::toNativeSeparators(path)));
    };
    askToSave(window, tr("Save Project As"), projectFilters(), tr(" copy") + ".plateau", save);
}

void ProjectCommands::editGuidelines(MainWindow& window)
{
    const auto save = [&window](const std::string& text) {
        window.session().setGuidelines(text);
        window.labelPage().labelActions().guidelines->setChecked(true);
    };
    QDialog* dialog =
        Dialogs::text(&window, tr("Guidelines"),
                      tr("Say what each class means, and how to decide hard cases. This stands beside every "
                         "item, in the annotators’ copies too."),
                      QString::fromStdString(window.session().guidelines()), save);
    dialog->resize(560, 440);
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

void ProjectCommands::editReasons(MainWindow& window)
{
    QStringList lines;
    for (const std::string& reason : reasonList(window.workspace().project().log()))
        lines << QString::fromStdString(reason);
    const auto save = [&window](const std::string& text) {
        window.workspace().edit([text](Project& project) { project.setReasonList(text); });
    };
    window.present(Dialogs::text(&window, tr("Reasons to Exclude"),
                                 tr("Write one on each line, the most important first. Records keep the "
                                    "reasons that they have."),
                                 lines.join('\n'), save));
}

void ProjectCommands::editNote(MainWindow& window)
{
    const ItemId item = window.labelPage().labelActions().item();
    const auto save = [&window, item](const std::string& text) {
        window.workspace().edit([item, text](Project& project) { project.setNote(item, text); });
    };
    window.present(Dialogs::text(&window, tr("Note on Item %1").arg(countText(std::size_t(item) + 1)),
                                 tr("A note stands beside its item, and can be searched and exported."),
                                 QString::fromUtf8(window.workspace().project().labels().noteOf(item)),
                                 save));
}

void ProjectCommands::confirmLargeEdit(MainWindow& window, std::size_t items,
                                       const std::function<void(Project&)>& edit)
{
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
    confirm(window, tr("Change Many Items"),
            tr("Change all %1 selected items? It can be undone, but takes a while.").arg(countText(items)),
            tr("C&hange Them"), "changeMany", run);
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
    window.present(
        Dialogs::goal(&window, workspace.project(), offered,
                      [&workspace](const Settings& settings) { workspace.setSettings(settings); }));
}

void ProjectCommands::allowSeveralClasses(MainWindow& window)
{
    Workspace& workspace = window.workspace();
    confirm(window, tr("Several Classes for Each Item"),
            tr("A class’s key will tick it, and Enter will give the answer. Every label "
               "is kept, as an item with that class alone. The goal becomes training a "
               "model, and the advice starts afresh. This cannot be undone."),
            tr("&Allow Several"), "allowSeveral", [&workspace] {
                if (const TaskTraits* wider = workspace.project().task().wider)
                    workspace.setSettings(withTask(workspace.project().settings(), wider->task));
            });
}

void ProjectCommands::chooseFeatures(MainWindow& window)
{
    const auto apply = [&window](const Dialogs::Features& choice) {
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
    window.attempt(tr("The project cannot be read"), [&] {
        window.present(Dialogs::features(&window, window.workspace().project().snapshot(), apply));
    });
}

} // namespace plateau
