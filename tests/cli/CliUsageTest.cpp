#include "tests/cli/CliFolder.h"
#include "tests/support/Suite.h"

namespace plateau::test {

class CliUsageTest : public QObject
{
    Q_OBJECT

    CliFolder m_cli;

private slots:
    void explainsItself()
    {
        QCOMPARE(m_cli.run("--version").out, "plateau-cli " PLATEAU_VERSION "\n");
        const QByteArray overview = m_cli.run("--help").out;
        for (const char* name : {"inspect", "new", "next", "label", "skip", "exclude", "undo", "redo",
                                 "class", "status", "export", "simulate"}) {
            QVERIFY2(overview.contains(QByteArray("\n  ") + name + ' '), name);
            const CliResult help = m_cli.run({name, "--help"});
            QCOMPARE(help.status, 0);
            QVERIFY(help.out.startsWith(QByteArray("Usage: plateau-cli ") + name));
        }
        QVERIFY(m_cli.run("help simulate").out.contains("\n  emc "));
    }

    void refusesWrongCalls_data()
    {
        QTest::addColumn<QString>("message");
        QTest::newRow("--json") << "Give a command";
        QTest::newRow("inspekt a.csv") << "no command \"inspekt\"";
        QTest::newRow("inspect") << "takes DATA";
        QTest::newRow("inspect a.csv --colour") << "colour";
        QTest::newRow("inspect a.csv --rows") << "--rows needs a value";
        QTest::newRow("inspect a.csv --rows -1") << "whole number";
        QTest::newRow("inspect a.csv --delimiter ab") << "--delimiter must be";
        QTest::newRow("inspect a.csv --role x=colour") << "colour";
        QTest::newRow("new p a.csv --model tree") << "tree";
        QTest::newRow("new p a.csv --c much") << "a number or auto";
        QTest::newRow("next p -n 0") << "from 1";
        QTest::newRow("label p 3") << "PROJECT ITEM CLASS";
        QTest::newRow("class split p a") << "add PROJECT NAME";
        QTest::newRow("export p out --format doc") << "csv";
        QTest::newRow("new p a.csv --tolerance much") << "--tolerance must be a number";
        QTest::newRow("new p a.csv --task classify --tolerance 50") << "between 0.01 and 20";
        QTest::newRow("new p a.csv --combine both") << "any or all";
        QTest::newRow("simulate a.csv --protocol quick") << "quick";
    }

    void refusesWrongCalls()
    {
        QFETCH(QString, message);
        const CliResult result = m_cli.run(QTest::currentDataTag());
        QCOMPARE(result.status, 2);
        QCOMPARE(result.out, "");
        QVERIFY2(result.err.contains(message.toUtf8()), result.err.constData());
    }

    void addsItsFlagsToTheCoresRemedies()
    {
        m_cli.write("odd.csv", "text,label\n\"Hi\" caf\xe9,a\n=1+1,b\n");
        m_cli.write("tabs.txt", "a\tb\nc\td\n");
        QCOMPARE(m_cli.run("new odd.plateau odd.csv").status, 0);
        for (const auto& [call, remedy] :
             {std::pair{"inspect odd.csv", "turn quotes off (--quotes none)."},
              std::pair{"inspect odd.csv --json", "choose another encoding (--encoding)."},
              std::pair{"inspect odd.csv --encoding utf-8", "Choose another encoding (--encoding)."},
              std::pair{"inspect tabs.txt --data-format text", "choose its separator (--delimiter tab)."},
              std::pair{"export odd.plateau out.what", "choose a format (--format): csv"}}) {
            const CliResult result = m_cli.run(call);
            QVERIFY2((result.out + result.err).contains(remedy), result.err.constData());
        }
    }

    void namesAMissingFile()
    {
        for (const char* command : {"inspect", "status"}) {
            const CliResult result = m_cli.run({command, "absent"});
            QCOMPARE(result.status, 1);
            QVERIFY(result.err.contains("absent"));
        }
    }

    void inspectsAFile()
    {
        m_cli.write("a.csv", "size;note;label\n1.5; a b ;x\n2.5;c;\n4.5;d;x\n");
        const QJsonDocument report = m_cli.json("inspect a.csv --rows 1 --role note=text");
        QCOMPARE(report["items"].toInt(), 3);
        QCOMPARE(report["label_column"].toString(), "label");
        QCOMPARE(report["classes"].toObject(), (QJsonObject{{"x", 2}}));
        QCOMPARE(report["unlabeled"].toInt(), 1);
        QCOMPARE(report["columns"][1]["kind"].toString(), "text");
        QCOMPARE(report["rows"].toArray().size(), 1);
        QCOMPARE(report["rows"][0].toArray(), (QJsonArray{"1.5", " a b ", "x"}));
        QCOMPARE(m_cli.json("inspect --no-header a.csv --rows=all")["rows"].toArray().size(), 4);
        QCOMPARE(m_cli.run("--json inspect a.csv").out, m_cli.run("inspect a.csv --json").out);
    }

    void keepsControlCharactersFromTheTerminal()
    {
        const QString cell = QString("a\x1b[2J") + QChar(0x9b) + "b";
        m_cli.write("b.csv", "text,label\n" + cell.toUtf8() + ",x\nplain words,y\n");
        QVERIFY(m_cli.run("inspect b.csv").out.contains(R"(a\x1b[2J\x9bb)"));
        QVERIFY(!m_cli.run("inspect b.csv --json").out.contains("\xc2\x9b"));
        QCOMPARE(m_cli.json("inspect b.csv")["rows"][0][0].toString(), cell);
        QVERIFY(!m_cli.run({"inspect", cell}).err.contains('\x1b'));
    }

    void combinesRulesAndListsSplits()
    {
        m_cli.writePoints(true);
        const QJsonValue run = m_cli.json(
            "simulate points.csv --repeats 1 --stop ms --budget 100 --combine all --splits")["runs"][0];
        QCOMPARE(run["test_items"].toArray().size(), 60);
        QVERIFY(!run["test_items"].toArray().contains(0));
        QVERIFY(run["stops"]["budget"]["fired"].toBool());
        QVERIFY(run["stops"]["all"]["labels"].toInt() >= 100);
    }

    void reportsScoresByClass()
    {
        m_cli.writePoints(true);
        m_cli.write("test.csv", "x,y,label\n-5,-5,-1\n5,5,1\n-4,-4,1\n");
        QCOMPARE(m_cli.run("new scored.plateau points.csv --test test.csv").status, 0);
        const QJsonDocument status = m_cli.json("status scored.plateau");
        QCOMPARE(status["stop"]["kind"].toString(), "finished");
        QCOMPARE(status["per_class"][0]["precision"].toDouble(), 0.5);
        QCOMPARE(status["per_class"][1]["predicted_as"].toArray(), (QJsonArray{1, 1}));
        QCOMPARE(status["macro_f1"].toDouble(), 2.0 / 3);
    }

    void simulates()
    {
        m_cli.writePoints(true);
        const QJsonDocument report = m_cli.json("simulate points.csv --repeats 2");
        QCOMPARE(report["runs"].toArray().size(), 2);
        const QJsonValue run = report["runs"][0];
        QCOMPARE(run["all"]["labels"].toInt(), 140);
        QCOMPARE(run["all"]["accuracy"].toDouble(), 1.0);
        QCOMPARE(run["hpp"]["accuracy"].toDouble(), 1.0);
        QVERIFY(run["curve"][0]["stability"].isDouble());
        QCOMPARE(m_cli.json("simulate points.csv --repeats 2"), report);
        QVERIFY(m_cli.json("simulate points.csv --repeats 1 --stop ms")["runs"][0]["stops"]["ms"]["fired"]
                    .isBool());

        const CliResult table = m_cli.run("simulate points.csv --repeats 2");
        QVERIFY2(table.out.simplified().contains("all labels 140.0 100.0% 100.00%"), table.out.constData());
        QCOMPARE(table.err, "");
    }
};

const Suite<CliUsageTest> cliUsageTest;

} // namespace plateau::test

#include "CliUsageTest.moc"
