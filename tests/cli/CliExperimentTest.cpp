#include "tests/cli/CliFolder.h"
#include "tests/support/Suite.h"

#include <QXmlStreamReader>

#include <array>

namespace plateau::test {

class CliExperimentTest : public QObject
{
    Q_OBJECT

    CliFolder m_folder;

private slots:
    void init()
    {
        m_folder.writePoints(true);
        m_folder.write("grid.json",
                       R"({"protocol": "paper", "data": [{"path": "points.csv", "name": "<a&b>"}],
            "model": ["lr", "svm"], "sampler": "us", "stop": ["ms", "sp"], "eta": [0.5], "repeats": 3})");
    }

    void shardsThatStartAtOnceGiveTheRunsOfSimulate()
    {
        std::array<QProcess, 4> shards;
        for (std::size_t at = 0; at < shards.size(); ++at)
            m_folder.start(shards[at],
                           {"experiment", "run", "grid.json", "parts", "--shard", QString("%1/4").arg(at)});
        for (QProcess& shard : shards)
            QVERIFY(shard.waitForFinished(300'000) && shard.exitCode() == 0);
        QCOMPARE(m_folder.json("experiment run grid.json whole")["ran"].toInt(), 6);
        const QJsonDocument report = m_folder.json("experiment report parts");
        QCOMPARE(report, m_folder.json("experiment report whole"));
        QCOMPARE(report["cells"][1]["runs"].toArray().size(), 3);
        QCOMPARE(report["cells"][1]["runs"],
                 m_folder.json("simulate points.csv --protocol paper --model svm --sampler us --stop ms,sp "
                               "--eta 0.5 --repeats 3")["runs"]);

        QXmlStreamReader figure(m_folder.read("parts/figures/cell-1.svg"));
        QString text;
        while (!figure.atEnd())
            text += figure.readNext() == QXmlStreamReader::Characters ? figure.text().toString() : QString();
        QVERIFY(!figure.hasError() && text.contains("<a&b>: svm, us"));
    }

    void resumesAndRedoesADamagedRun()
    {
        QCOMPARE(m_folder.json("experiment run grid.json half --shard 0/2")["ran"].toInt(), 3);
        m_folder.write("half/runs/0-0.json", m_folder.read("half/runs/0-0.json").left(100));
        QVERIFY(m_folder.run("experiment report half").out.contains("lr, us: repeats 0-1"));
        QCOMPARE(m_folder.json("experiment report half")["missing"].toArray().size(), 4);
        QCOMPARE(m_folder.json("experiment run grid.json half")["kept"].toInt(), 2);
        QVERIFY(!m_folder.run("experiment report half").out.contains("Missing"));
    }

    void neverMixesExperiments()
    {
        QCOMPARE(m_folder.run("experiment run grid.json first --shard 0/6").status, 0);
        m_folder.write("other.json", m_folder.read("grid.json").replace("0.5", "0.6"));
        QVERIFY(m_folder.run("experiment run other.json first").err.contains("different grid"));
        QCOMPARE(m_folder.run("experiment run other.json second --shard 1/6").status, 0);
        m_folder.write("second/runs/0-0.json", m_folder.read("first/runs/0-0.json"));
        QCOMPARE(m_folder.json("experiment report second")["missing"].toArray().size(), 5);
        m_folder.write("points.csv", m_folder.read("points.csv") + "5,5,1\n");
        QVERIFY(m_folder.run("experiment run grid.json first").err.contains("has changed"));
    }

    void comparesStreamLearners()
    {
        m_folder.write(
            "grid.json",
            R"({"protocol": "stream", "data": "points.csv", "learner": ["idt", "random"], "rate": 1})");
        QCOMPARE(m_folder.json("experiment run grid.json streams")["ran"].toInt(), 10);
        const QJsonDocument report = m_folder.json("experiment report streams");
        QVERIFY(report["cells"][0]["summary"]["all labels"]["saved"]["mean"].toDouble() > 0.5);
        QCOMPARE(report["cells"][1]["runs"][0]["all"]["labels"].toInt(), 160);
    }

    void takesTheOptionsOfSimulate()
    {
        m_folder.write(
            "odd.csv", "kind|leak|x\n" + [] {
                QByteArray rows;
                for (int row = 0; row < 90; ++row)
                    rows += QByteArray::number(row % 2) + '|' + QByteArray::number(row % 2 * 5) + '|' +
                            QByteArray::number(row * 37 % 91 / 10.0 + row % 2 * 3) + '\n';
                return rows;
            }());
        m_folder.write("grid.json", R"({"data": {"path": "odd.csv", "delimiter": "|", "label_column": "kind",
            "ignore_column": "leak"}, "stop": "budget", "budget": 21, "batch": 3, "c": 0.5, "seed": 4, "repeats": 2})");
        QCOMPARE(m_folder.json("experiment run grid.json odd")["ran"].toInt(), 2);
        const QJsonValue runs = m_folder.json("experiment report odd")["cells"][0]["runs"];
        QCOMPARE(runs[0]["stops"]["budget"]["labels"].toInt(), 21);
        QCOMPARE(runs,
                 m_folder.json("simulate odd.csv --delimiter pipe --label-column kind --ignore-column leak "
                               "--stop budget --budget 21 --batch 3 --c 0.5 --seed 4 --repeats 2")["runs"]);
    }

    void aFailedRunHoldsBackNoOther()
    {
        // Where the one rare item falls among the test items, nothing can be learned.
        QByteArray rows = "x,label\n9.5,rare\n";
        for (int row = 0; row < 30; ++row)
            rows += QByteArray::number(row * 7 % 31 / 10.0) + ",usual\n";
        m_folder.write("rare.csv", rows);
        m_folder.write("grid.json", R"({"data": "rare.csv", "stop": "sp", "repeats": 20})");
        const auto outcome = m_folder.run("experiment run grid.json rare");
        QCOMPARE(outcome.status, 1);
        const QJsonDocument report = m_folder.json("experiment report rare");
        const qsizetype missing = report["missing"].toArray().size();
        QVERIFY(missing > 0 && missing < 20);
        QVERIFY2(outcome.err.contains(QByteArray("failed: ") + QByteArray::number(missing) + " of 20"),
                 "the count");
    }

    void writesEveryFormat()
    {
        QCOMPARE(m_folder.run("experiment run grid.json formats --shard 0/2").status, 0);
        const auto latex = m_folder.run("experiment report formats --format latex").out;
        // One of each for the two cells, and the combined ones.
        QCOMPARE(latex.count("\\begin{tabular}"), 3);
        QCOMPARE(latex.count("\\begin{axis}"), 3);
        QVERIFY(latex.contains("Missing runs: 3") && latex.contains("\\textless{}a\\&b"));
        // A header, then two rules, HPP and all labels for each of two cells.
        QCOMPARE(m_folder.run("experiment report formats --format csv").out.count('\n'), 9);
        QVERIFY(m_folder.read("formats/report.csv").contains("<a&b>,svm,linear,us,1,2,ms,"));
        QVERIFY(m_folder.run("experiment report formats --times").out.contains("CPU"));
    }

    void reproducesTheTables()
    {
        for (const QString name : {"biodeg", "clave", "ionosphere", "spambase", "wdbc", "letter-dp",
                                   "letter-ef", "letter-mn", "letter-uv"}) {
            QByteArray rows = "x,label\n";
            for (int row = 0; row < 40; ++row)
                rows += QByteArray::number(row * 7 % 41 / 10.0 + row % 2 * 3) + (row % 2 ? ",a\n" : ",b\n");
            m_folder.write(name + ".csv", rows);
        }
        const QJsonDocument reports = m_folder.json("experiment reproduce . paper --repeats 1 --tables 4,5");
        QCOMPARE(reports.object().keys(), QStringList({"table4", "table5"}));
        const QJsonValue last = reports["table4"]["cells"][8];
        QCOMPARE(last["data"].toString(), "letter-uv");
        QCOMPARE(last["runs"][0]["eta"].toDouble(), 1.5);
        QCOMPARE(last["runs"][0]["stops"].toObject().keys(),
                 QStringList({"auto", "grad", "mc", "me", "ms", "ou", "quire", "sp"}));
        QVERIFY(m_folder.read("paper/tables.md").contains("| letter-uv | 2.0 / "));
    }

    void refusesWhatItCannotUse()
    {
        QCOMPARE(m_folder.run("experiment run grid.json none --shard 2/2").status, 2);
        QCOMPARE(m_folder.run("experiment report none").status, 1);
        QVERIFY(m_folder.run("experiment reproduce nowhere none").err.contains("biodeg.csv"));
        m_folder.write("grid.json", R"({"data": ["points.csv"], "models": ["lr"]})");
        QVERIFY(m_folder.run("experiment run grid.json none").err.contains("\"models\""));
        m_folder.write("grid.json", R"({"data": ["points.csv", "points.csv"]})");
        QVERIFY(m_folder.run("experiment run grid.json none").err.contains("Two data sets"));
        m_folder.write("grid.json", "{\n\"data\": oops}");
        QVERIFY(m_folder.run("experiment run grid.json none").err.contains("line 2"));
    }
};

const Suite<CliExperimentTest> cliExperimentTest;

} // namespace plateau::test

#include "CliExperimentTest.moc"
