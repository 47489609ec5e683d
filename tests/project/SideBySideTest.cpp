#include "core/project/Project.h"
#include "core/project/file/Database.h"
#include "tests/cli/CliFolder.h"
#include "tests/support/Suite.h"

#include <array>

using namespace plateau;
using namespace plateau::test;

/// Commands that meet on one project, as real processes.
class SideBySideTest : public QObject
{
    Q_OBJECT

    CliFolder m_folder;

    static QString pathOf(const QProcess& command)
    {
        return command.workingDirectory() + '/' + command.arguments()[1];
    }

private slots:
    void writersWaitForEachOtherBesideReaders()
    {
        m_folder.writePoints(true);
        QCOMPARE(m_folder.run("new many.plateau points.csv --hide-labels").status, 0);
        std::array<QProcess, 24> commands;
        for (int at = 0; at < int(commands.size()); ++at) {
            const int item = at / 2 + 1;
            m_folder.start(commands[at],
                           at % 2 == 0 ? QStringList{"label", "many.plateau", QString::number(item),
                                                     CliFolder::classOf(item)}
                                       : QStringList{item % 2 == 0 ? "status" : "next", "many.plateau"});
        }
        for (QProcess& command : commands)
            QVERIFY2((command.state() == QProcess::NotRunning || command.waitForFinished(300'000)) &&
                         command.exitCode() == 0,
                     command.readAllStandardError());
        QCOMPARE(m_folder.json("status many.plateau")["labeled"].toInt(), 12);
    }

    /// As in `next | script | label -`, where the labeler has the project open before `next` trains.
    void aLabelerAnswersTheRankingThatAReaderStored()
    {
        m_folder.writePoints(true);
        QCOMPARE(m_folder.run("new piped.plateau points.csv --hide-labels --checks 0").status, 0);
        QProcess labeler;
        m_folder.start(labeler, {"label", "piped.plateau", "-"});
        for (int batch = 0; batch < 4; ++batch) {
            const QJsonArray questions = m_folder.json("next piped.plateau -n 10").array();
            QCOMPARE(questions.size(), 10);
            QVERIFY(!Project(pathOf(labeler), Opening::Watch).roundDue());
            for (const QJsonValue question : questions) {
                const int item = question["item"].toInt();
                labeler.write(QByteArray::number(item) + '\t' + CliFolder::classOf(item) + '\n');
                QVERIFY(labeler.waitForReadyRead(60'000));
                const Project saved(pathOf(labeler), Opening::Watch);
                QCOMPARE(std::string(reasonName(saved.log().events().back().reason)),
                         question["reason"].toString().toStdString());
            }
        }
        labeler.closeWriteChannel();
        QVERIFY(labeler.waitForFinished());
    }

    void aFileWithAWriteAheadLogIsFollowed()
    {
        m_folder.writePoints(true);
        QCOMPARE(m_folder.run("new wal.plateau points.csv --hide-labels").status, 0);
        QProcess watcher;
        m_folder.start(watcher, {"status", "wal.plateau", "--follow"});
        QVERIFY(sees(watcher, 0));
        Database client(pathOf(watcher), Database::Mode::Write);
        client.execute("PRAGMA journal_mode = WAL; SELECT count(*) FROM events");
        for (const int item : {1, 2, 3}) {
            QCOMPARE(m_folder.run({"label", "wal.plateau", QString::number(item), "1"}).status, 0);
            QVERIFY(sees(watcher, item));
        }
        QCOMPARE(m_folder.json("status wal.plateau")["labeled"].toInt(), 3);
        watcher.kill();
        watcher.waitForFinished();
    }
};

const Suite<SideBySideTest> sideBySideTest;

#include "SideBySideTest.moc"
