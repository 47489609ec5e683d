#include "tests/cli/CliFolder.h"
#include "tests/support/Suite.h"

#include <QJsonArray>
#include <QJsonObject>

using namespace plateau::test;

/// Files as other tools export them. expected.json has the right reading of most.
class CliExportsTest : public QObject
{
    Q_OBJECT

    CliFolder m_folder;

    static QString file(const QString& name) { return sourcePath("tests/files/exports/" + name); }

    /// A word that starts with @ names one of those files.
    [[nodiscard]] CliResult run(const QString& words) const
    {
        QStringList arguments = words.split(' ');
        for (QString& word : arguments)
            word = word.startsWith('@') ? file(word.mid(1)) : word;
        return m_folder.run(arguments << "--json");
    }

    [[nodiscard]] QJsonObject json(const QString& words) const
    {
        return QJsonDocument::fromJson(run(words).out).object();
    }

    /// Of a CSV export, the rows whose two cells are the same.
    [[nodiscard]] int agreeing(const QString& name, int first, int second) const
    {
        const QList<QByteArray> lines = m_folder.read(name).trimmed().split('\n');
        return int(std::ranges::count_if(lines, [&](const QByteArray& line) {
            return line.split(',').at(first) == line.split(',').at(second);
        }));
    }

private slots:
    void readsEachRightly_data()
    {
        QTest::addColumn<QJsonObject>("expected");
        QFile list(file("expected.json"));
        QVERIFY(list.open(QIODevice::ReadOnly));
        const QJsonObject all = QJsonDocument::fromJson(list.readAll()).object();
        for (const QString& name : all.keys())
            QTest::newRow(qPrintable(name)) << all[name].toObject();
    }

    void readsEachRightly()
    {
        QFETCH(const QJsonObject, expected);
        const QString name = QTest::currentDataTag();
        if (expected.contains("command")) {
            QCOMPARE(
                json("new camera.plateau @" + name + " --class animal --class empty")["labeled"].toInt(-1),
                0);
            return;
        }
        const CliResult result = run("inspect @" + name);
        if (result.err.contains("lacks Apache Arrow"))
            QSKIP("This build has no Apache Arrow");
        if (expected.contains("or_warning_naming") ||
            (expected.contains("or_refusal_naming") && result.status != 0)) {
            const QString word =
                expected[result.status == 0 ? "or_warning_naming" : "or_refusal_naming"].toString("?");
            QVERIFY((result.out + result.err).contains(word.toUtf8()));
            return;
        }
        const QJsonObject found = QJsonDocument::fromJson(result.out).object();
        for (const char* key : {"items", "classes", "unlabeled", "label_column"}) {
            if (expected.contains(key))
                QCOMPARE(found[key], expected[key]);
        }
        for (const auto& entry : found["columns"].toArray()) {
            const QJsonObject column = entry.toObject();
            if (expected["not_features"].toArray().contains(column["name"]))
                QCOMPARE(column["kind"].toString(), "ignored");
            if (expected["numeric"].toArray().contains(column["name"]))
                QCOMPARE(column["kind"].toString(), "numeric");
        }
        if (expected.contains("texts")) {
            QCOMPARE(run("new " + name + ".plateau @" + name).status, 0);
            QCOMPARE(run("export " + name + ".plateau all.jsonl --all").status, 0);
            for (const auto& text : expected["texts"].toArray())
                QVERIFY(m_folder.read("all.jsonl").contains(text.toString().toUtf8()));
        }
    }

    void aWordCanMeanUnlabeled()
    {
        QCOMPARE(json("inspect @20_minus_one_label.jsonl --unlabeled -1")["unlabeled"].toInt(), 40);
        QCOMPARE(json("inspect @21_na_label.csv --unlabeled NA")["classes"].toObject(),
                 (QJsonObject{{"praise", 4}, {"complaint", 6}}));
    }

    void databasesMakeOneProjectAndAskEachWorkOnce()
    {
        QCOMPARE(run("new works.plateau @29_same_doi.ris --goal find").status, 0);
        QCOMPARE(json("status works.plateau")["unread"].toInt(), 8);
        // The table's first eight DOIs are those of the eight works, but their titles are not.
        QCOMPARE(run("add works.plateau @27_database_table.csv").status, 0);
        QCOMPARE(json("status works.plateau")["unread"].toInt(), 24);

        QCOMPARE(m_folder.run("label works.plateau -", "1\trelevant\n2\tirrelevant\n").status, 0);
        QCOMPARE(run("export works.plateau works.ris").status, 0);
        const QJsonObject back = json("inspect works.ris");
        QCOMPARE(back["items"].toInt(), 27);
        QCOMPARE(back["classes"].toObject(), (QJsonObject{{"irrelevant", 1}, {"relevant", 1}}));
    }

    void readsEndNotesTags()
    {
        m_folder.write("two.enw",
                       "%0 Journal Article\n%T Moss\n%X On moss.\n\n%0 Book\n%T Ferns\n%X On ferns.\n");
        QCOMPARE(json("inspect two.enw")["items"].toInt(), 2);
    }

    void newDataMayBeWrittenAnotherWay()
    {
        for (const auto& [train, fresh] : {std::pair("flags", "flags"), {"numbers", "units"}}) {
            // The flag copies the label, so it is a feature only on request.
            const char* role = train == QString("flags") ? " --role flag=categorical" : "";
            QCOMPARE(run(QString("new %1.plateau @42_train_%1.csv").arg(train) + role).status, 0);
            QCOMPARE(run(QString("predict %1.plateau @42_predict_%2.csv out.csv").arg(train, fresh)).status,
                     0);
            QCOMPARE_GT(agreeing("out.csv", 2, 3), 0.85 * double(m_folder.read("out.csv").count('\n')));
        }
        m_folder.write("strange.csv", "flag,b\nja,1\nnein,2\n");
        QVERIFY(run("predict flags.plateau strange.csv out.csv").err.contains("new values"));
    }

    void oddValuesAreMendedOrNamed()
    {
        QVERIFY(run("new huge.plateau @43_huge_number_label.csv --task regress").err.contains("of item"));
        QVERIFY(json("inspect @45_asreview_numbered.ris").value("warnings").toArray().isEmpty());
        QCOMPARE(json("inspect @50_gbk_euro.csv --encoding gbk")["items"].toInt(), 21);
        QVERIFY(run("inspect @51_pictures").out.contains("first page or frame"));

        QByteArray keys;
        for (int key = 0; key < 3000; ++key)
            keys += "{\"k" + QByteArray::number(key) + "\": 1}\n";
        m_folder.write("keys.jsonl", keys);
        QVERIFY(run("inspect keys.jsonl").err.contains("used only once"));
    }
};

const Suite<CliExportsTest> cliExportsTest;

#include "CliExportsTest.moc"
