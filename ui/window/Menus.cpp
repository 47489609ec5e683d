#include "ui/window/Menus.h"

#include "core/io/Samples.h"
#include "ui/charts/ChartExport.h"
#include "ui/charts/CurvesPanel.h"
#include "ui/details/DetailsPage.h"
#include "ui/dialogs/AboutDialog.h"
#include "ui/dialogs/GuideDialog.h"
#include "ui/dialogs/ShortcutsDialog.h"
#include "ui/item/LabelActions.h"
#include "ui/labeling/LabelPage.h"
#include "ui/review/ReviewPage.h"
#include "ui/session/Autoplay.h"
#include "ui/session/RecentProjects.h"
#include "ui/stream/StreamPanel.h"
#include "ui/widgets/Theme.h"
#include "ui/window/JoinCommands.h"
#include "ui/window/MainWindow.h"
#include "ui/window/Opener.h"
#include "ui/window/ProjectCommands.h"

#include <QActionGroup>
#include <QDir>
#include <QMenuBar>

namespace plateau {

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

QAction* Menus::add(QMenu* menu, const QString& text, const QKeySequence& key, std::function<void()> run)
{
    QAction* action = menu->addAction(text);
    action->setShortcut(key);
    action->setAutoRepeat(false);
    connect(action, &QAction::triggered, this, std::move(run));
    return action;
}

void Menus::needsProject(QAction* action)
{
    const auto refresh = [this, action] { action->setEnabled(m_window.workspace().isOpen()); };
    connect(&m_window.workspace(), &Workspace::projectChanged, action, refresh);
    refresh();
}

void Menus::needsOwnProject(QAction* action)
{
    const auto refresh = [this, action] {
        action->setEnabled(m_window.workspace().isOpen() && !m_window.autoplay().active());
    };
    connect(&m_window.workspace(), &Workspace::projectChanged, action, refresh);
    connect(&m_window.autoplay(), &Autoplay::changed, action, refresh);
    refresh();
}

void Menus::needsSession(QAction* action)
{
    const auto refresh = [this, action] { action->setEnabled(m_window.session().isOpen()); };
    m_window.sessions().connect(&Session::projectChanged, action, refresh);
    refresh();
}

void Menus::needsPictures(QAction* action)
{
    const auto refresh = [this, action] {
        const Workspace& workspace = m_window.workspace();
        action->setEnabled(workspace.isOpen() &&
                           !columnsWith(workspace.project().columns(), Role::Image).empty());
    };
    connect(&m_window.workspace(), &Workspace::projectChanged, action, refresh);
    refresh();
}

void Menus::fillFile(QMenu* menu)
{
    Opener* opener = &m_window.opener();
    add(menu, tr("Open &Data…"), Qt::CTRL | Qt::Key_N, [opener] { opener->askForData(); });
    add(menu, tr("Open &Folder…"), Qt::CTRL | Qt::SHIFT | Qt::Key_N, [opener] { opener->askForFolder(); });
    add(menu, tr("Label a S&tream…"), Qt::CTRL | Qt::Key_T, [opener] { opener->askForStream(); });
    add(menu, tr("&Open Project…"), Qt::CTRL | Qt::Key_O, [opener] { opener->askForProject(); });
    add(menu, tr("Watch a Pro&ject Being Labeled…"), {}, [opener] { opener->askToWatchLive(); });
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
    add(watch, tr("A Fully Labeled &File…"), {}, [opener] { opener->askForReplay(); });

    menu->addSeparator();
    QMenu* more = menu->addMenu(tr("Add Data to Th&is Project"));
    needsOwnProject(more->menuAction());
    add(more, tr("From a &File…"), {}, [this] { JoinCommands::askToAddFile(m_window); });
    add(more, tr("From a F&older…"), {}, [this] { JoinCommands::askToAddFolder(m_window); });
    needsOwnProject(
        add(menu, tr("Share with A&nnotators…"), {}, [this] { JoinCommands::askToShare(m_window); }));
    needsOwnProject(add(menu, tr("Mer&ge a Copy…"), {}, [this] { JoinCommands::askToMerge(m_window); }));

    menu->addSeparator();
    needsSession(add(menu, tr("Save &As…"), Qt::CTRL | Qt::SHIFT | Qt::Key_S,
                     [this] { ProjectCommands::saveAs(m_window); }));
    add(menu, tr("Restore &Backup…"), {}, [opener] { opener->askToRestore(); });
    add(menu, tr("Rescue a Damaged Project…"), {}, [opener] { opener->askToRescue(); });
    needsPictures(add(menu, tr("Re&link Pictures…"), {}, [opener] { opener->askToRelink(); }));
    menu->addSeparator();
    needsSession(add(menu, tr("&Export Labels…"), Qt::CTRL | Qt::Key_E,
                     [this] { ProjectCommands::exportLabels(m_window); }));
    needsSession(add(menu, tr("Export Re&port…"), Qt::CTRL | Qt::Key_P,
                     [this] { ProjectCommands::exportReport(m_window); }));
    needsProject(add(menu, tr("Export &Model…"), {}, [this] { ProjectCommands::exportModel(m_window); }));
    needsProject(
        add(menu, tr("Appl&y Model to New Data…"), {}, [this] { ProjectCommands::predict(m_window); }));
    QMenu* charts = menu->addMenu(tr("Export C&hart"));
    needsSession(charts->menuAction());
    const CurvesPanel* curves = &m_window.labelPage().curves();
    add(charts, tr("&Accuracy or Error…"), {},
        [this, curves] { askToExportChart(&m_window, curves->accuracyData()); });
    needsProject(add(charts, tr("The Curve That &Decides…"), {},
                     [this, curves] { askToExportChart(&m_window, curves->decidingData()); }));
    add(charts, tr("Model &Stability…"), {},
        [this, curves] { askToExportChart(&m_window, curves->stabilityData()); });
    needsProject(add(charts, tr("The &Rule Selected in Details…"), {},
                     [this] { askToExportChart(&m_window, m_window.detailsPage().ruleData()); }));

    menu->addSeparator();
    needsSession(
        add(menu, tr("&Close Project"), Qt::CTRL | Qt::Key_W, [this] { m_window.workspace().close(); }));
    add(menu, tr("&Quit"), Qt::CTRL | Qt::Key_Q, [this] {
        m_window.close();
    })->setMenuRole(QAction::QuitRole);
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
    needsSession(add(menu, tr("&Find Items"), Qt::CTRL | Qt::Key_F, [this] { m_window.search(); }));
    needsOwnProject(add(menu, tr("Find Likely &Mistakes"), Qt::CTRL | Qt::SHIFT | Qt::Key_M,
                        [this] { m_window.review({.mistakes = true}); }));
    needsOwnProject(add(menu, tr("Se&ttle Conflicts"), {},
                        [this] { m_window.review({.filter = {ReviewFilter::Show::Conflict}}); }));
    menu->addSeparator();
    QAction* classes =
        add(menu, tr("&Classes…"), Qt::CTRL | Qt::Key_L, [this] { ProjectCommands::editClasses(m_window); });
    classes->setEnabled(false);
    connect(&m_window.workspace(), &Workspace::projectChanged, classes, [this, classes] {
        const Workspace& workspace = m_window.workspace();
        classes->setEnabled(workspace.isOpen() && workspace.project().task().hasClasses);
    });
    QAction* several = add(menu, tr("Allow Se&veral Classes an Item…"), {},
                           [this] { ProjectCommands::allowSeveralClasses(m_window); });
    several->setEnabled(false);
    const auto offerSeveral = [this, several] {
        const Workspace& workspace = m_window.workspace();
        several->setEnabled(workspace.isOpen() && &workspace.project().task() == &classTask);
    };
    connect(&m_window.workspace(), &Workspace::projectChanged, several, offerSeveral);
    connect(&m_window.workspace(), &Workspace::edited, several, offerSeveral);
    needsSession(add(menu, tr("&Guidelines…"), {}, [this] { ProjectCommands::editGuidelines(m_window); }));
    needsOwnProject(add(menu, tr("Your &Name…"), {}, [this] { ProjectCommands::editAnnotator(m_window); }));
    needsOwnProject(add(menu, tr("G&oal…"), {}, [this] { ProjectCommands::chooseGoal(m_window); }));
    needsOwnProject(add(menu, tr("What the Model &Learns From…"), {},
                        [this] { ProjectCommands::chooseFeatures(m_window); }));
    needsProject(add(menu, tr("Project &Settings…"), Qt::CTRL | Qt::Key_Comma,
                     [this] { ProjectCommands::editSettings(m_window); }));
}

void Menus::fillLabel(QMenu* menu)
{
    const LabelActions& actions = m_window.labelPage().labelActions();
    menu->setToolTipsVisible(true);
    menu->addActions({actions.findClass, actions.later, actions.exclude, actions.clear});
    menu->addSeparator();
    menu->addActions({actions.flag, actions.note, actions.similar, actions.why});
    menu->addSeparator();
    menu->addActions({actions.checkMore, actions.useKernel});
    menu->addActions({m_window.stream().pause, m_window.stream().skip});
}

void Menus::fillView(QMenu* menu)
{
    menu->addActions(m_window.findChild<ViewSwitch*>()->actions());
    menu->addSeparator();
    needsProject(add(menu, tr("&Details"), Qt::CTRL | Qt::Key_D, [this] { m_window.toggleDetails(); }));
    menu->addAction(m_window.labelPage().labelActions().guidelines);
    QAction* ignored = menu->addAction(tr("Show &Ignored Columns"));
    ignored->setCheckable(true);
    connect(ignored, &QAction::toggled, &m_window.labelPage(), &LabelPage::setShowsIgnoredColumns);
    connect(ignored, &QAction::toggled, &m_window.reviewPage(), &ReviewPage::setShowsIgnoredColumns);
    needsSession(ignored);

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
            const Workspace& workspace = m_window.workspace();
            QList<QKeySequence> usable = keys;
            if (workspace.isOpen() && columnsWith(workspace.project().columns(), Role::Image).empty())
                usable.removeIf(
                    [](const QKeySequence& key) { return key[0].keyboardModifiers() == Qt::NoModifier; });
            action->setShortcuts(usable);
        };
        connect(&m_window.workspace(), &Workspace::projectChanged, action, bind);
        bind();
        action->setAutoRepeat(true);
        needsSession(action);
    };
    addZoom(tr("Zoom I&n"), {Qt::Key_Plus, Qt::Key_Equal, Qt::CTRL | Qt::Key_Plus, Qt::CTRL | Qt::Key_Equal},
            1.5);
    addZoom(tr("Zoom &Out"), {Qt::Key_Minus, Qt::CTRL | Qt::Key_Minus}, 1 / 1.5);
    addZoom(tr("Usual Si&ze"), {Qt::CTRL | Qt::Key_0}, 0);
    menu->addSeparator();

    QMenu* themes = menu->addMenu(tr("&Theme"));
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
    add(menu, tr("&Guide"), Qt::SHIFT | Qt::Key_F1, [this] { (new GuideDialog(&m_window))->show(); });
    add(menu, tr("&Keyboard Shortcuts"), Qt::Key_F1, [this] { showShortcuts(); });
    add(menu, tr("&About Plateau"), {}, [this] {
        m_window.present(new AboutDialog(&m_window));
    })->setMenuRole(QAction::AboutRole);
}

void Menus::showShortcuts()
{
    const auto menu = [this](int position) {
        return m_window.menuBar()->actions().at(position)->menu()->actions();
    };
    m_window.present(new ShortcutsDialog(
        {{tr("Label"),
          {{tr("Label the item"), tr("Its class’s key; or several keys, or a number, then Enter")},
           {tr("Scroll a long item"), tr("Arrows, Page Up, Page Down")},
           {tr("Move a zoomed picture"), tr("Arrows")}},
          menu(2)},
         {tr("Edit"), {}, menu(1)},
         {tr("Review"),
          {{tr("Select several"), tr("Shift+Arrows, Ctrl+A")},
           {tr("Keep a doubted label"), tr("Enter")},
           {tr("List again"), tr("F5")},
           {tr("Clear the filters, then leave"), tr("Esc")}}},
         {tr("View"), {}, menu(3)},
         {tr("File"), {}, menu(0)},
         {tr("Elsewhere"),
          {{tr("Run, cancel or resume in the Lab"), tr("Ctrl+R")},
           {tr("Pause or leave a replay"), tr("Space, Esc")}},
          menu(4)}},
        &m_window));
}

} // namespace plateau
