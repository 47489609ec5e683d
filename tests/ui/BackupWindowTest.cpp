#include "core/project/Backups.h"
#include "core/project/Learner.h"
#include "tests/support/Suite.h"
#include "tests/ui/Driver.h"
#include "ui/session/BackupKeeper.h"
#include "ui/window/Opener.h"

#include <QAbstractButton>
#include <QDialog>

namespace plateau::test {

class BackupWindowTest : public QObject
{
    Q_OBJECT

    /// Two labels, a backup that is an hour old, and a third label.
    static QString labelAroundABackup(Driver& driver)
    {
        driver.import(driver.write("points.csv", "x\n1.5\n2.5\n3.5\n4.5\n5.5\n"), {"low", "high"});
        QString path = driver.window.workspace().project().path();
        driver.press(Qt::Key_1);
        driver.press(Qt::Key_2);
        backUp(path, {}, QDateTime::currentDateTimeUtc().addSecs(-3600));
        driver.press(Qt::Key_1);
        return path;
    }

    static void closeAndAwaitBackup(Driver& driver)
    {
        driver.window.workspace().close();
        Driver::waitFor([&] { return !driver.find<BackupKeeper>()->busy(); }, "the backup");
    }

private slots:
    void aDamagedProjectIsRescuedOrRestored()
    {
        Driver driver;
        const QString path = labelAroundABackup(driver);
        Workspace& workspace = driver.window.workspace();
        closeAndAwaitBackup(driver);
        QVERIFY(QFile::resize(path, 5000));
        driver.window.opener().open(path);
        QVERIFY(driver.shows("errorBanner"));
        driver.find<QAbstractButton>("offer")->click();
        Driver::waitFor([&] { return workspace.isOpen(); }, "the rescued project");
        // Closing made a backup too.
        QCOMPARE(workspace.status().counts.labeled, 3U);
        QVERIFY(workspace.project().path().endsWith("points-rescued.plateau"));
        QCOMPARE(QFileInfo(path).size(), 5000);

        closeAndAwaitBackup(driver);
        QVERIFY(QFile::remove(path));
        driver.window.opener().openProject(path);
        driver.find<QAbstractButton>("offer")->click();
        driver.find<QDialog>()->accept();
        Driver::waitFor([&] { return workspace.isOpen(); }, "the restored project");
        QCOMPARE(workspace.status().counts.labeled, 3U);
        QVERIFY(workspace.project().path().endsWith("points-restored.plateau"));
    }

    void aFailureAfterABackgroundEditLeavesTheProjectOpen()
    {
        Driver driver;
        labelAroundABackup(driver);
        driver.window.editInBackground(
            "Editing", "The edit failed",
            [](Project&, const Progress&) { return std::make_shared<Learner>(); },
            [] { throw Error("The last step failed."); });
        Driver::waitFor([&] { return driver.shows("errorBanner"); }, "the error");
        QVERIFY(driver.window.workspace().isOpen());
        QCOMPARE(driver.window.workspace().status().counts.labeled, 3U);
    }

    void saysWhenNoBackupCanBeMade()
    {
        Driver driver;
        QVERIFY(QFile::remove(labelAroundABackup(driver)));
        auto* keeper = driver.find<BackupKeeper>();
        for (const bool first : {true, false}) {
            keeper->check();
            Driver::waitFor([keeper] { return !keeper->busy(); }, "the backup");
            QCOMPARE(driver.shows("errorBanner"), first);
            driver.window.dismissMessages();
        }
    }
};

const Suite<BackupWindowTest> backupWindowTest;

} // namespace plateau::test

#include "BackupWindowTest.moc"
