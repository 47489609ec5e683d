#include "tests/cli/CliFolder.h"
#include "tests/support/Suite.h"

namespace plateau::test {
namespace {

QByteArray ticketClass(int item)
{
    return item % 2 == 0 ? "top_up" : "lost_card";
}

/// 40 tickets. The guesses for 10, 20, 30 and 40 are wrong.
QByteArray ticketsFile(const QByteArray& header, bool withText, bool withGuess)
{
    QByteArray file = header + '\n';
    for (int item = 1; item <= 40; ++item) {
        file += "T-" + QByteArray::number(item);
        if (withText)
            file += ",please help me with case " + QByteArray::number(item);
        if (withGuess)
            file += ',' + ticketClass(item % 10 == 0 ? 1 : item).replace('_', ' ');
        file += '\n';
    }
    return file;
}

QStringList kindsOfColumns(const CliFolder& folder, const char* command)
{
    QStringList kinds;
    for (const auto column : folder.json(command)["columns"].toArray())
        kinds << column.toObject()["kind"].toString();
    return kinds;
}

} // namespace

class CliGuessesTest : public QObject
{
    Q_OBJECT

private slots:
    void guessesAreScoredAndAreNeverLabels_data()
    {
        QTest::addColumn<QByteArrayList>("commands");
        const QByteArray make = "new p.plateau items.csv --class top_up --class lost_card";
        QTest::newRow("at import") << QByteArrayList{
            "new p.plateau both.csv --class top_up --class lost_card --role topic=guess"};
        QTest::newRow("later, by id") << QByteArrayList{make, "add p.plateau ids.csv --role topic=guess"};
        QTest::newRow("later, with the rows")
            << QByteArrayList{make, "add p.plateau both.csv --role topic=guess"};
    }

    void guessesAreScoredAndAreNeverLabels()
    {
        QFETCH(const QByteArrayList, commands);
        const CliFolder folder;
        folder.write("items.csv", ticketsFile("id,text", true, false));
        folder.write("both.csv", ticketsFile("id,text,topic", true, true));
        folder.write("ids.csv", ticketsFile("id,topic", false, true));
        for (const QByteArray& command : commands) {
            const CliResult result = folder.run(command.constData());
            QVERIFY2(result.status == 0, result.err.constData());
        }
        QCOMPARE(folder.json("status p.plateau")["items"], 40);
        QCOMPARE(folder.json("status p.plateau")["labeled"], 0);
        QVERIFY(!folder.run("next p.plateau -n 9 --json").out.contains("lost card"));
        QVERIFY(!folder.run("search p.plateau card").out.contains("case"));

        QCOMPARE(folder.json("export p.plateau early.csv --predictions")["labeled"], 0);
        QVERIFY(folder.read("early.csv").split('\n').at(0).contains("guessed_label"));
        QVERIFY(folder.read("early.csv").split('\n').at(2).trimmed().endsWith(",top_up"));
        QCOMPARE(folder.json("new again.plateau early.csv")["labeled"], 0);

        QCOMPARE(folder.run("class rename p.plateau lost_card missing").status, 0);
        QByteArray answers;
        for (int item = 1; item <= 40; ++item)
            answers += QByteArray::number(item) + (item % 2 == 0 ? "\ttop_up\n" : "\tmissing\n");
        QCOMPARE(folder.run("label p.plateau -", answers).status, 0);
        QCOMPARE(folder.json("status p.plateau")["guess_accuracy"], 0.9);
        QCOMPARE(folder.json("results p.plateau")["guess_mixups"].toArray(),
                 (QJsonArray{QJsonObject{{"guess", "missing"}, {"label", "top_up"}, {"count", 4}}}));
    }

    void guessesThatFitNoItemAreRefused()
    {
        const CliFolder folder;
        folder.write("items.csv", ticketsFile("id,text", true, false));
        QCOMPARE(folder.run("new p.plateau items.csv --class top_up --class lost_card").status, 0);
        for (const auto& [file, cause] : {std::pair("id,topic\n7,top_up\n8,top_up\n", "No id"),
                                          {"row,topic\nT-1,top_up\nT-2,top_up\n", "which items"},
                                          {"id,topic\nT-1,top_up\nT-1,lost_card\n", "two different guesses"},
                                          {"id,topic\nT-1,yes\nT-2,no\n", "no class"}}) {
            folder.write("g.csv", file);
            const CliResult result = folder.run("add p.plateau g.csv --header --role topic=guess");
            QVERIFY2(result.status == 1 && result.err.contains(cause), result.err.constData());
        }
        QVERIFY(folder.json("status p.plateau")["guess_accuracy"].isUndefined());
    }

    void aColumnIsAGuessByItsNameAndItsValues()
    {
        const CliFolder folder;
        folder.write(
            "a.csv",
            "text,label,GPT-4o,confidence\nfine day,good,Good,0.9\nsad day,bad,good,0.6\nrain,,bad,0.7\n");
        QCOMPARE(kindsOfColumns(folder, "inspect a.csv"),
                 QStringList({"text", "label", "guess", "confidence"}));
        folder.write("b.csv", "text,label,llm\nfine day,good,small\nsad day,bad,large\nrain,,small\n");
        QCOMPARE(kindsOfColumns(folder, "inspect b.csv"), QStringList({"text", "label", "categorical"}));
    }
};

const Suite<CliGuessesTest> cliGuessesTest;

} // namespace plateau::test

#include "CliGuessesTest.moc"
