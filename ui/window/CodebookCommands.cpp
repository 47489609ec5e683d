#include "ui/window/CodebookCommands.h"

#include "core/io/Formats.h"
#include "core/project/export/CodebookExport.h"
#include "core/project/review/Codebook.h"
#include "ui/dialogs/ChatDialog.h"
#include "ui/dialogs/ClassesDialog.h"
#include "ui/dialogs/ThemesDialog.h"
#include "ui/item/ItemWords.h"
#include "ui/review/ReviewQuery.h"
#include "ui/session/GuessWorker.h"
#include "ui/widgets/PathField.h"
#include "ui/window/MainWindow.h"
#include "ui/window/ProjectCommands.h"

#include <QApplication>
#include <QDir>
#include <QFileDialog>

#include <algorithm>

namespace plateau {

void CodebookCommands::editClasses(MainWindow& window)
{
    auto* dialog = new ClassesDialog(window.workspace(), &window);
    QObject::connect(dialog, &ClassesDialog::revisitRequested, &window, [&window](ClassId id, ClassId among) {
        window.dismissMessages();
        window.review(
            {.revisit = id, .filter = {.labelClass = among < 0 ? std::nullopt : std::optional(among)}});
    });
    window.present(dialog);
}

void CodebookCommands::showThemes(MainWindow& window)
{
    window.present(new ThemesDialog(window.workspace(), &window));
}

void CodebookCommands::askChatModel(MainWindow& window)
{
    // That page has the run's progress, and its Cancel.
    window.showView(View::Label);
    if (!window.workspace().guesser().busy())
        window.present(new ChatDialog(window.workspace(), &window));
}

void CodebookCommands::exportCodebook(MainWindow& window)
{
    QStringList filters;
    for (const std::string_view name : codebookFormats)
        filters << fileFilter(formatNamed(name, Access::Write), Access::Write);
    QFileDialog* dialog = fileDialog(&window, tr("Export Codebook"), PathField::Purpose::Save, filters,
                                     ProjectCommands::suggestedPath(window, "-codebook.xlsx"));
    QObject::connect(dialog, &QFileDialog::fileSelected, &window, [&window](const QString& path) {
        window.attempt(tr("Nothing was exported"), [&] {
            const std::vector<std::string> warnings =
                plateau::exportCodebook(window.workspace().project().snapshot(), path);
            window.showNote(tr("Exported"), tr("The codebook is in %1").arg(QDir::toNativeSeparators(path)),
                            warnings);
        });
    });
    window.present(dialog);
}

void CodebookCommands::offerEarlierItems(MainWindow& window)
{
    // Whoever has labeled fewer items still remembers them.
    constexpr std::size_t manyEarlier = 20;
    Workspace& workspace = window.workspace();
    const auto offered = std::make_shared<ClassId>();
    QObject::connect(&workspace, &Workspace::projectChanged, &window, [&workspace, offered] {
        *offered = workspace.isOpen() ? workspace.project().log().nextClassId() : 0;
    });
    QObject::connect(&workspace, &Workspace::edited, &window, [&window, &workspace, offered] {
        if (!workspace.isOpen())
            return;
        const Project& project = workspace.project();
        const ClassId id = project.log().nextClassId() - 1;
        if (std::exchange(*offered, id + 1) > id || !project.labels().findClass(id))
            return;
        const std::size_t earlier = labeledBeforeClass(project.labels(), project.settings().task, id).size();
        if (earlier < manyEarlier)
            return;
        window.showNote(
            tr("“%1” is new").arg(shortText(project.labels().findClass(id)->name, 40)),
            tr("%1 were labeled before it. Some of them may belong to it.").arg(itemsText(earlier)));
        window.offer(tr("Show the likeliest"), [&window, id] { window.review({.revisit = id}); });
        // Further edits in a dialog must not take the offer away before it can be seen.
        if (QApplication::activeModalWidget())
            window.keepMessage();
    });
}

} // namespace plateau
