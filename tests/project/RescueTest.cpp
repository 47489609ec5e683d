#include "core/project/rescue/Rescue.h"
#include "core/project/Backups.h"
#include "core/project/export/Export.h"
#include "core/project/export/ModelExport.h"
#include "core/project/intake/Addition.h"
#include "core/project/rescue/TableCopy.h"
#include "tests/project/Clouds.h"
#include "tests/support/Suite.h"

#include <QtEndian>

using namespace plateau;
using namespace plateau::test;

class RescueTest : public QObject
{
    Q_OBJECT

    /// A closed project of 3,000 items, all labeled.
    static QString labeledProject(const Scratch& folder)
    {
        createProject(folder.path("p.plateau"), folder.read(cloudsCsv(3000)), {});
        return folder.path("p.plateau");
    }

    /// Overwrites the table's first page or, if it has others, the middle one of those.
    static void damage(const QString& path, const char* table)
    {
        constexpr qint64 pageSize = 8192;
        const qint64 root =
            Database(path, Database::Mode::Read)
                .integer(fmt::format("SELECT rootpage FROM sqlite_schema WHERE name = '{}'", table));
        QFile file(path);
        QVERIFY(file.open(QIODevice::ReadWrite) && file.seek((root - 1) * pageSize));
        const QByteArray page = file.read(pageSize);
        qint64 victim = root;
        if (constexpr char interior = 5; page[0] == interior) {
            const int middle = qFromBigEndian<quint16>(page.data() + 3) / 2;
            victim = qFromBigEndian<quint32>(
                page.data() + qFromBigEndian<quint16>(page.data() + 12 + qsizetype(2) * middle));
        }
        QVERIFY(file.seek((victim - 1) * pageSize) && file.write(QByteArray(pageSize, 'x')) == pageSize);
    }

    static void blank(const QString& path, qint64 offset, qsizetype bytes)
    {
        QFile file(path);
        QVERIFY(file.open(QIODevice::ReadWrite) && file.seek(offset) &&
                file.write(QByteArray(bytes, 0)) == bytes);
    }

    static void blankRoot(const QString& path, const char* table)
    {
        const qint64 root =
            Database(path, Database::Mode::Read)
                .integer(fmt::format("SELECT rootpage FROM sqlite_schema WHERE name = '{}'", table));
        blank(path, (root - 1) * 8192, 8192);
    }

private slots:
    void eventsAreFoundWithoutThePagesThatLeadToThem()
    {
        const Scratch folder;
        const QString path = labeledProject(folder);
        blankRoot(path, "events");
        const RescueSummary summary = rescueProject(path, folder.path("saved.plateau"));
        QCOMPARE(summary.labels, 3000U);
        QVERIFY(summary.lost.at(0).starts_with("Any labels or other edits that followed"));
    }

    void aBlankHeaderLosesNothing()
    {
        const Scratch folder;
        const QString path = labeledProject(folder);
        blank(path, 0, 100);
        PLATEAU_FAILS_WITH(Project(path), "rescue");
        const RescueSummary summary = rescueProject(path, folder.path("saved.plateau"));
        QCOMPARE(summary.labels, 3000U);
        QVERIFY(summary.lost.empty());
    }

    void aFileThatIsCutShortHasAllThatItsBackupHas()
    {
        const Scratch folder;
        const QString path = labeledProject(folder);
        QVERIFY(backUp(path));
        for (const int percent : {90, 70, 50, 30}) {
            QVERIFY(QFile::resize(path, QFileInfo(path).size() * percent / 100));
            QCOMPARE(rescueProject(path, folder.path(QString::number(percent))).labels, 3000U);
        }
    }

    void theNewestBackupMakesUpForDamage()
    {
        const Scratch folder;
        const QString path = labeledProject(folder);
        QVERIFY(backUp(path));
        Project(path).label(0, 1);
        damage(path, "events");
        blankRoot(path, "items");
        const RescueSummary summary = rescueProject(path, folder.path("saved.plateau"));
        QVERIFY(summary.lost.empty());
        QCOMPARE(summary.backup, backupsOf(path).front().path);
        QCOMPARE(summary.labels, 3000U);
        QCOMPARE(Project(folder.path("saved.plateau")).labels().markOf(0).label.classId(), 1);

        // With no list of the tables, the items come from the backup, and the last label from its page.
        blank(path, 0, 8192);
        const RescueSummary second = rescueProject(path, folder.path("second.plateau"));
        QCOMPARE(second.labels, 3000U);
        QCOMPARE(Project(folder.path("second.plateau")).labels().markOf(0).label.classId(), 1);

        QVERIFY(QDir(path + ".backups").removeRecursively());
        PLATEAU_FAILS_WITH(rescueProject(path, folder.path("none.plateau")), "p.plateau can be read");
    }

    void aDamagedCacheLocksNothingAway()
    {
        const Scratch folder;
        const QString path = labeledProject(folder);
        damage(path, "feature_chunks");
        Project project(path);
        Learner().catchUp(project);
        QCOMPARE(project.status().counts.labeled, 3000U);
        QCOMPARE(Learner().predict(project.snapshot()).at(1).label.classId(), 1);
        QCOMPARE(Database(path, Database::Mode::Read).passesCheck(), true);
    }

    void savesAllThatCanBeRead_data()
    {
        QTest::addColumn<QByteArray>("table");
        QTest::addColumn<QString>("loss");
        QTest::newRow("items") << QByteArray("items") << "The content of";
        QTest::newRow("events") << QByteArray("events") << "entries of the log";
        QTest::newRow("meta") << QByteArray("meta") << "The settings";
        QTest::newRow("rounds") << QByteArray("rounds") << "The curves";
    }

    void savesAllThatCanBeRead()
    {
        QFETCH(const QByteArray, table);
        QFETCH(const QString, loss);
        const Scratch folder;
        const QString path = labeledProject(folder);
        damage(path, table.constData());
        const QByteArray before = folder.content("p.plateau");
        PLATEAU_FAILS_WITH(Project(path), "rescue");
        const RescueSummary summary = rescueProject(path, folder.path("saved.plateau"));
        QCOMPARE(folder.content("p.plateau"), before);
        QVERIFY(QString::fromStdString(summary.lost.at(0)).contains(loss));
        QCOMPARE(summary.items, 3000U);
        // A page holds about 150 events.
        QCOMPARE_GE(summary.labels, table == "events" ? 2800U : 3000U);
        Project saved(folder.path("saved.plateau"));
        Learner().catchUp(saved);
        QCOMPARE(saved.status().counts.labeled, summary.labels);
        QVERIFY(std::ranges::all_of(saved.labels().marks(),
                                    [](const Mark& mark) { return mark.label == mark.item % 2; }));
    }

    void aBackupEndsWhileLabelingGoesOn()
    {
        const OpenProject project(cloudsCsv(30'000), {.keepLabels = false});
        {
            Database source(project->path(), Database::Mode::Read);
            Database copy(project.path("copy.plateau"), Database::Mode::Create);
            QVERIFY(copyWhileInUse(source, copy, [&] {
                answerClouds(*project, 1);
                return true;
            }));
        }
        QCOMPARE_GT(project->status().counts.labeled, 3U);
        QCOMPARE(Project(project.path("copy.plateau")).log().events(), project->log().events());

        QVERIFY(!backUpIfChanged(project->path(), project->log().revision()));
        QVERIFY(backUpIfChanged(project->path(), 2));
        QVERIFY(!backUpIfChanged(project->path(), 2));
    }

    void noOutputReplacesAProjectOrItsData()
    {
        const OpenProject project(cloudsCsv());
        const QString added = project.write("x,y\n1,2\n", "more.csv");
        project->addData(prepareAddition(project->snapshot(), readSource(added), true));
        QVERIFY(QFile::copy(project->path(), project.path("share.json")));
        Learner learner;
        PLATEAU_FAILS_WITH(exportProject(project->snapshot(), learner, added, {}), "was added");
        PLATEAU_FAILS_WITH(exportModel(project->snapshot(), project.path("share.json")), "never replaced");
    }
};

const Suite<RescueTest> rescueTest;

#include "RescueTest.moc"
