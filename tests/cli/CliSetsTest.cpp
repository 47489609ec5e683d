#include "tests/cli/CliFolder.h"
#include "tests/support/Suite.h"

namespace plateau::test {

class CliSetsTest : public QObject
{
    Q_OBJECT

    /// Bit 0 of the item's number is food, bit 1 sport, and bit 2 tech.
    static QList<QByteArray> topicsOf(int item)
    {
        QList<QByteArray> topics;
        for (int bit = 0; const char* name : {"food", "sport", "tech"}) {
            if ((item >> bit++) % 2 == 1)
                topics << name;
        }
        return topics;
    }

    static void writeTopics(const CliFolder& folder, int labeled)
    {
        QByteArray table = "text,label\n";
        for (int item = 1; item <= 160; ++item) {
            table += "story w" + QByteArray::number(item % 13) + " v" + QByteArray::number(item % 17) +
                     " on " + topicsOf(item).join("s and ") + "s,";
            if (item <= labeled)
                table += topicsOf(item).isEmpty() ? "[]" : topicsOf(item).join(';');
            table += '\n';
        }
        folder.write("topics.csv", table);
    }

    /// The label of each row of a JSON Lines export, as "a b", "" for none, or "?" if it is unlabeled.
    static QStringList exported(const CliFolder& folder, const QByteArray& project = "p.plateau")
    {
        QStringList labels;
        if (folder.run(("export " + project + " all.jsonl --all").constData()).status != 0)
            return labels;
        for (const QByteArray& line : folder.read("all.jsonl").trimmed().split('\n')) {
            const QJsonObject row = QJsonDocument::fromJson(line).object();
            const QJsonValue label = row["label"];
            QStringList names = label.toVariant().toStringList();
            names.sort();
            labels << (label.isArray() ? names.join(' ') : "?");
        }
        return labels;
    }

private slots:
    void everyShapeGivesTheSameLabels_data()
    {
        QTest::addColumn<QByteArray>("name");
        QTest::addColumn<QByteArray>("content");
        const auto add = [](const char* name, QByteArray content) {
            QTest::newRow(name) << QByteArray(name) << content.replace('`', '"');
        };
        add("semicolons.csv", "text,label\nred one,a; b\nblue one,b\ngreen one,c;a\n");
        add("pipes.csv", "text,label\nred one,a|b\nblue one,b\ngreen one,c|a\n");
        add("doccano.csv", "id,text,label\n1,red one,a#b\n2,blue one,b\n3,green one,c#a\n");
        add("python.csv", "text,label\nred one,`['a', 'b']`\nblue one,['b']\ngreen one,`['c', 'a']`\n");
        add("columns.csv", "text,a,b,c\nred one,1,1,0\nblue one,0,1,0\ngreen one,1,0,1\n");
        add("lists.jsonl", "{`text`:`red one`,`label`:[`a`,`b`]}\n{`text`:`blue "
                           "one`,`label`:[`b`]}\n{`text`:`green one`,`label`:[`c`,`a`]}\n");
        add("prodigy.jsonl", "{`text`:`red one`,`accept`:[`a`,`b`],`answer`:`accept`}\n{`text`:`blue "
                             "one`,`accept`:[`b`],`answer`:`accept`}\n{`text`:`green "
                             "one`,`accept`:[`c`,`a`],`answer`:`accept`}\n");
        const auto task = [](const QByteArray& text, const QByteArray& choices) -> QByteArray {
            return "{`data`:{`text`:`" + text +
                   "`},`annotations`:[{`result`:[{`from_name`:`label`,`to_name`:`text`,`type`:`choices`,`"
                   "value`:{`choices`:[" +
                   choices + "]}}]}]}";
        };
        add("studio.json", '[' + task("red one", "`a`,`b`") + ',' + task("blue one", "`b`") + ',' +
                               task("green one", "`c`,`a`") + ']');
    }

    void everyShapeGivesTheSameLabels()
    {
        QFETCH(QByteArray, name);
        QFETCH(QByteArray, content);
        const CliFolder folder;
        folder.write(name, content);
        const CliResult made = folder.run(("new p.plateau " + name + " --task multilabel").constData());
        QVERIFY2(made.status == 0, made.err);
        QCOMPARE(folder.run("export p.plateau out.csv").status, 0);
        QCOMPARE(folder.run("new q.plateau out.csv --task multilabel --text-column text").status, 0);
        for (const char* project : {"p.plateau", "q.plateau"}) {
            const QJsonDocument list = folder.json(QByteArray("list ").append(project).constData());
            QStringList labels;
            for (const auto& item : list.isArray() ? list.array() : list["items"].toArray())
                labels << item.toObject()["label"].toVariant().toStringList().join(';');
            QCOMPARE(labels, (QStringList{"a;b", "b", "a;c"}));
        }
    }

    void noneIsAnAnswerInEveryFormat()
    {
        const CliFolder folder;
        writeTopics(folder, 0);
        QCOMPARE(folder.run("new p.plateau topics.csv --task multilabel --class food --class sport").status,
                 0);
        QCOMPARE(folder.run("label p.plateau 1 food sport").status, 0);
        QCOMPARE(folder.run("label p.plateau 2 --none").status, 0);
        QCOMPARE(folder.run("label p.plateau -", "3\tsport\n4\t\n").out, "ok 3\nok 4\n");
        QCOMPARE(folder.run("label p.plateau 5 food cars").status, 1);
        const QStringList expected{"food sport", "", "sport", "", "?"};
        QCOMPARE(exported(folder).mid(0, 5), expected);
        for (int copy = 0; const QByteArray out : {"a.csv", "b.jsonl", "c.xlsx",
                                                   "d.json --format labelstudio", "e.csv --class-columns"}) {
            const QByteArray project = QByteArray::number(++copy) + ".plateau";
            QCOMPARE(folder.run(("export p.plateau " + out + " --all").constData()).status, 0);
            QCOMPARE(
                folder
                    .run(("new " + project + ' ' + out.split(' ').front() + " --task multilabel").constData())
                    .status,
                0);
            QCOMPARE(exported(folder, project).mid(0, 5), expected);
        }
    }

    void editsAndUndoes()
    {
        const CliFolder folder;
        writeTopics(folder, 8);
        QCOMPARE(folder.run("new p.plateau topics.csv --task multilabel").status, 0);
        QCOMPARE(folder.run("label p.plateau 1 2 --add tech").status, 0);
        QCOMPARE(folder.run("label p.plateau 1 3 --remove food").status, 0);
        QCOMPARE(exported(folder).mid(0, 3), (QStringList{"tech", "sport tech", "sport"}));
        QCOMPARE(folder.run("undo p.plateau").status, 0);
        QCOMPARE(folder.run("class merge p.plateau tech sport").status, 0);
        QCOMPARE(exported(folder).mid(0, 4), (QStringList{"food sport", "sport", "food sport", "sport"}));
        QCOMPARE(folder.run("class remove p.plateau sport").status, 0);
        QCOMPARE(exported(folder).mid(0, 2), (QStringList{"food", ""}));
    }

    void oneLabelBecomesSeveral()
    {
        const CliFolder folder;
        folder.writePoints(true);
        QCOMPARE(folder.run("new p.plateau points.csv").status, 0);
        QCOMPARE(folder.run("status p.plateau").status, 0);
        QCOMPARE(folder.run("settings p.plateau --task multilabel").status, 0);
        QCOMPARE(folder.run("label p.plateau 3 --add 1").status, 0);
        QCOMPARE(exported(folder).mid(0, 3), (QStringList{"-1", "1", "-1 1"}));
        QVERIFY(folder.json("status p.plateau")["micro_f1"].toDouble() > 0.9);
        QVERIFY(folder.run("settings p.plateau --goal find").status != 0);
    }

    void learnsAndFindsAMistake()
    {
        const CliFolder folder;
        writeTopics(folder, 150);
        QCOMPARE(folder.run("new p.plateau topics.csv --task multilabel --checks 0").status, 0);
        QCOMPARE(folder.run("label p.plateau 7 --remove tech").status, 0);
        QVERIFY2(folder.run("mistakes p.plateau").out.contains("w7 v7"),
                 folder.run("mistakes p.plateau").out);
        QCOMPARE(folder.run("predict p.plateau topics.csv out.csv").status, 0);
        const QList<QByteArray> lines = folder.read("out.csv").split('\n');
        const qsizetype column = lines[0].trimmed().split(',').indexOf("predicted_label");
        for (int item = 151; item <= 160; ++item)
            QCOMPARE(lines[item].split(',')[column], topicsOf(item).join(';'));
        QCOMPARE(folder.run("report p.plateau r.html").status, 0);
        QVERIFY(folder.read("r.html").contains("Micro-F1"));
    }

    void aLateClassIsUnknownForEarlierAnswers()
    {
        const CliFolder folder;
        writeTopics(folder, 0);
        QCOMPARE(
            folder.run("new p.plateau topics.csv --task multilabel --class food --class sport --checks 0")
                .status,
            0);
        QByteArray early;
        QByteArray late;
        for (int item = 1; item <= 144; ++item) {
            QList<QByteArray> topics = topicsOf(item);
            topics.removeAll(item <= 120 ? "tech" : "");
            (item <= 120 ? early : late) += QByteArray::number(item) + '\t' + topics.join('\t') + '\n';
        }
        QCOMPARE(folder.run("label p.plateau -", early).status, 0);
        QCOMPARE(folder.run("class add p.plateau tech").status, 0);
        QCOMPARE(folder.run("label p.plateau -", late).status, 0);
        // Were the 60 earlier stories on tech counted as not tech, they would outvote the 12 later ones.
        QCOMPARE(folder.run("predict p.plateau topics.csv out.jsonl --probabilities").status, 0);
        const QList<QByteArray> rows = folder.read("out.jsonl").split('\n');
        double onTech = 0;
        double onOthers = 0;
        for (int item = 1; item <= 120; ++item) {
            (topicsOf(item).contains("tech") ? onTech : onOthers) +=
                QJsonDocument::fromJson(rows[item - 1])["probability_tech"].toDouble() / 60;
        }
        QCOMPARE_GT(onTech, 0.7);
        QCOMPARE_LT(onOthers, 0.3);
    }

    void mergesWithAgreementForEachClass()
    {
        const CliFolder folder;
        writeTopics(folder, 0);
        QCOMPARE(folder.run("new p.plateau topics.csv --task multilabel --class food --class sport").status,
                 0);
        QCOMPARE(folder.run("share p.plateau q.plateau --annotator second").status, 0);
        QCOMPARE(folder.run("label p.plateau - --annotator first", "1\tfood\tsport\n2\tfood\n3\tsport\n4\t\n")
                     .status,
                 0);
        QCOMPARE(
            folder.run("label q.plateau -", "1\tfood\tsport\n2\tfood\n3\t\n4\t\n5\tsport\tfood\n").status, 0);
        const QJsonDocument merged = folder.json("merge p.plateau q.plateau");
        // For sport, 3/4 agree where chance gives 1/2.
        QCOMPARE(merged["class_kappa"]["food"].toDouble(), 1.0);
        QCOMPARE(merged["class_kappa"]["sport"].toDouble(), 0.5);
        QCOMPARE(exported(folder).mid(0, 5), (QStringList{"food sport", "food", "?", "", "food sport"}));
    }
};

const Suite<CliSetsTest> cliSetsTest;

} // namespace plateau::test

#include "CliSetsTest.moc"
