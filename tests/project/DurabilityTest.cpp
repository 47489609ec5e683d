#include "core/project/export/Export.h"
#include "core/project/file/Schema.h"
#include "tests/project/Clouds.h"
#include "tests/support/SmallDisk.h"
#include "tests/support/Suite.h"

#include <QScopeGuard>

#include <sqlite3.h>

#ifdef Q_OS_UNIX
#include <fcntl.h>
#include <unistd.h>
#endif

using namespace plateau;
using namespace plateau::test;

class DurabilityTest : public QObject
{
    Q_OBJECT

    static void refusedUntouched(const Clouds& clouds, const QString& words)
    {
        const QByteArray before = clouds.content("p.plateau");
        const QStringList files = clouds.files();
        PLATEAU_FAILS_WITH(Project(clouds.project()), words);
        QCOMPARE(clouds.content("p.plateau"), before);
        QCOMPARE(clouds.files(), files);
    }

private slots:
    void aCopyMadeWhileOpenHasEveryLabel()
    {
        const Clouds clouds;
        Project project(clouds.project());
        answerClouds(project, 3);
        QVERIFY(QFile::copy(clouds.project(), clouds.path("copy.plateau")));
        const Project copy(clouds.path("copy.plateau"));
        QCOMPARE(copy.status().counts.labeled, 3U);
        QCOMPARE(copy.current(), project.current());
        QCOMPARE(copy.snapshot().id, project.snapshot().id);
    }

    void aFailedWriteChangesNothingAndCanBeRetried()
    {
        const Clouds clouds;
        Project project(clouds.project());
        answerClouds(project, 2);
        const std::optional<Question> shown = project.current();
        clouds.execute(
            "CREATE TRIGGER fail BEFORE INSERT ON events BEGIN SELECT RAISE(ABORT, 'no room'); END");
        PLATEAU_FAILS_WITH(answerClouds(project, 1), "no room");
        PLATEAU_FAILS_WITH(project.undo(), "no room");
        PLATEAU_FAILS_WITH(project.addClass("eggs"), "no room");
        PLATEAU_FAILS_WITH(project.setSettings({.c = 2}), "no room");
        QCOMPARE(project.current(), shown);
        QCOMPARE(project.log().revision(), 4U);
        QCOMPARE(project.settings(), Settings());
        clouds.execute("DROP TRIGGER fail");
        answerClouds(project, 1);
        QCOMPARE(project.status().counts.labeled, 3U);
        QCOMPARE(project.addClass("eggs"), 2);
    }

    void aDiskThatTakesNoMore()
    {
#ifdef Q_OS_UNIX
        const Clouds clouds;
        const Source source = readSource(clouds.path("data.csv"));
        auto project = std::make_unique<Project>(clouds.project());
        // The first limit stops the journal; the later ones stop the commit half way through the file.
        std::size_t saved = 0;
        for (const rlim_t size : {100, 20'000, 60'000}) {
            const std::optional<Question> shown = project->current();
            QString labelError;
            QString createError;
            {
                const SmallDisk disk(size);
                labelError = errorOf([&] { answerClouds(*project, 1); });
                createError = errorOf([&] { createProject(clouds.path("new.plateau"), source, {}); });
            }
            QVERIFY2(labelError.contains("p.plateau") && labelError.contains("space"),
                     qPrintable(labelError));
            QVERIFY2(createError.contains("new.plateau"), qPrintable(createError));
            QCOMPARE(project->current(), shown);
            answerClouds(*project, 1);
            QCOMPARE(project->status().counts.labeled, ++saved);
        }
        project.reset();
        QCOMPARE(clouds.files(), (QStringList{"data.csv", "p.plateau"}));
        QCOMPARE(Project(clouds.project()).status().counts.labeled, 3U);
#else
        QSKIP("Needs a limit on the size of files");
#endif
    }

    void aFolderThatTurnsReadOnly()
    {
#ifdef Q_OS_UNIX
        const Clouds clouds;
        const Scratch elsewhere;
        QVERIFY(QFile::copy(clouds.project(), clouds.path("closed.plateau")));
        Project project(clouds.project());
        answerClouds(project, 2);
        const std::optional<Question> shown = project.current();
        QFile::setPermissions(elsewhere.path(""), QFile::Permissions::fromInt(0x7777));
        const QFile::Permissions before = QFile::permissions(clouds.path(""));
        {
            // Permissions mean nothing to root.
            const uid_t user = geteuid();
            const auto restore = qScopeGuard([&] {
                QCOMPARE(seteuid(user), 0);
                QFile::setPermissions(clouds.path(""), before);
            });
            QFile::setPermissions(clouds.path(""), QFile::Permissions::fromInt(0x5555));
            if (user == 0 && seteuid(65534) != 0)
                QSKIP("Needs a user other than root");
            PLATEAU_FAILS_WITH(answerClouds(project, 1), "folder");
            QCOMPARE(project.current(), shown);
            project.saveAs(elsewhere.path("rescued.plateau"));
            answerClouds(project, 1);
            QCOMPARE(project.status().counts.labeled, 3U);
            PLATEAU_FAILS_WITH(Project(clouds.path("closed.plateau")), "Copy the project");
        }
        QFile::remove(clouds.project() + ".lock");
        QCOMPARE(Project(clouds.project()).status().counts.labeled, 2U);
#else
        QSKIP("Needs permissions on folders");
#endif
    }

    void aCommitStandsIfItsFolderCannotBeFlushed()
    {
#ifdef Q_OS_LINUX
        const Clouds clouds;
        Project project(clouds.project());
        // A descriptor that only names the folder cannot be flushed.
        const auto openUnflushable = +[](const char* path, int* descriptor) {
            *descriptor = open(QFile::encodeName(QFileInfo(path).path()).constData(), O_PATH);
            return SQLITE_OK;
        };
        sqlite3_vfs* system = sqlite3_vfs_find(nullptr);
        const auto restore = qScopeGuard([&] { system->xSetSystemCall(system, "openDirectory", nullptr); });
        QCOMPARE(system->xSetSystemCall(system, "openDirectory",
                                        reinterpret_cast<sqlite3_syscall_ptr>(openUnflushable)),
                 SQLITE_OK);
        answerClouds(project, 2);
        QCOMPARE(Project(clouds.project(), Opening::Read).status().counts.labeled, 2U);
#else
        QSKIP("Needs a flush that fails");
#endif
    }

    void anExportPastALimitOnSizeNamesIt()
    {
#ifdef Q_OS_UNIX
        const OpenProject project(cloudsCsv(3000));
        Learner learner;
        const SmallDisk disk(1000);
        PLATEAU_FAILS_WITH(exportProject(project->snapshot(), learner, project.path("out.csv"), {}),
                           "too large");
#else
        QSKIP("Needs a limit on the size of files");
#endif
    }

    void aLockByAnotherProgramIsReported()
    {
        const Clouds clouds;
        Project project(clouds.project());
        Database other(clouds.project(), Database::Mode::Read);
        other.execute("BEGIN; SELECT count(*) FROM events");
        PLATEAU_FAILS_WITH(answerClouds(project, 1), "locked by another program");
        other.execute("COMMIT");
        answerClouds(project, 1);
        QCOMPARE(other.integer("SELECT count(*) FROM events"), 3);
    }

    void aSecondInstanceIsRefused()
    {
        const Clouds clouds;
        {
            const Project first(clouds.project());
            refusedUntouched(clouds, "already open");
#ifdef Q_OS_UNIX
            QVERIFY(QFile::link(clouds.project(), clouds.path("link.plateau")));
            PLATEAU_FAILS_WITH(Project(clouds.path("link.plateau")), "already open");
#endif
        }
        QVERIFY(Project(clouds.project()).current());
    }

    void anEmptyLockIsTakenOver()
    {
        const Clouds clouds;
        clouds.write("", "p.plateau.lock");
        QVERIFY(Project(clouds.project()).current());
    }

    void aDeletedProjectIsNoticedAndCanBeSavedAgain()
    {
#ifdef Q_OS_WIN
        QSKIP("An open file cannot be deleted");
#endif
        const Clouds clouds;
        auto project = std::make_unique<Project>(clouds.project());
        for (const char* name : {"p.plateau", "rescued.plateau"}) {
            answerClouds(*project, 3);
            QVERIFY(QFile::remove(clouds.project()));
            PLATEAU_FAILS_WITH(answerClouds(*project, 1), "deleted");
            PLATEAU_FAILS_WITH(Learner().catchUp(*project), "deleted");
            PLATEAU_FAILS_WITH(project->saveAs(clouds.path("data.csv")), "already exists");
            project->saveAs(clouds.path(name));
            PLATEAU_FAILS_WITH(Project(clouds.path(name)), "already open");
        }
        answerClouds(*project, 1);
        project.reset();
        QCOMPARE(Project(clouds.path("rescued.plateau")).status().counts.labeled, 7U);
    }

    void aProjectOverwrittenByAnOlderCopyIsNoticed()
    {
        const Clouds clouds;
        const std::string older = clouds.content("p.plateau").toStdString();
        Project project(clouds.project());
        answerClouds(project, 2);
        clouds.write(older, "p.plateau");
        PLATEAU_FAILS_WITH(answerClouds(project, 1), "replaced");
        QCOMPARE(clouds.content("p.plateau").toStdString(), older);
    }

    void foreignNewerAndTruncatedFilesAreRefused()
    {
        const Clouds clouds;
        PLATEAU_FAILS_WITH(Project(clouds.path("absent.plateau")), "no project at");
        const std::string whole = clouds.content("p.plateau").toStdString();
        clouds.execute("PRAGMA user_version = 99");
        refusedUntouched(clouds, "newer release");
        for (const std::size_t size : {std::size_t(200), whole.size() / 2, whole.size() - 1}) {
            clouds.write(whole.substr(0, size), "p.plateau");
            refusedUntouched(clouds, "damaged");
        }
        for (const std::string& text : {cloudsCsv(), std::string()}) {
            clouds.write(text, "p.plateau");
            refusedUntouched(clouds, "not a Plateau project");
        }
        clouds.execute("PRAGMA journal_mode = WAL; CREATE TABLE theirs (x)");
        refusedUntouched(clouds, "not a Plateau project");
    }

    void tablesThatMakeNoSenseAreRefused()
    {
        const Clouds clouds(NewProject{});
        const std::string whole = clouds.content("p.plateau").toStdString();
        for (const char* sql :
             {"DELETE FROM events WHERE position = 9", "DELETE FROM events WHERE position > 9",
              "UPDATE events SET item = 200 WHERE position = 9",
              "UPDATE events SET target = 2 WHERE position = 9", "UPDATE events SET kind = 'x'",
              "UPDATE items SET original = 10 - id WHERE id IN (3, 7)", "UPDATE rounds SET summary = '['",
              "UPDATE meta SET value = '999 check' WHERE key = 'ranking'", "DROP TABLE columns"}) {
            clouds.write(whole, "p.plateau");
            clouds.execute(sql);
            refusedUntouched(clouds, "damaged");
        }
    }

    void aMigrationIsBackedUpAndAllOrNothing()
    {
        const Clouds clouds;
        const QByteArray before = clouds.content("p.plateau");
        std::vector<const char*> steps(migrations().begin(), migrations().end());
        const QString backup = clouds.project() + QString(".v%1.backup").arg(steps.size());
        steps.push_back("CREATE TABLE later (x)");
        steps.push_back("INSERT INTO absent VALUES (1)");
        PLATEAU_FAILS_WITH(openProjectFile(clouds.project(), steps), "absent");
        QCOMPARE(clouds.content("p.plateau"), before);

        steps.back() = "INSERT INTO later VALUES (7)";
        QCOMPARE(openProjectFile(clouds.project(), steps)->integer("SELECT x FROM later"), 7);
        refusedUntouched(clouds, "newer release");
        QCOMPARE(Project(backup).status().counts.items, 200U);
    }
};

const Suite<DurabilityTest> durabilityTest;

#include "DurabilityTest.moc"
