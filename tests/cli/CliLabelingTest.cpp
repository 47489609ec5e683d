#include "tests/cli/CliFolder.h"
#include "tests/support/Suite.h"

namespace plateau::test {

class CliLabelingTest : public QObject
{
    Q_OBJECT

    [[nodiscard]] int count(const char* key) const { return m_cli->json("status p.plateau")[key].toInt(-1); }

    std::unique_ptr<CliFolder> m_cli;

private slots:
    void init()
    {
        m_cli = std::make_unique<CliFolder>();
        m_cli->writePoints(false);
        QCOMPARE(m_cli->json("new p.plateau points.csv --class -1 --class 1")["items"].toInt(), 200);
    }

    void neverOverwritesAProject()
    {
        const QByteArray before = m_cli->read("p.plateau");
        QCOMPARE(m_cli->run("new p.plateau points.csv").status, 1);
        QCOMPARE(m_cli->run("export p.plateau p.plateau --format csv --all").status, 1);
        QCOMPARE(m_cli->read("p.plateau"), before);
    }

    void aClassIsOneWhereverItsLabelsComeIn()
    {
        m_cli->write("a.csv", "text,label\none,NA\ntwo,NA\nthree,SPAM\nfour,\nfive\n");
        const QJsonDocument made = m_cli->json("new q.plateau a.csv --class spam --class ham --class NA");
        QCOMPARE(made["labeled"].toInt(), 3);
        QVERIFY(made["warnings"][0].toString().startsWith("a.csv, line 6: "));
        QCOMPARE(m_cli->run("label q.plateau 4 Ham").status, 0);
        QCOMPARE(m_cli->run("class add q.plateau Spam").status, 1);
        m_cli->write("b.csv", "text,label\nsix,NA\nseven,NA\neight,NA\nnine,Spam.\nten,?\n");
        QVERIFY(m_cli->json("add q.plateau b.csv")["warnings"][0].toString().contains("no label yet"));
        QCOMPARE(m_cli->json("status q.plateau")["classes"].toObject(),
                 (QJsonObject{{"spam", 2}, {"ham", 1}, {"NA", 5}}));
    }

    void labelsOneItem()
    {
        QCOMPARE(m_cli->run("label p.plateau 1 -1 --annotator first").out, "ok 1\n");
        const CliResult unknown = m_cli->run("label p.plateau 2 one");
        QCOMPARE(unknown.status, 1);
        QVERIFY(unknown.err.contains(R"(The classes are "-1", "1")"));
        QCOMPARE(m_cli->run("label p.plateau 201 1").status, 1);
        QCOMPARE(m_cli->json("status p.plateau")["classes"].toObject(), (QJsonObject{{"-1", 1}, {"1", 0}}));
    }

    void goesOnAfterBadLines()
    {
        const CliResult result =
            m_cli->run("label p.plateau -", "1\t-1\r\n2 1\r\n\r\n3\tthree\r\n0\t1\n4\t1");
        QCOMPARE(result.status, 1);
        QCOMPARE(result.out, "ok 1\nok 4\n");
        for (const char* line : {"line 2:", "line 4:", "line 5:"})
            QVERIFY2(result.err.contains(line), line);
        QCOMPARE(count("labeled"), 2);
    }

    void aConfirmedLabelOutlivesTheProgram()
    {
        QProcess process;
        m_cli->start(process, {"label", "p.plateau", "-"});
        process.write("2\t1\n");
        QVERIFY(process.waitForReadyRead());
        QCOMPARE(process.readAll(), "ok 2\n");
        QCOMPARE(m_cli->run("label p.plateau 4 1").status, 1);
        process.kill();
        QVERIFY(process.waitForFinished());
        QCOMPARE(count("labeled"), 1);
    }

    void undoesAndRedoes()
    {
        QCOMPARE(m_cli->run("redo p.plateau").status, 1);
        QCOMPARE(m_cli->run("skip p.plateau 5 6").status, 0);
        QCOMPARE(m_cli->run("exclude p.plateau 7 999").status, 1);
        QCOMPARE(m_cli->run("exclude p.plateau 8").status, 0);
        QCOMPARE(count("later"), 2);
        QCOMPARE(m_cli->json("undo p.plateau")["item"].toInt(), 8);
        QCOMPARE(count("excluded"), 0);
        QCOMPARE(m_cli->json("redo p.plateau")["item"].toInt(), 8);
        QCOMPARE(count("excluded"), 1);
    }

    void changesClasses()
    {
        QCOMPARE(m_cli->run("class add p.plateau R&D").status, 0);
        QCOMPARE(m_cli->run("class add p.plateau R&D").status, 1);
        QCOMPARE(m_cli->json("class rename p.plateau -1 no")["classes"].toArray(),
                 (QJsonArray{"no", "1", "R&D"}));
    }

    void labelsUntilTheStopAndExports()
    {
        QSet<int> asked;
        while (!m_cli->json("status p.plateau")["stop"]["advised"].toBool()) {
            const QJsonArray questions = m_cli->json("next p.plateau -n 10").array();
            QCOMPARE(questions.size(), 10);
            QByteArray answers;
            for (const QJsonValue question : questions) {
                const int item = question["item"].toInt();
                QVERIFY(!asked.contains(item) && question["reason"].isString());
                asked << item;
                answers += QByteArray::number(item) + '\t' + CliFolder::classOf(item) + '\n';
            }
            QCOMPARE(m_cli->run("label p.plateau -", answers).status, 0);
        }
        QVERIFY(asked.size() < 200);
        QCOMPARE(m_cli->json("export p.plateau some.csv")["rows"].toInt(), asked.size());

        QCOMPARE(m_cli->run("export p.plateau all.csv --all --predictions").status, 0);
        const QList<QByteArray> lines = m_cli->read("all.csv").trimmed().split('\n');
        QCOMPARE(lines.size(), 201);
        QCOMPARE(lines[0].trimmed(), "x,y,label,predicted_label,confidence");
        for (int item = 1; item <= 200; ++item) {
            const QList<QByteArray> cells = lines[item].split(',');
            QCOMPARE(cells.at(asked.contains(item) ? 2 : 3), CliFolder::classOf(item));
            QCOMPARE(cells.at(asked.contains(item) ? 3 : 2), "");
        }
    }
};

const Suite<CliLabelingTest> cliLabelingTest;

} // namespace plateau::test

#include "CliLabelingTest.moc"
