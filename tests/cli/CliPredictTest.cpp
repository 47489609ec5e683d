#include "tests/cli/CliFolder.h"
#include "tests/support/Suite.h"

#include <QJsonArray>
#include <QJsonObject>

namespace plateau::test {

class CliPredictTest : public QObject
{
    Q_OBJECT

private slots:
    void newRowsKeepTheirCellsAndTheExportedModelAgrees()
    {
        const CliFolder folder;
        folder.writePoints(true);
        QCOMPARE(folder.run("new p.plateau points.csv --checks 0 --model lr").status, 0);
        folder.write("fresh.csv", "note,y,x\n007,5.5,5.5\n008,-4.5,-4.5\n009,0.9,0.7\n");
        QCOMPARE(folder.run("predict p.plateau fresh.csv out.csv").status, 0);
        const QList<QByteArray> lines = folder.read("out.csv").replace("\r", "").split('\n');
        QCOMPARE(lines[0], "note,y,x,predicted_label,confidence");
        QVERIFY(lines[1].startsWith("007,5.5,5.5,1,"));
        QVERIFY(lines[2].startsWith("008,-4.5,-4.5,-1,"));

        // The third row again, by the formulas of docs/file-formats.md.
        QCOMPARE(folder.run("model p.plateau model.json").status, 0);
        const QJsonDocument json = QJsonDocument::fromJson(folder.read("model.json"));
        double output = json["model"]["bias"][0].toDouble();
        for (int at = 0; at < json["features"][0]["width"].toInt(); ++at) {
            const QJsonValue term = json["features"][0]["terms"][at];
            const double value = term["column"] == "x" ? 0.7 : 0.9;
            output += json["model"]["weights"][0][at].toDouble() * (value - term["centre"].toDouble()) /
                      term["spread"].toDouble();
        }
        QCOMPARE(lines[3].split(',')[3], json["classes"][output > 0 ? 1 : 0].toString().toUtf8());
        PLATEAU_NEAR(lines[3].split(',')[4].toDouble(), 1 / (1 + std::exp(-std::abs(output))), 1e-3);
    }

    void refusesMissingColumnsAndItsOwnInputs()
    {
        const CliFolder folder;
        folder.writePoints(true);
        QCOMPARE(folder.run("new p.plateau points.csv").status, 0);
        folder.write("half.csv", "x,z\n1.5,2\n2.5,3\n");
        const CliResult half = folder.run("predict p.plateau half.csv out.csv");
        QCOMPARE(half.status, 1);
        QVERIFY2(half.err.contains("\"y\""), half.err);
        folder.write("fresh.csv", "x,y\n1.5,2\n2.5,3\n");
        QCOMPARE(folder.run("predict p.plateau fresh.csv fresh.csv").status, 1);
        QCOMPARE(folder.read("fresh.csv"), "x,y\n1.5,2\n2.5,3\n");
        QCOMPARE(folder.run("model p.plateau p.plateau").status, 1);
    }
};

const Suite<CliPredictTest> cliPredictTest;

} // namespace plateau::test

#include "CliPredictTest.moc"
