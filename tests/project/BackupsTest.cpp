#include "core/project/Backups.h"

#include "tests/project/Clouds.h"
#include "tests/support/Suite.h"

using namespace plateau;
using namespace plateau::test;

class BackupsTest : public QObject
{
    Q_OBJECT

    static QDateTime minutesFromNow(int minutes)
    {
        return QDateTime::currentDateTimeUtc().addSecs(60 * minutes);
    }

    static QList<std::size_t> logLengths(const Clouds& clouds)
    {
        QList<std::size_t> lengths;
        for (const Backup& backup : backupsOf(clouds.project()))
            lengths << backup.events;
        return lengths;
    }

private slots:
    void oneIsDueAfterFiveMinutesIfTheLogChanged()
    {
        const Clouds clouds;
        Project project(clouds.project());
        answerClouds(project, 3);
        QVERIFY(!backUpIfDue(clouds.project(), {}, minutesFromNow(4)));
        QVERIFY(backUpIfDue(clouds.project(), {}, minutesFromNow(6)));
        QVERIFY(!backUpIfDue(clouds.project(), {}, minutesFromNow(60)));
        answerClouds(project, 1);
        QVERIFY(!backUpIfDue(clouds.project(), {}, minutesFromNow(10)));
        QVERIFY(backUpIfDue(clouds.project(), {}, minutesFromNow(12)));
        // The log begins with the two classes.
        QCOMPARE(logLengths(clouds), (QList<std::size_t>{6, 5}));
    }

    void theNewestThreeAndThreeEarlierDaysStay()
    {
        const Clouds clouds;
        Project project(clouds.project());
        for (int day = 1; day <= 5; ++day) {
            for (int hour = 9; hour < 13; ++hour) {
                answerClouds(project, 1);
                QVERIFY(backUp(clouds.project(), {}, QDateTime(QDate(2030, 1, day), QTime(hour, 0))));
            }
        }
        QCOMPARE(logLengths(clouds), (QList<std::size_t>{22, 21, 20, 18, 14, 10}));
    }

    void aDamagedProjectComesBackBesideItself()
    {
        const Clouds clouds;
        std::optional<Question> shown;
        {
            Project project(clouds.project());
            answerClouds(project, 7);
            shown = project.current();
            QVERIFY(backUp(clouds.project()));
            answerClouds(project, 2);
        }
        clouds.write("ruined", "p.plateau");
        const Backup backup = backupsOf(clouds.project()).at(0);
        QCOMPARE(restoreBackup(backup, clouds.project()), clouds.path("p-restored.plateau"));
        QCOMPARE(restoreBackup(backup, clouds.project()), clouds.path("p-restored-2.plateau"));
        const Project restored(clouds.path("p-restored.plateau"));
        QCOMPARE(restored.status().counts.labeled, 7U);
        QCOMPARE(restored.current(), shown);
        QCOMPARE(clouds.content("p.plateau"), "ruined");
    }

    void damageIsNotBackedUp()
    {
        const Clouds clouds;
        QVERIFY(backUp(clouds.project()));
        const auto page = Database(clouds.project(), Database::Mode::Read)
                              .integer("SELECT rootpage FROM sqlite_schema WHERE name = 'items'");
        std::string bytes = clouds.content("p.plateau").toStdString();
        bytes.replace(std::size_t(page - 1) * 8192, 64, 64, 'x');
        clouds.write(bytes, "p.plateau");
        PLATEAU_FAILS_WITH(backUp(clouds.project(), {}, minutesFromNow(9)), "p.plateau is damaged");
        QCOMPARE(QDir(clouds.project() + ".backups").entryList(QDir::Files).size(), 1);
    }

    void anotherProjectOfTheSameNameLeavesThemAlone()
    {
        const Clouds clouds;
        QVERIFY(backUp(clouds.project()));
        const QString first = backupsOf(clouds.project()).at(0).path;
        QVERIFY(QFile::remove(clouds.project()));
        createProject(clouds.project(), readSource(clouds.path("data.csv")), {});
        for (int day = 1; day < 9; ++day)
            QVERIFY(backUp(clouds.project(), {}, minutesFromNow(day * 24 * 60)));
        QCOMPARE(backupsOf(clouds.project()).size(), 7U);
        QVERIFY(QFile::exists(first));
    }

    void aStoppedBackupLeavesNothing()
    {
        const Clouds clouds;
        const std::stop_source stopped;
        stopped.request_stop();
        QVERIFY(!backUp(clouds.project(), stopped.get_token()));
        QVERIFY(QDir(clouds.project() + ".backups").isEmpty());
        QVERIFY(backUp(clouds.project()));
    }
};

const Suite<BackupsTest> backupsTest;

#include "BackupsTest.moc"
