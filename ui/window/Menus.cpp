#include "ui/window/Menus.h"

#include "core/io/Samples.h"
#include "ui/charts/ChartExport.h"
#include "ui/charts/CurvesPanel.h"
#include "ui/details/DetailsPage.h"
#include "ui/dialogs/Dialogs.h"
#include "ui/dialogs/DuplicatesDialog.h"
#include "ui/item/LabelActions.h"
#include "ui/labeling/LabelPage.h"
#include "ui/review/ReviewPage.h"
#include "ui/session/Autoplay.h"
#include "ui/session/RecentProjects.h"
#include "ui/stream/StreamPanel.h"
#include "ui/widgets/Theme.h"
#include "ui/window/CodebookCommands.h"
#include "ui/window/JoinCommands.h"
#include "ui/window/MainWindow.h"
#include "ui/window/Opener.h"
#include "ui/window/ProjectCommands.h"

#include <QActionGroup>
#include <QDir>
#include <QMenuBar>

#include <functional>

namespace plateau {

namespace {

/// A project of any kind.
bool hasSession(MainWindow& window)
{
    return window.session().isOpen();
}

bool hasPool(MainWindow& window)
{
    return window.workspace().isOpen();
}

/// A pool that is no replay.
bool hasOwnPool(MainWindow& window)
{
    return hasPool(window) && !window.autoplay().active();
}

bool hasClassTask(MainWindow& window)
{
    return hasPool(window) && window.workspace().project().task().hasClasses;
}

bool hasPictures(MainWindow& window)
{
    return hasPool(window) && !columnsWith(window.workspace().project().columns(), Role::Image).empty();
}

} // namespace

Menus::Menus(MainWindow& window)
    : QObject(&window)
    , m_window(window)
{
    QMenuBar* bar = window.menuBar();
    fillFile(bar->addMenu(tr("&File")));
    fillEdit(bar->addMenu(tr("&Edit")));
    fillLabel(bar->addMenu(tr("&Label")));
    fillView(bar->addMenu(tr("&View")));
    fillHelp(bar->addMenu(tr("&Help")));
}

template <typename Run>
QAction* Menus::add(QMenu* menu, const QString& text, const QKeySequence& key, Run run, Condition needs)
{
    QAction* action = menu->addAction(text);
    action->setShortcut(key);
    action->setAutoRepeat(false);
    connect(action, &QAction::triggered, this, [&, run = std::move(run)] {
        if constexpr (std::is_invocable_v<Run, MainWindow&>)
            std::invoke(run, m_window);
        else if constexpr (std::is_invocable_v<Run, Opener&>)
            std::invoke(run, m_window.opener());
        else
            run();
    });
    if (needs)
        enableIf(action, needs);
    return action;
}

void Menus::enableIf(QAction* action, Condition holds)
{
    const auto refresh = [this, action, holds] { action->setEnabled(holds(m_window)); };
    m_window.sessions().connect(&Session::projectChanged, action, refresh);
    connect(&m_window.autoplay(), &Autoplay::changed, action, refresh);
    refresh();
}

void Menus::fillFile(QMenu* menu)
{
    Opener* opener = &m_window.opener();
    add(menu, tr("Open &Data…"), Qt::CTRL | Qt::Key_N, &Opener::askForData);
    add(menu, tr("Open &Folder…"), Qt::CTRL | Qt::SHIFT | Qt::Key_N, &Opener::askForFolder);
    add(menu, tr("Label a S&tream…"), Qt::CTRL | Qt::Key_T, &Opener::askForStream);
    add(menu, tr("&Open Project…"), Qt::CTRL | Qt::Key_O, &Opener::askForProject);
    add(menu, tr("Watch a Pro&ject Being Labeled…"), {}, &Opener::askToWatchLive);
    QMenu* recent = menu->addMenu(tr("Open &Recent"));
    connect(recent, &QMenu::aboutToShow, this, [this, recent] { fillRecent(recent); });

    menu->addSeparator();
    QMenu* label = menu->addMenu(tr("Label a &Sample"));
    QMenu* watch = menu->addMenu(tr("&Watch It Label Itself"));
    for (const Sample& sample : samples()) {
        add(label, sample.title, {}, [opener, name = sample.name] { opener->labelSample(name); });
        add(watch, sample.title, {}, [opener, name = sample.name] { opener->watchSample(name); });
    }
    watch->addSeparator();
    add(watch, tr("A Fully Labeled &File…"), {}, &Opener::askForReplay);

    menu->addSeparator();
    QMenu* more = menu->addMenu(tr("Add Data to Th&is Project"));
    enableIf(more->menuAction(), hasOwnPool);
    add(more, tr("From a &File…"), {}, JoinCommands::askToAddFile);
    add(more, tr("From a F&older…"), {}, JoinCommands::askToAddFolder);
    add(menu, tr("Share with A&nnotators…"), {}, JoinCommands::askToShare, hasOwnPool);
    add(menu, tr("Set &Up Two Screeners…"), {}, JoinCommands::askForScreeners, hasOwnPool);
    add(menu, tr("Mer&ge a Copy…"), {}, JoinCommands::askToMerge, hasOwnPool);

    menu->addSeparator();
    add(menu, tr("Save &As…"), Qt::CTRL | Qt::SHIFT | Qt::Key_S, ProjectCommands::saveAs, hasSession);
    add(menu, tr("Restore &Backup…"), {}, &Opener::askToRestore);
    add(menu, tr("Rescue a Damaged Project…"), {}, &Opener::askToRescue);
    add(menu, tr("Re&link Pictures…"), {}, &Opener::askToRelink, hasPictures);
    menu->addSeparator();
    add(menu, tr("&Export Labels…"), Qt::CTRL | Qt::Key_E, ProjectCommands::exportLabels, hasSession);
    add(menu, tr("Export Re&port…"), Qt::CTRL | Qt::Key_P, ProjectCommands::exportReport, hasSession);
    add(menu, tr("Export Codeboo&k…"), {}, CodebookCommands::exportCodebook, hasClassTask);
    add(menu, tr("Export &Model…"), {}, ProjectCommands::exportModel, hasPool);
    add(menu, tr("Appl&y Model to New Data…"), {}, ProjectCommands::predict, hasPool);
    QMenu* charts = menu->addMenu(tr("Export C&hart"));
    enableIf(charts->menuAction(), hasSession);
    const CurvesPanel* curves = &m_window.labelPage().curves();
    add(charts, tr("&Accuracy or Error…"), {},
        [this, curves] { askToExportChart(&m_window, curves->accuracyData()); });
    add(
        charts, tr("The Curve That &Decides…"), {},
        [this, curves] { askToExportChart(&m_window, curves->decidingData()); }, hasPool);
    add(charts, tr("Model &Stability…"), {},
        [this, curves] { askToExportChart(&m_window, curves->stabilityData()); });
    add(
        charts, tr("The &Rule Selected in Details…"), {},
        [this] { askToExportChart(&m_window, m_window.detailsPage().ruleData()); }, hasPool);

    menu->addSeparator();
    add(
        menu, tr("&Close Project"), Qt::CTRL | Qt::Key_W, [this] { m_window.workspace().close(); },
        hasSession);
    add(menu, tr("&Quit"), Qt::CTRL | Qt::Key_Q, &MainWindow::close)->setMenuRole(QAction::QuitRole);
}

void Menus::fillRecent(QMenu* menu)
{
    menu->clear();
    Opener* opener = &m_window.opener();
    const QStringList paths = recentProjects();
    for (const QString& path : paths)
        add(menu, QDir::toNativeSeparators(path).replace('&', "&&"), {},
            [opener, path] { opener->openProject(path); });
    menu->addSeparator();
    add(menu, tr("&Clear List"), {}, [opener] {
        forgetProjects();
        emit opener->recentProjectsChanged();
    })->setEnabled(!paths.isEmpty());
}

void Menus::fillEdit(QMenu* menu)
{
    const LabelActions& actions = m_window.labelPage().labelActions();
    menu->addActions({actions.undo, actions.redo});
    menu->addSeparator();
    add(menu, tr("&Find Items"), Qt::CTRL | Qt::Key_F, &MainWindow::search, hasSession);
    add(
        menu, tr("Find Likely &Mistakes"), Qt::CTRL | Qt::SHIFT | Qt::Key_M,
        [this] { m_window.review({.mistakes = true}); }, hasOwnPool);
    add(
        menu, tr("Se&ttle Conflicts"), {},
        [this] { m_window.review({.filter = {ReviewFilter::Show::Conflict}}); }, hasOwnPool);
    add(
        menu, tr("Review &Duplicates…"), {},
        [this] { m_window.present(new DuplicatesDialog(m_window.workspace(), &m_window)); }, hasOwnPool);
    menu->addSeparator();
    add(menu, tr("&Classes…"), Qt::CTRL | Qt::Key_L, CodebookCommands::editClasses, hasClassTask);
    add(menu, tr("Find T&hemes…"), Qt::CTRL | Qt::SHIFT | Qt::Key_T, CodebookCommands::showThemes,
        hasOwnPool);
    QAction* several =
        add(menu, tr("Allow Se&veral Classes for Each Item…"), {}, ProjectCommands::allowSeveralClasses);
    const auto offerSeveral = [this, several] {
        const Workspace& workspace = m_window.workspace();
        several->setEnabled(workspace.isOpen() && workspace.project().task().wider);
    };
    offerSeveral();
    connect(&m_window.workspace(), &Workspace::edited, several, offerSeveral);
    add(menu, tr("&Guidelines…"), {}, ProjectCommands::editGuidelines, hasSession);
    QAction* reasons = add(menu, tr("Reasons to E&xclude…"), {}, ProjectCommands::editReasons);
    const QAction* fullText = m_window.viewActions().at(int(View::FullText));
    reasons->setVisible(false);
    connect(fullText, &QAction::visibleChanged, reasons, [=] { reasons->setVisible(fullText->isVisible()); });
    add(menu, tr("Your &Name…"), {}, ProjectCommands::editAnnotator, hasOwnPool);
    add(menu, tr("G&oal…"), {}, [this] { ProjectCommands::chooseGoal(m_window); }, hasOwnPool);
    add(menu, tr("What the Model &Learns From…"), {}, ProjectCommands::chooseFeatures, hasOwnPool);
    add(menu, tr("&Ask a Chat Model for Guesses…"), {}, CodebookCommands::askChatModel, hasOwnPool);
    add(menu, tr("Project &Settings…"), Qt::CTRL | Qt::Key_Comma, ProjectCommands::editSettings, hasPool);
}

void Menus::fillLabel(QMenu* menu)
{
    const LabelActions& actions = m_window.labelPage().labelActions();
    menu->setToolTipsVisible(true);
    menu->addActions({actions.findClass, actions.later, actions.exclude, actions.clear});
    menu->addSeparator();
    menu->addActions({actions.flag, actions.note, actions.example, actions.similar, actions.why});
    menu->addSeparator();
    menu->addActions({actions.checkMore, actions.useKernel});
    menu->addActions({m_window.stream().pause, m_window.stream().skip});
}

void Menus::fillView(QMenu* menu)
{
    menu->addActions(m_window.viewActions());
    menu->addSeparator();
    add(menu, tr("&Details"), Qt::CTRL | Qt::Key_D, &MainWindow::toggleDetails, hasPool);
    const LabelActions& actions = m_window.labelPage().labelActions();
    menu->addActions({actions.guidelines, actions.guesses, actions.likely});
    QAction* ignored = menu->addAction(tr("Show &All Columns"));
    ignored->setCheckable(true);
    connect(ignored, &QAction::toggled, &m_window.labelPage(), &LabelPage::setShowsIgnoredColumns);
    connect(ignored, &QAction::toggled, &m_window.reviewPage(), &ReviewPage::setShowsIgnoredColumns);
    enableIf(ignored, hasSession);

    menu->addSeparator();
    const auto addZoom = [&](const QString& text, const QList<QKeySequence>& keys, double factor) {
        QAction* action = add(menu, text, {}, [this, factor] {
            if (m_window.reviewPage().isVisible())
                m_window.reviewPage().zoomPictures(factor);
            else
                m_window.labelPage().zoomPictures(factor);
        });
        // Beside a text, a bare sign may be the start of a number.
        const auto bind = [this, action, keys] {
            QList<QKeySequence> usable = keys;
            if (hasPool(m_window) && !hasPictures(m_window))
                usable.removeIf(
                    [](const QKeySequence& key) { return key[0].keyboardModifiers() == Qt::NoModifier; });
            action->setShortcuts(usable);
        };
        connect(&m_window.workspace(), &Workspace::projectChanged, action, bind);
        bind();
        action->setAutoRepeat(true);
        enableIf(action, hasSession);
    };
    addZoom(tr("Zoom I&n"), {Qt::Key_Plus, Qt::Key_Equal, Qt::CTRL | Qt::Key_Plus, Qt::CTRL | Qt::Key_Equal},
            1.5);
    addZoom(tr("Zoom &Out"), {Qt::Key_Minus, Qt::CTRL | Qt::Key_Minus}, 1 / 1.5);
    addZoom(tr("Usual Si&ze"), {Qt::CTRL | Qt::Key_0}, 0);
    menu->addSeparator();

    QMenu* themes = menu->addMenu(tr("T&heme"));
    auto* group = new QActionGroup(this);
    const auto addTheme = [&](const QString& text, theme::Mode mode) {
        QAction* action = group->addAction(add(themes, text, {}, [mode] { theme::setMode(mode); }));
        action->setCheckable(true);
        action->setChecked(theme::mode() == mode);
    };
    addTheme(tr("As the &System"), theme::Mode::System);
    addTheme(tr("&Light"), theme::Mode::Light);
    addTheme(tr("&Dark"), theme::Mode::Dark);

    add(menu, tr("&Full Screen"), Qt::Key_F11,
        [this] { m_window.setWindowState(m_window.windowState() ^ Qt::WindowFullScreen); });
}

void Menus::fillHelp(QMenu* menu)
{
    add(menu, tr("&Guide"), Qt::SHIFT | Qt::Key_F1, [this] { Dialogs::guide(&m_window)->show(); });
    add(menu, tr("&Keyboard Shortcuts"), Qt::Key_F1,
        [this] { m_window.present(Dialogs::shortcuts(&m_window, *m_window.menuBar())); });
    add(menu, tr("&About Plateau"), {}, [this] {
        m_window.present(Dialogs::about(&m_window));
    })->setMenuRole(QAction::AboutRole);
}

} // namespace plateau
