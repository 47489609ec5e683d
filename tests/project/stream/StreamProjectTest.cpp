#include "core/project/stream/StreamProject.h"
#include "core/project/Backups.h"
#include "core/project/Project.h"
#include "core/project/rescue/Rescue.h"
#include "core/project/stream/StreamExport.h"
#include "tests/project/StreamRowsFile.h"
#include "tests/support/Suite.h"

#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>
#include <QTemporaryDir>

namespace plateau::test {

class StreamProjectTest : public QObject
{
    Q_OBJECT

    using Rows = StreamRowsFile;

    struct Folder
    {
        Folder(const QByteArray& rows, bool follows)
        {
            Rows::write(source, rows);
            createStreamProject(project, {.source = source,
                                          .layout = StreamReader(source, {}, follows).layout(),
                                          .follows = follows,
                                          .classes = {"low", "high"},
                                          .options = {.checkShare = 0.03}});
        }

        QTemporaryDir folder;
        QString source = folder.filePath("rows.csv");
        QString project = folder.filePath("rows.plateau");
    };

    static void halt(StreamProject& project)
    {
        while (project.advance() == StreamPhase::Passing) {
        }
    }

    static void answer(StreamProject& project, int count = INT32_MAX)
    {
        for (halt(project); count > 0 && project.question(); --count, halt(project))
            project.label(Rows::classOf(project.question()->id));
    }

    static std::string everything(const StreamProject& project)
    {
        return project.learner().save() + std::string(Blob::of(project.record().curve).bytes);
    }

private slots:
    void resumesFromTheFileAsACrashLeavesIt()
    {
        const Folder files(Rows::rows(0, 700), false);
        StreamProject project(files.project);
        answer(project, 24);
        project.label(Rows::classOf(project.question()->id));
        const QString copy = files.folder.filePath("copy.plateau");
        QVERIFY(QFile::copy(files.project, copy));
        StreamProject resumed(copy);
        QVERIFY(everything(resumed) == everything(project));
        halt(project);
        halt(resumed);
        QCOMPARE(resumed.question()->id, project.question()->id);
        answer(project);
        answer(resumed);
        QCOMPARE(resumed.phase(), StreamPhase::Ended);
        QCOMPARE(resumed.record().tally.seen, 700U);
        QVERIFY(everything(resumed) == everything(project));
        QVERIFY(resumed.record().curve.size() <= 513);
    }

    void undoAndRedoAreExactAcrossReopening()
    {
        const Folder files(Rows::rows(0, 700), false);
        std::vector<std::string> states;
        {
            StreamProject project(files.project);
            for (answer(project, 20); states.size() < 8; answer(project, 1))
                states.push_back(everything(project));
            states.push_back(everything(project));
            project.undo();
        }
        StreamProject project(files.project);
        QVERIFY(everything(project) == states[7]);
        for (int step = 6; step >= 0; --step) {
            project.undo();
            QVERIFY(project.question() && everything(project) == states[step]);
        }
        for (int step = 1; step <= 7; ++step) {
            QVERIFY(project.canRedo());
            project.redo();
            halt(project);
            QVERIFY(everything(project) == states[step]);
        }
        project.skip();
        halt(project);
        QVERIFY(!project.canRedo());
        QCOMPARE(project.record().tally.labeled, 27U);
        QCOMPARE(project.record().tally.skipped, 1U);
    }

    void followsAGrowingFile()
    {
        const Folder files(Rows::rows(0, 30) + "12.5,", true);
        {
            StreamProject project(files.project);
            answer(project);
            QCOMPARE(project.phase(), StreamPhase::Waiting);
            QCOMPARE(project.record().tally.seen, 30U);
        }
        StreamProject project(files.project);
        answer(project);
        Rows::write(files.source, "7.25\n");
        answer(project);
        QCOMPARE(project.record().tally.seen, 31U);
        QCOMPARE(project.latest().front().cells, (std::vector<std::string>{"12.5", "7.25"}));

        Rows::write(files.source, "1,2,3\n");
        PLATEAU_FAILS_WITH(answer(project), "line 33");
        Rows::write(files.source, Rows::rows(0, 30) + "12.5,7.25\n1,2\n", QIODevice::WriteOnly);
        answer(project);
        QCOMPARE(project.record().tally.seen, 32U);
    }

    void noticesAnotherSource()
    {
        const QByteArray rows = Rows::rows(0, 40);
        const Folder files(rows, true);
        {
            StreamProject project(files.project);
            answer(project);
        }
        StreamProject project(files.project);
        for (const QByteArray& other : {rows.left(100), QByteArray(rows).replace(".25", ".75")}) {
            Rows::write(files.source, other, QIODevice::WriteOnly);
            PLATEAU_FAILS_WITH(project.advance(), "rows.csv");
        }
        Rows::write(files.source, Rows::rows(0, 50), QIODevice::WriteOnly);
        answer(project);
        QCOMPARE(project.record().tally.seen, 50U);
        Rows::write(files.source, rows, QIODevice::WriteOnly);
        PLATEAU_FAILS_WITH(project.advance(), "rows.csv");
    }

    void aFailedWriteChangesNothing()
    {
#ifdef Q_OS_WIN
        QSKIP("An open file cannot be deleted");
#endif
        const Folder files(Rows::rows(0, 300), false);
        StreamProject project(files.project);
        answer(project, 10);
        const std::string before = everything(project);
        QVERIFY(QFile::remove(files.project));
        PLATEAU_FAILS_WITH(project.label(0), "deleted");
        PLATEAU_FAILS_WITH(project.undo(), "deleted");
        QVERIFY(project.question() && everything(project) == before);
        project.saveAs(files.folder.filePath("rescued.plateau"));
        project.label(0);
        QCOMPARE(project.record().tally.labeled, 11U);
    }

    void rescueNamesWhatCanBeDone()
    {
        const Folder files(Rows::rows(0, 300), false);
        {
            StreamProject project(files.project);
            answer(project, 10);
        }
        const QString out = files.folder.filePath("rescued.plateau");
        PLATEAU_FAILS_WITH(rescueProject(files.project, out), "It has no backup");
        QVERIFY(backUp(files.project));
        PLATEAU_FAILS_WITH(rescueProject(files.project, out), "Restore its newest backup");
        QCOMPARE(StreamProject(restoreBackup(backupsOf(files.project).front(), files.project))
                     .record()
                     .tally.labeled,
                 10U);
        Database(files.project, Database::Mode::Write).execute("DELETE FROM stream_states");
        QCOMPARE(exportStream(files.project, files.folder.filePath("out.csv"), {}).labeled, 10U);
    }

    void exportsLabelsApartFromPredictions()
    {
        const Folder files(Rows::rows(0, 1200), false);
        StreamProject project(files.project);
        answer(project);
        const QString out = files.folder.filePath("out.csv");
        const ExportSummary summary = exportStream(files.project, out, {.predictions = true});
        QCOMPARE(summary.labeled, project.record().tally.labeled);
        const Table table = readSource(out).table;
        QCOMPARE(table.rowCount(), 1200U);
        QCOMPARE(table.columns[3].name, "predicted_label");
        std::size_t right = 0;
        for (int item = 0; item < 1200; ++item) {
            const std::string_view truth = Rows::classOf(item) == 1 ? "high" : "low";
            QVERIFY(table.cell(item, 2).empty() != table.cell(item, 3).empty());
            QVERIFY(table.cell(item, 2).empty() || table.cell(item, 2) == truth);
            right += table.cell(item, 3) == truth ? 1 : 0;
        }
        QVERIFY(summary.predicted > 600 && right > summary.predicted * 9 / 10);
        PLATEAU_FAILS_WITH(exportStream(files.project, files.source, {}), "never replaces");
    }

    void theCommandLineReportsAndExports()
    {
        const Folder files(Rows::rows(0, 300), false);
        {
            StreamProject project(files.project);
            answer(project, 12);
        }
        const auto run = [](const QStringList& arguments) {
            QProcess process;
            process.start(QCoreApplication::applicationDirPath() + "/plateau-cli", arguments);
            process.waitForFinished(300'000);
            return process.exitCode() == 0 ? process.readAllStandardOutput() : process.readAllStandardError();
        };
        const QJsonObject status = QJsonDocument::fromJson(run({"status", files.project, "--json"})).object();
        QCOMPARE(status["labeled"].toInt(), 12);
        QCOMPARE(status["state"].toString(), "asking");
        QVERIFY(run({"export", files.project, files.folder.filePath("out.csv")}).contains("12 labeled"));
        QVERIFY(run({"next", files.project}).contains("is a stream project"));
        PLATEAU_FAILS_WITH(Project(files.project), "is a stream project");
    }
};

const Suite<StreamProjectTest> streamProjectTest;

} // namespace plateau::test

#include "StreamProjectTest.moc"
