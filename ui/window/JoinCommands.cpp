#include "ui/window/JoinCommands.h"

#include "core/io/Formats.h"
#include "core/io/Npy.h"
#include "core/project/export/ModelExport.h"
#include "core/project/intake/Addition.h"
#include "core/wording/GoalText.h"
#include "ui/dialogs/Dialogs.h"
#include "ui/import/AddDataDialog.h"
#include "ui/item/ItemWords.h"
#include "ui/review/ReviewQuery.h"
#include "ui/session/Job.h"
#include "ui/widgets/PathField.h"
#include "ui/window/MainWindow.h"
#include "ui/window/Opener.h"
#include "ui/window/ProjectCommands.h"

#include <QDir>

namespace plateau {

void JoinCommands::askToAddFile(MainWindow& window)
{
    window.opener().ask(tr("Add Data"), fileFilters(Access::Read),
                        [&window](const QString& path) { addData(window, path); });
}

void JoinCommands::askToAddFolder(MainWindow& window)
{
    window.opener().ask(tr("Add a Folder"), {}, [&window](const QString& path) { addData(window, path); });
}

void JoinCommands::addData(MainWindow& window, const QString& path)
{
    const Workspace& workspace = window.workspace();
    const auto add = [&window, &workspace](const MoreData& data) {
        auto work = [snapshot = workspace.project().snapshot(), data](const Progress& progress) {
            if (!data.embeddings.isEmpty())
                data.source->table.embeddings = readEmbeddings(data.embeddings, *data.source, progress);
            return std::make_shared<const Addition>(
                prepareAddition(snapshot, *data.source, data.keepsLabels, progress));
        };
        const auto done =
            [&window, project = workspace.project().path()](const std::shared_ptr<const Addition>& addition) {
                if (window.workspace().isOpen() && window.workspace().project().path() == project)
                    takeIn(window, addition);
            };
        window.follow(Job::start(&window, std::move(work), done), tr("Preparing the data"),
                      tr("Nothing was added"));
    };
    window.attempt(tr("Nothing was added"), [&] {
        window.present(addDataDialog(&window, workspace.project().snapshot(), path, add));
    });
}

void JoinCommands::takeIn(MainWindow& window, const std::shared_ptr<const Addition>& addition)
{
    const auto change = [addition](Project& project, const Progress& progress) {
        project.addData(*addition, progress);
        return std::make_shared<Learner>(addition->features);
    };
    const auto done = [&window, addition] {
        QStringList parts;
        if (addition->known > 0)
            parts << tr("Rows that the project already has: %1. Labels updated from them: %2.")
                         .arg(countText(addition->known), countText(addition->updates.size()));
        if (addition->duplicates > 0)
            parts << tr("Repeats of earlier items, which share their label: %1.")
                         .arg(countText(addition->duplicates));
        if (addition->labeled > 0)
            parts << tr("Already labeled: %1.").arg(countText(addition->labeled));
        if (!addition->guesses.empty())
            parts
                << tr("Guesses that the model now starts from: %1.").arg(countText(addition->guesses.size()));
        if (!addition->newClasses.empty())
            parts << tr("New classes: %1.").arg(namesText(addition->newClasses));
        if (addition->reserved > 0)
            parts << tr(
                "The accuracy must now hold for the new items too, so it rests on fewer checks for a while.");
        if (addition->items > 0 || !addition->updates.empty())
            parts << (addition->guesses.empty() ? tr("Undo takes all of it back.")
                                                : tr("Undo takes back the items and the labels."));
        window.showNote(addition->items > 0         ? tr("Added %1").arg(itemsText(addition->items))
                        : addition->guesses.empty() ? tr("No new items")
                                                    : tr("Added the guesses"),
                        parts.join(' '), addition->warnings);
    };
    window.editInBackground(tr("Adding the data"), tr("Nothing was added"), change, done);
}

void JoinCommands::askToShare(MainWindow& window)
{
    askForCopies(window, false);
}

void JoinCommands::askForScreeners(MainWindow& window)
{
    askForCopies(window, true);
}

void JoinCommands::askForCopies(MainWindow& window, bool blind)
{
    const auto share = [&window](const std::vector<Dialogs::Copy>& copies) {
        const Project& project = window.workspace().project();
        auto work = [snapshot = project.snapshot(), copies](const Progress& progress) {
            writeCopies(snapshot, copies, progress);
        };
        const auto done = [&window, copies, pictures = !columnsWith(project.columns(), Role::Image).empty()] {
            std::vector<std::string> files;
            files.reserve(copies.size());
            for (const Dialogs::Copy& copy : copies)
                files.push_back(QFileInfo(copy.path).fileName().toStdString());
            const QString folder = QDir::toNativeSeparators(QFileInfo(copies.front().path).absolutePath());
            const QString aboutPictures =
                QFileInfo::exists(sharePicturesFolder(copies.front().path))
                    ? tr("Send each with its own folder of pictures, as the names of yours tell the labels.")
                    : tr("The pictures are not inside: send their folder too.");
            window.showNote(tr("Ready to hand out"), tr("In %1: %2").arg(folder, namesText(files)) +
                                                         (pictures ? '\n' + aboutPictures : QString()));
        };
        window.follow(Job::start(&window, std::move(work), done), tr("Making the copies"),
                      tr("No copy was made"));
    };
    const auto warnAndShare = [&window, share](const std::vector<Dialogs::Copy>& copies) {
        const Snapshot whole = window.workspace().project().snapshot();
        for (const Dialogs::Copy& copy : copies) {
            if (const std::optional<ClaimLoss> loss = claimLossInShare(whole, copy.options))
                return ProjectCommands::confirmLoss(window, lossText(*loss), [=] { share(copies); });
        }
        share(copies);
    };
    window.present(Dialogs::share(&window, ProjectCommands::suggestedPath(window, {}), warnAndShare, blind));
}

void JoinCommands::askToMerge(MainWindow& window)
{
    window.opener().ask(tr("Merge Another Annotator’s Copy"), projectFilters(),
                        [&window](const QString& path) { merge(window, path); });
}

void JoinCommands::merge(MainWindow& window, const QString& path)
{
    const Workspace& workspace = window.workspace();
    auto work = [snapshot = workspace.project().snapshot(), path](const Progress& progress) {
        return std::make_shared<const MergePlan>(planMerge(snapshot, path, progress));
    };
    const auto done = [&window, &workspace, path,
                       project = workspace.project().path()](const std::shared_ptr<const MergePlan>& plan) {
        if (!workspace.isOpen() || workspace.project().path() != project)
            return;
        QDialog* dialog = Dialogs::merge(&window, path, *plan);
        QObject::connect(
            dialog, &QDialog::accepted, &window, [&window, plan] { takeIn(window, plan); },
            Qt::QueuedConnection);
        window.present(dialog);
    };
    window.follow(Job::start(&window, std::move(work), done), tr("Comparing the copies"),
                  tr("Nothing was merged"));
}

void JoinCommands::takeIn(MainWindow& window, const std::shared_ptr<const MergePlan>& plan)
{
    const auto change = [plan, learner = window.workspace().learner()](Project& project, const Progress&) {
        project.merge(*plan);
        return learner;
    };
    const auto done = [&window, plan] {
        window.showNote(tr("Merged"), tr("New or changed: %1. Conflicts to settle: %2.")
                                          .arg(itemsText(plan->labels), countText(plan->conflicts)));
        if (plan->conflicts > 0)
            window.offer(tr("Settle them"),
                         [&window] { window.review({.filter = {ReviewFilter::Show::Conflict}}); });
    };
    window.editInBackground(tr("Merging"), tr("Nothing was merged"), change, done);
}

} // namespace plateau
