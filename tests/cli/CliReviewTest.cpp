#include "tests/cli/CliFolder.h"
#include "tests/support/Suite.h"

using namespace plateau::test;

class CliReviewTest : public QObject
{
    Q_OBJECT

    std::unique_ptr<CliFolder> m_cli;

    QList<int> items(const char* words)
    {
        QList<int> numbers;
        for (const auto& row : m_cli->json(words).array())
            numbers << row.toObject()["item"].toInt();
        return numbers;
    }

private slots:
    void init() { m_cli = std::make_unique<CliFolder>(); }

    void growsACodebook()
    {
        m_cli->writePoints(false);
        QCOMPARE(m_cli->run("new p.plateau points.csv").status, 0);
        const QJsonArray themes = m_cli->json("themes p.plateau -n 2").array();
        QCOMPARE(themes.size(), 2);
        QCOMPARE(themes[0].toObject()["items"].toArray().size(), 100);
        QCOMPARE(m_cli->run("class add p.plateau any").status, 0);
        QCOMPARE(m_cli->run("label p.plateau -", "1\tany\n2\tany\n3\tany\n").status, 0);
        QVERIFY(m_cli->run("class add p.plateau even").out.contains("revisit"));
        QCOMPARE(m_cli->run("label p.plateau 4 even").status, 0);
        QCOMPARE(items("revisit p.plateau even --class any -n 1"), QList{2});
        QCOMPARE(m_cli->json("class definition p.plateau even Right.")["details"][1]["definition"], "Right.");
        QCOMPARE(m_cli->run("class export p.plateau book.jsonl").status, 0);
        QVERIFY(m_cli->read("book.jsonl").contains("Right."));
    }

    void listsMistakesAndExplains()
    {
        m_cli->writePoints(true);
        QCOMPARE(m_cli->run("new p.plateau points.csv").status, 0);
        QCOMPARE(m_cli->run("mistakes p.plateau").out, "No label looks wrong.\n");
        QCOMPARE(m_cli->run("label p.plateau 7 1").status, 0);
        const QJsonValue worst = m_cli->json("mistakes p.plateau -n 1")[0];
        QCOMPARE(worst["item"].toInt(), 7);
        QCOMPARE(worst["label"].toString(), "1");
        QCOMPARE(worst["suggested"].toString(), "-1");
        QCOMPARE(items("list p.plateau --class 1 --predicted -1"), QList{7});
        QCOMPARE(m_cli->json("explain p.plateau 7")["runner_up"].toString(), "1");
        QCOMPARE(m_cli->run("confirm p.plateau 7").status, 0);
        QCOMPARE(items("mistakes p.plateau"), QList<int>());
        QCOMPARE(m_cli->run("list p.plateau --sort size").status, 2);
    }

    void searchesNotesAndAdds()
    {
        m_cli->write("a.csv", "text\nred apple pie\nblue sky above\n酒店很干净\n");
        m_cli->write("b.csv", "text,label\nwarm apple pie,food\nblue sky above,\n");
        QCOMPARE(m_cli->run("new p.plateau a.csv --text-column text --class other").status, 0);
        const QJsonDocument added = m_cli->json("add p.plateau b.csv");
        QCOMPARE(added["items"].toInt(), 4);
        QCOMPARE(added["known"].toInt(), 1);
        QCOMPARE(items("search p.plateau 干净"), QList{3});
        QCOMPARE(items("search p.plateau pie APP --show unlabeled"), QList{1});
        QCOMPARE(items("similar p.plateau 1 -n 1"), QList{4});
        QCOMPARE(m_cli->run("note p.plateau 2 \"ask again\"").out, "ask again\n");
        QCOMPARE(m_cli->run("flag p.plateau 2 3").status, 0);
        QCOMPARE(items("list p.plateau --show flagged --descending"), (QList{3, 2}));
        QCOMPARE(m_cli->run("undo p.plateau").out, "Undone: flag item 2 and 1 more\n");
        QCOMPARE(m_cli->json("search p.plateau again")[0]["note"].toString(), "ask again");
        QCOMPARE(m_cli->json("class merge p.plateau other food")["details"][0]["key"].toString(), "2");
    }

    void sharesMergesAndSettles()
    {
        m_cli->writePoints(false);
        QCOMPARE(m_cli->run("new p.plateau points.csv --class a --class b").status, 0);
        QCOMPARE(m_cli->run("share p.plateau q.plateau --part 3/2").status, 2);
        QCOMPARE(m_cli->json("share p.plateau q.plateau --part 2/2 --overlap 0 --annotator second")["left"]
                     .toInt(),
                 100);
        QCOMPARE(m_cli->run("label p.plateau - --annotator first", "1\ta\n2\ta\n3\tb\n4\tb\n").status, 0);
        QCOMPARE(m_cli->run("label q.plateau -", "1\ta\n2\tb\n3\tb\n4\tb\n5\ta\n").status, 0);
        for (const auto& [words, changes] : {std::pair("merge p.plateau q.plateau --dry-run", true),
                                             {"merge p.plateau q.plateau", true},
                                             {"merge p.plateau q.plateau", false}}) {
            const QJsonDocument merged = m_cli->json(words);
            QCOMPARE(merged["changed"].toBool(), changes);
            QCOMPARE(merged["overlap"].toInt(), 4);
            QCOMPARE(merged["conflicts"].toInt(), 1);
            QCOMPARE(merged["kappa"].toDouble(), 0.5);
        }
        QVERIFY(m_cli->run("conflicts p.plateau").out.contains("a (first), b (second)"));
        QCOMPARE(m_cli->json("export p.plateau out.csv")["rows"].toInt(), 4);
        QCOMPARE(m_cli->run("label p.plateau 2 b").status, 0);
        QCOMPARE(m_cli->json("status p.plateau")["conflicts"].toInt(-1), 0);

        QCOMPARE(m_cli->run("new r.plateau points.csv --class a --class b").status, 0);
        QCOMPARE(m_cli->run("merge p.plateau r.plateau").status, 1);
    }
};

const Suite<CliReviewTest> cliReviewTest;

#include "CliReviewTest.moc"
