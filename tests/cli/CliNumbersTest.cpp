#include "tests/cli/CliFolder.h"
#include "tests/support/Suite.h"

namespace plateau::test {

class CliNumbersTest : public QObject
{
    Q_OBJECT

    /// The label is 3x - 10; the last 30 of the 150 rows have none unless `full`.
    static void writeLine(const CliFolder& folder, bool full)
    {
        QByteArray table = "x,label\n";
        for (int row = 0; row < 150; ++row) {
            const double x = row * 37 % 151 / 10.0;
            table += QByteArray::number(x) + ',' + (full || row < 120 ? QByteArray::number(3 * x - 10) : "") +
                     '\n';
        }
        folder.write("line.csv", table);
    }

private slots:
    void labelsAndExportsNumbers()
    {
        const CliFolder folder;
        writeLine(folder, false);
        QCOMPARE(folder.json("inspect line.csv")["task"], "regress");
        QCOMPARE(folder.json("inspect line.csv --task classify")["task"], "classify");
        const CliResult made = folder.run("new p.plateau line.csv --sampler variance --tolerance 50");
        QVERIFY2(made.status == 0 && made.err.contains("continuous"), made.err);
        QCOMPARE(folder.json("settings p.plateau")["tolerance"].toDouble(), 50.0);
        QCOMPARE(folder.run("label p.plateau 1 -9,99").status, 0);
        QCOMPARE(folder.run("label p.plateau 1 tall").status, 1);

        QCOMPARE(folder.run("export p.plateau out.csv --predictions").status, 0);
        const QList<QByteArray> lines = folder.read("out.csv").replace("\r", "").split('\n');
        QCOMPARE(lines[0], "x,label,predicted_label,standard_deviation");
        QCOMPARE(lines[1], "0,-9.99,,");
        const QList<QByteArray> last = lines[150].split(',');
        PLATEAU_NEAR(last[2].toDouble(), 3 * last[0].toDouble() - 10, 0.5);
        QVERIFY(last[2].size() <= 9 && last[3].toDouble() > 0);
        QCOMPARE(folder.json("inspect out.csv")["columns"][3]["kind"], "ignored");

        folder.write("test.csv", "x,label\n2,-2\n5,7\n10,22\n");
        QCOMPARE(folder.run("new t.plateau line.csv --test test.csv").status, 0);
        // Each test label is 2 above the line.
        PLATEAU_NEAR(folder.json("status t.plateau")["rmse"].toDouble(), 2, 0.1);
        QVERIFY(folder.run("status t.plateau").out.contains("RMSE"));
    }

    void simulatesNumbers()
    {
        const CliFolder folder;
        writeLine(folder, true);
        QVERIFY(folder.run("simulate line.csv --repeats 1").out.contains("RMSE"));
        QVERIFY(folder.json("simulate line.csv --repeats 1")["runs"][0]["all"]["rmse"].toDouble(9) < 0.5);
    }

    void changingTheModelKeepsEveryLabel()
    {
        const CliFolder folder;
        folder.writePoints(true);
        QCOMPARE(folder.run("new p.plateau points.csv --hide-labels --batch 3").status, 0);
        QCOMPARE(folder.run("label p.plateau -", "1\t-1\n2\t1\n3\t-1\n4\t1\n").status, 0);
        QCOMPARE(folder.run("export p.plateau before.csv").status, 0);
        QCOMPARE(folder.run("settings p.plateau --model svm --kernel rbf").status, 0);
        QCOMPARE(folder.run("settings p.plateau --model gpr").status, 2);
        const QJsonDocument settings = folder.json("settings p.plateau");
        QCOMPARE(settings["model"], "svm");
        QCOMPARE(settings["kernel"], "rbf");
        QCOMPARE(settings["batch"].toInt(), 3);
        QCOMPARE(folder.json("status p.plateau")["labeled"].toInt(), 4);
        QCOMPARE(folder.run("export p.plateau after.csv").status, 0);
        QCOMPARE(folder.read("after.csv"), folder.read("before.csv"));
    }
};

const Suite<CliNumbersTest> cliNumbersTest;

} // namespace plateau::test

#include "CliNumbersTest.moc"
