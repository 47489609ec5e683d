#include "tests/cli/CliFolder.h"
#include "tests/support/Suite.h"

namespace plateau::test {

class CliStreamTest : public QObject
{
    Q_OBJECT

    static QByteArray nextLine(QProcess& process)
    {
        while (!process.canReadLine() && process.waitForReadyRead(60'000)) {
        }
        return process.readLine();
    }

    CliFolder m_folder;

private slots:
    void initTestCase() { m_folder.writePoints(true); }

    void simulates()
    {
        const QJsonArray runs = m_folder.json("stream points.csv --simulate --repeats 3")["runs"].toArray();
        QCOMPARE(runs.size(), 3);
        QCOMPARE(runs.at(0)["seen"].toInt(), 160);
        QVERIFY(runs.at(0)["labels"].toInt() < 80);
        QCOMPARE(runs.at(0)["accuracy"].toDouble(), 1.0);
        QCOMPARE(m_folder.run("stream points.csv --learner none").status, 2);
        QCOMPARE(m_folder.run("stream - --simulate").status, 2);
    }

    void readsOnlyTheLabelsThatItAsksFor()
    {
        const CliResult honest = m_folder.run("stream points.csv --json");
        const QByteArrayList answers = honest.out.trimmed().split('\n');
        QCOMPARE(answers.size(), 200);
        QByteArrayList lines = m_folder.read("points.csv").split('\n');
        for (int item = 1; item <= 200; ++item) {
            if (!QJsonDocument::fromJson(answers[item - 1])["asked"].toBool())
                lines[item] += "spoilt";
        }
        QVERIFY(lines.join().count("spoilt") > 100);
        QCOMPARE(m_folder.run("stream - --json", lines.join('\n')).out, honest.out);
    }

    void stopsAtALineThatItCannotRead()
    {
        const CliResult result =
            m_folder.run("stream -", m_folder.read("points.csv") + "5,5\n1,2,3,4\n5,5,\n");
        QCOMPARE(result.status, 1);
        QCOMPARE(result.out.count('\n'), 201);
        QVERIFY(result.err.contains("line 203: It has 4 cells"));
    }

    void answersWhileThePipeIsOpen()
    {
        QProcess process;
        m_folder.start(process, {"stream", "-"});
        process.write("size,label\n1.5,small\n9");
        QCOMPARE(nextLine(process), "\n");
        process.write(".5,large\n");
        QCOMPARE(nextLine(process), "small\n");
        process.closeWriteChannel();
        QVERIFY(process.waitForFinished());
    }

    void meetsItsTargetsOnThePaperSets()
    {
        PLATEAU_NEEDS_DATA();
        double share = 0;
        double accuracy = 0;
        for (const QFileInfo& file : QDir(dataFile("data/paper")).entryInfoList({"*.csv"})) {
            const CliResult result =
                m_folder.run({"stream", file.filePath(), "--simulate", "--protocol", "paper", "--json"});
            for (const QJsonValue run : QJsonDocument::fromJson(result.out)["runs"].toArray()) {
                share += run["labels"].toDouble() / run["seen"].toDouble() / 180;
                accuracy += run["accuracy"].toDouble() / 180;
            }
        }
        QVERIFY2(share <= 0.22 && accuracy >= 0.91, qPrintable(QString("%1 %2").arg(share).arg(accuracy)));
    }
};

const Suite<CliStreamTest> cliStreamTest;

} // namespace plateau::test

#include "CliStreamTest.moc"
