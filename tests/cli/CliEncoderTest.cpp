#include "tests/cli/CliFolder.h"
#include "tests/encoders/TinyEncoders.h"

#include <QJsonArray>
#include <QJsonObject>

using namespace plateau::test;

class CliEncoderTest : public QObject
{
    Q_OBJECT

    CliFolder m_folder;
    QTemporaryDir m_cache;

    [[nodiscard]] QJsonDocument withTiny(const char* words) const
    {
        return m_folder.json(fmt::format("{} --encoder \"{}\"", words, tinyEncoder()).c_str());
    }

private slots:
    void initTestCase()
    {
        // An address that no client can use stands for having no network.
        qputenv("HF_ENDPOINT", "nowhere:");
        qputenv("PLATEAU_ENCODERS", m_cache.path().toUtf8());
        m_folder.write("orchard.csv", QByteArray::fromStdString(orchardCsv(80)));
    }

    void listsAndEmbeds()
    {
        const QJsonArray list = m_folder.json("encoder list").array();
        QCOMPARE(list.size(), 4);
        QCOMPARE(list[0][QLatin1String("here")].toBool(true), false);
        QCOMPARE(withTiny("embed orchard.csv out.npy")["width"].toInt(), 24);
        QCOMPARE(m_folder.read("out.npy").size(), 128 + 80 * 24 * 4);
        QCOMPARE(m_folder.json("new own.plateau orchard.csv --embeddings out.npy")["items"].toInt(), 80);
        QCOMPARE(m_folder.run("embed orchard.csv out.npy --encoder e6").status, 2);
    }

    void usesItInProjectsSimulationsAndGrids()
    {
        const QString tiny = QString::fromStdString(tinyEncoder());
        QCOMPARE(m_folder.run("new p.plateau orchard.csv").status, 0);
        QCOMPARE(withTiny("settings p.plateau")["encoder"].toString(), tiny);
        QCOMPARE(m_folder.json("status p.plateau")["encoder"].toString(), tiny);
        QCOMPARE(withTiny("simulate orchard.csv --repeats 1")["runs"][0]["all"]["accuracy"].toDouble(), 1.0);
        m_folder.write("grid.json", QJsonDocument(QJsonObject{{"data", "orchard.csv"},
                                                              {"repeats", 1},
                                                              {"encoder", QJsonArray{"builtin", tiny}}})
                                        .toJson());
        QCOMPARE(m_folder.json("experiment run grid.json results")["ran"].toInt(), 2);
        QVERIFY(m_folder.run("experiment report results").out.contains("auto, mixed, bert"));
    }

    void anEncoderThatCannotBeFetchedIsRefused()
    {
        for (const char* name : {"auto", "minilm"}) {
            const CliResult result = m_folder.run({"new", "none.plateau", "orchard.csv", "--encoder", name});
            QCOMPARE(result.status, 1);
            QVERIFY(result.err.contains("choose builtin"));
            QVERIFY(m_folder.read("none.plateau").isEmpty());
        }
    }
};

const Suite<CliEncoderTest> cliEncoderTest;

#include "CliEncoderTest.moc"
