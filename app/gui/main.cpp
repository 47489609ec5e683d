#include "core/io/Samples.h"
#include "core/io/system/System.h"
#include "core/wording/ResultsText.h"
#include "ui/report/ProjectReport.h"
#include "ui/widgets/Theme.h"
#include "ui/window/MainWindow.h"
#include "ui/window/Opener.h"
#include "ui/window/WatchWindow.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QLibraryInfo>
#include <QStandardPaths>
#include <QTranslator>

#include <algorithm>
#include <cstdio>

namespace {

struct Request
{
    bool demo = false;
    QString path;
    QStringList watched;
    QString report;
    QString results;
    plateau::ResultsChoice choice;
};

/// Needs no display. It ends the process after --help, --version or a wrong call.
Request readArguments(int argc, char** argv)
{
    const QCoreApplication console(argc, argv);
    QCommandLineParser parser;
    parser.setApplicationDescription(
        QObject::tr("Label the items that matter, and know when to stop. For scripts, see plateau-cli."));
    const QCommandLineOption help({"h", "help"}, QObject::tr("Show this help."));
    const QCommandLineOption demo("demo", QObject::tr("Open a sample, ready to label."));
    const QCommandLineOption watch("watch", QObject::tr("Follow the projects while others label them."));
    const QCommandLineOption report("report", QObject::tr("Write the project's report, and show no window."),
                                    "OUT");
    const QCommandLineOption results("results",
                                     QObject::tr("Write its results, as plateau-cli results does."), "OUT");
    const QCommandLineOption by("by", QObject::tr("Split those by a column."), "COLUMN");
    const QCommandLineOption compare("compare", QObject::tr("One of two groups to compare."), "GROUP");
    parser.addOptions({demo, watch, report, results, by, compare, help});
    const QCommandLineOption version = parser.addVersionOption();
    parser.addPositionalArgument("PROJECT|DATA", QObject::tr("A project to open, or a data file to import."),
                                 "[PROJECT|DATA]");

    QString mistake;
    if (!parser.parse(QCoreApplication::arguments()))
        mistake = parser.errorText();
    else if (parser.isSet(help))
        parser.showHelp();
    else if (parser.isSet(version))
        parser.showVersion();
    else if ((parser.isSet(watch) || parser.isSet(report) || parser.isSet(results)) &&
             parser.positionalArguments().isEmpty())
        mistake = QObject::tr("Name the project.");
    else if (!parser.isSet(watch) && parser.positionalArguments().size() + int(parser.isSet(demo)) > 1)
        mistake = QObject::tr("Give one project, one data file or folder, or --demo.");
    if (!mistake.isEmpty()) {
        std::fprintf(stderr, "plateau: %s See plateau --help.\n", qPrintable(mistake));
        std::exit(2);
    }
    plateau::ResultsChoice choice{parser.value(by).toStdString()};
    for (const QString& group : parser.values(compare))
        choice.compared.push_back(group.toStdString());
    return {parser.isSet(demo),
            parser.positionalArguments().value(0),
            parser.isSet(watch) ? parser.positionalArguments() : QStringList(),
            parser.value(report),
            parser.value(results),
            choice};
}

int writeReportOf(const Request& request)
{
    try {
        if (request.results.isEmpty())
            plateau::writeReport(plateau::reportOfFile(request.path), request.report);
        else
            plateau::writeResultsOfFile(request.path, request.choice, request.results);
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "plateau: %s\n", error.what());
        return 1;
    }
}

/// Qt's own words follow only if Plateau's do, so that no window mixes two languages.
void installTranslations()
{
    const auto install = [](const QString& name, const QStringList& folders) {
        auto* translator = new QTranslator(qApp);
        return std::ranges::any_of(folders, [&](const QString& folder) {
            return translator->load(QLocale(), name, "_", folder) &&
                   QApplication::installTranslator(translator);
        });
    };
    const QStringList folders = QStandardPaths::locateAll(
        QStandardPaths::GenericDataLocation, "plateau/translations", QStandardPaths::LocateDirectory);
    if (install("plateau", folders))
        install("qtbase", {QLibraryInfo::path(QLibraryInfo::TranslationsPath)});
}

/// @return false if the window is wanted and has nowhere to go. Only on Linux can that be.
bool chooseDisplay([[maybe_unused]] bool onlyWrites)
{
#ifdef Q_OS_LINUX
    if (onlyWrites)
        qputenv("QT_QPA_PLATFORM", "offscreen");
    return !qEnvironmentVariableIsEmpty("DISPLAY") || !qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY") ||
           !qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM");
#else
    return true;
#endif
}

} // namespace

int main(int argc, char** argv)
{
    plateau::prepareProcess();
    QCoreApplication::setOrganizationName("plateau");
    QCoreApplication::setApplicationName("plateau");
    QCoreApplication::setApplicationVersion(PLATEAU_VERSION);
    const Request request = readArguments(argc, argv);
    const bool onlyWrites = !request.report.isEmpty() || !request.results.isEmpty();
    if (!chooseDisplay(onlyWrites)) {
        std::fputs("plateau: There is no display. Start it from a desktop, or use plateau-cli.\n", stderr);
        return 1;
    }

    const QApplication application(argc, argv);
    QApplication::setDesktopFileName("plateau");
    installTranslations();
    if (onlyWrites)
        return writeReportOf(request);
    plateau::theme::install();
    if (!request.watched.isEmpty()) {
        plateau::openWatchWindow(request.watched);
        return QApplication::exec();
    }

    plateau::MainWindow window;
    window.show();
    if (request.demo)
        window.opener().labelSample(plateau::samples().front().name);
    else if (!request.path.isEmpty())
        window.opener().open(request.path);
    return QApplication::exec();
}
