#include "tests/support/Suite.h"

#include <QSettings>
#include <QStandardPaths>
#include <QTemporaryDir>

#ifdef QT_WIDGETS_LIB
#include <QApplication>
using Application = QApplication;
#else
#include <QCoreApplication>
using Application = QCoreApplication;
#endif

QString plateau::test::sourcePath(const QString& relative)
{
    return PLATEAU_SOURCE_DIR "/" + relative;
}

/// Usage: PROGRAM [SUITE] [Qt Test arguments]. With no SUITE, every suite runs.
int main(int argc, char** argv)
{
    if (qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM"))
        qputenv("QT_QPA_PLATFORM", "offscreen");
    // With its stack dump, Qt Test 6.4 can loop for ever on an exception that a test lets through.
    qputenv("QTEST_DISABLE_STACK_DUMP", "1");
    const Application application(argc, argv);
    QStandardPaths::setTestModeEnabled(true);
    // Suites run side by side, and must not see each other's recent projects.
    const QTemporaryDir settings;
    QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, settings.path());

    QStringList arguments = Application::arguments();
    const auto& suites = plateau::test::suites();
    if (arguments.size() > 1 && !arguments[1].startsWith('-')) {
        const auto suite = suites.find(arguments.takeAt(1));
        if (suite == suites.end()) {
            qCritical("No such suite in this program.");
            return 2;
        }
        return QTest::qExec(suite->second().get(), arguments);
    }
    int failures = 0;
    for (const auto& [name, create] : suites)
        failures += QTest::qExec(create().get(), arguments);
    return failures == 0 ? 0 : 1;
}
