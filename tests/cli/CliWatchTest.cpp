#include "tests/cli/CliFolder.h"
#include "tests/support/Suite.h"

#include <QJsonObject>

#include <csignal>

using namespace plateau::test;

/// A labeler and a watcher, as two real processes.
class CliWatchTest : public QObject
{
    Q_OBJECT

    CliFolder m_folder;

    static void give(QProcess& labeler, int first, int last)
    {
        for (int item = first; item <= last; ++item)
            labeler.write(QByteArray::number(item) + '\t' + CliFolder::classOf(item) + '\n');
        labeler.waitForBytesWritten();
    }

private slots:
    void neitherHoldsTheOtherUp()
    {
        m_folder.writePoints(true);
        QCOMPARE(m_folder.run("new p.plateau points.csv --hide-labels").status, 0);
        QProcess labeler;
        QProcess watcher;
        m_folder.start(labeler, {"label", "p.plateau", "-"});
        m_folder.start(watcher, {"status", "p.plateau", "--follow"});
        give(labeler, 1, 20);
        QVERIFY(sees(watcher, 20));

        QCOMPARE(m_folder.json("status p.plateau")["labeled"].toInt(), 20);
        QCOMPARE(m_folder.run("export p.plateau out.csv").status, 0);
        QCOMPARE(m_folder.read("out.csv").count('\n'), 21);
        QCOMPARE(m_folder.run("report p.plateau out.html").status, 0);
        QVERIFY(m_folder.read("out.html").contains("20 were labeled"));
        for (const char* reader :
             {"next p.plateau", "settings p.plateau", "class list p.plateau", "note p.plateau 1",
              "guidelines p.plateau", "share p.plateau s.plateau", "merge p.plateau s.plateau --dry-run"})
            QVERIFY2(m_folder.run(reader).status == 0, reader);

#ifdef Q_OS_UNIX
        kill(pid_t(watcher.processId()), SIGSTOP);
#endif
        give(labeler, 21, 60);
        QTRY_COMPARE_WITH_TIMEOUT(m_folder.json("status p.plateau")["labeled"].toInt(), 60, 60'000);
        labeler.kill();
        labeler.waitForFinished();
#ifdef Q_OS_UNIX
        kill(pid_t(watcher.processId()), SIGCONT);
#endif
        QCOMPARE(m_folder.run("label p.plateau 62 1").status, 0);
        QVERIFY(sees(watcher, 61));
        watcher.kill();
        watcher.waitForFinished();
        QCOMPARE(m_folder.run("label p.plateau 64 1").status, 0);
    }
};

const Suite<CliWatchTest> cliWatchTest;

#include "CliWatchTest.moc"
