#include "core/base/Error.h"
#include "tests/bench/Bench.h"
#include "ui/review/ReviewPage.h"
#include "ui/widgets/Theme.h"
#include "ui/window/MainWindow.h"
#include "ui/window/Opener.h"

#include <QApplication>
#include <QDialog>
#include <QMenuBar>
#include <QPushButton>
#include <QStandardPaths>
#include <QTableView>
#include <QTest>
#include <QTimer>

#include <fmt/ranges.h>

#include <ctime>

namespace plateau::bench {
namespace {

/// The longest that the window takes no event, from the start of `act` until the work that it began has
/// ended.
double longestFreeze(const std::function<void()>& act)
{
    double longest = 0;
    Clock::time_point last = Clock::now();
    QTimer pulse;
    QObject::connect(&pulse, &QTimer::timeout, [&] {
        longest = std::max(longest, millisecondsSince(last));
        last = Clock::now();
    });
    pulse.start(2);
    act();
    for (bool isBusy = true; isBusy;) {
        const std::clock_t before = std::clock();
        QEventLoop loop;
        QTimer::singleShot(300, &loop, &QEventLoop::quit);
        loop.exec();
        isBusy = std::clock() - before > CLOCKS_PER_SEC / 20;
    }
    return longest;
}

void closeDialogs()
{
    for (QWidget* widget : QApplication::topLevelWidgets()) {
        if (auto* dialog = qobject_cast<QDialog*>(widget); dialog && dialog->isVisible())
            dialog->reject();
    }
}

QDialog& openDialog()
{
    auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget());
    if (!dialog)
        throw Error("No dialog has opened.");
    return *dialog;
}

/// Those of the menu bar and its submenus, by their text, but for the ones that leave the project.
QList<std::pair<QString, QAction*>> commandsOf(const MainWindow& window)
{
    QList<std::pair<QString, QAction*>> commands;
    for (const QMenu* menu : window.menuBar()->findChildren<QMenu*>()) {
        if (menu->title().contains("Sample") || menu->title().contains("Itself"))
            continue;
        for (QAction* action : menu->actions()) {
            if (!action->isSeparator() && !action->menu() && action->menuRole() != QAction::QuitRole)
                commands.append({action->text().remove('&').remove(u'…'), action});
        }
    }
    return commands;
}

} // namespace

void timeFreezes(const QString& pool)
{
    QStandardPaths::setTestModeEnabled(true);
    std::string program = "plateau-bench";
    char* arguments = program.data();
    int count = 1;
    const QApplication application(count, &arguments);
    theme::install();
    MainWindow window;
    window.resize(1280, 720);
    window.show();
    window.activateWindow();
    longestFreeze([] {});

    std::map<std::string, std::vector<double>> freezes;
    const auto time = [&](const QString& name, const std::function<void()>& act) {
        freezes[name.toStdString()].push_back(longestFreeze(act));
    };
    const auto commands = commandsOf(window);
    const auto choose = [&](const QString& name) {
        const auto found = std::ranges::find(commands, name, &std::pair<QString, QAction*>::first);
        if (found == commands.end())
            throw Error("There is no command {}.", name.toStdString());
        time(name, [&] { found->second->trigger(); });
    };

    time("opening", [&] { window.opener().open(pool + ".plateau"); });
    for (const auto& [name, action] : commands) {
        if (!action->isEnabled() || !action->isVisible() || name == "Close Project" || name == "Full Screen")
            continue;
        time(name, [action = action] { action->trigger(); });
        time(name + ", leaving", [&] {
            closeDialogs();
            window.showView(View::Label);
        });
    }

    choose("Export Labels");
    time("exporting", [] { openDialog().accept(); });
    window.activateWindow();
    choose("Find Items");
    time("searching", [&] { QTest::keyClicks(window.focusWidget(), "1\r"); });
    time("listing all", [&] { window.review({}); });
    auto* table = window.findChild<QTableView*>("reviewTable");
    time("scrolling", [&] { table->scrollToBottom(); });
    time("sorting", [&] { table->sortByColumn(2, Qt::DescendingOrder); });
    time("selecting all", [&] { table->selectAll(); });
    time("labeling all", [&] { QTest::keyClick(table, '1'); });
    if (auto* confirmation = window.findChild<QPushButton*>("changeMany"))
        time("labeling all", [&] { confirmation->click(); });
    if (window.workspace().project().labels().poolSize() > 0)
        fmt::print(stderr, "Not all items were labeled, so that step was not timed.\n");
    time("undoing all", [&] { window.workspace().undo(); });
    time("closing", [&] { window.workspace().close(); });
    fmt::print("{}\n", freezes);
}

} // namespace plateau::bench
