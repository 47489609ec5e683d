#include "tests/cli/CliFolder.h"
#include "tests/support/Suite.h"
#include <QJsonArray>
#include <QJsonObject>

namespace plateau::test {

class CliStagesTest : public QObject
{
    Q_OBJECT

private slots:
    void aReviewGoesThroughBothStages()
    {
        const CliFolder folder;
        folder.write("a.csv",
                     "text\naspirin after a stroke\nsoil in wet fields\naspirin for the heart\nrain\n");
        for (const char* command :
             {"new r.plateau a.csv --class in --class out --goal find --find-class in",
              "label r.plateau 1 in", "label r.plateau 2 out", "label r.plateau 3 in",
              "reasons r.plateau Animals Children", "reason r.plateau 2 animals",
              "fulltext r.plateau attach 1 doi:10.1000/1", "fulltext r.plateau include 1",
              "fulltext r.plateau exclude 3 --reason Retracted", "export r.plateau out.csv"})
            QVERIFY2(folder.run(command).status == 0, command);
        QCOMPARE(folder.run("fulltext r.plateau include 2").status, 1);
        QCOMPARE(folder.run("fulltext r.plateau attach 1 a.csv").status, 1);
        QCOMPARE(folder.run("fulltext r.plateau include 1 --reason Animals").status, 2);
        QCOMPARE(folder.run("reasons r.plateau").out, "Animals\nChildren\nRetracted\n");
        QCOMPARE(folder.json("fulltext r.plateau")[0]["place"], "https://doi.org/10.1000/1");

        QCOMPARE(folder.json("export r.plateau kept.csv --included")["rows"], 1);

        const QJsonValue flow = folder.json("results r.plateau")["prisma"];
        QCOMPARE(flow["screened"], 3);
        QCOMPARE(flow["included"], 1);
        QCOMPARE(flow["screening_reasons"][0]["name"], "Animals");
        QCOMPARE(flow["full_text_reasons"][0]["name"], "Retracted");

        // A model must not learn from what an export says of the decisions.
        int ignored = 0;
        for (const auto column : folder.json("inspect out.csv")["columns"].toArray())
            ignored += column.toObject()["kind"] == "ignored" ? 1 : 0;
        QCOMPARE_GE(ignored, 4);
    }

    void twoScreenersHandInOneResult()
    {
        const CliFolder folder;
        folder.write("a.csv", "text\naspirin\nsoil\nheparin\nrain\naspirin\n");
        QCOMPARE(folder.run("new r.plateau a.csv --class in --class out --goal find").status, 0);
        QCOMPARE(folder.json("screeners r.plateau first second").array().size(), 2);
        QCOMPARE(folder.run("label r-first.plateau -", "1\tin\n2\tout\n3\tin\n4\tout\n").status, 0);
        QCOMPARE(folder.run("label r-second.plateau -", "1\tin\n2\tout\n3\tout\n4\tout\n").status, 0);
        for (const char* command : {"merge r.plateau r-first.plateau", "merge r.plateau r-second.plateau"})
            QVERIFY2(folder.run(command).status == 0, command);
        // They agree on 3 of 4, and chance is (2·1 + 2·3) / 16.
        QCOMPARE(folder.json("status r.plateau")["agreement"].toObject(),
                 (QJsonObject{{"overlap", 4}, {"agreed", 3}, {"kappa", 0.5}, {"conflicts", 1}}));

        QCOMPARE(folder.run("label r.plateau 3 in").status, 0);
        QCOMPARE(folder.json("export r.plateau in.csv --class in")["rows"], 3);
        QCOMPARE(folder.json("export r.plateau in.jsonl --class in --unique --by-annotator")["rows"], 2);
        const QJsonDocument settled = QJsonDocument::fromJson(folder.read("in.jsonl").split('\n').at(1));
        QCOMPARE(settled["decision_by_first"], "in");
        QCOMPARE(settled["decision_by_second"], "out");
        QCOMPARE(folder.run("results r.plateau counts.csv").status, 0);
        QVERIFY2(folder.read("counts.csv").contains(",5,1,4,4,2,0"), folder.read("counts.csv").constData());
    }
};

const Suite<CliStagesTest> cliStagesTest;

} // namespace plateau::test

#include "CliStagesTest.moc"
