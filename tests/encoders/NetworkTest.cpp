#include "core/encoders/Download.h"
#include "core/encoders/PretrainedEncoder.h"
#include "core/encoders/Recommendation.h"
#include "core/encoders/network/ModelFolder.h"
#include "core/encoders/network/Tokenizer.h"
#include "tests/encoders/TinyEncoders.h"
#include "tests/io/Scratch.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

using namespace plateau;
using namespace plateau::test;

class NetworkTest : public QObject
{
    Q_OBJECT

    static QByteArray bytesOf(const QString& path)
    {
        QFile file(path);
        return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
    }

private slots:
    void agreesWithTransformers_data()
    {
        QTest::addColumn<double>("leastCosine");
        // Pillow rounds a picture's pixels to bytes, twice.
        for (const char* name : {"bert", "xlm-roberta", "e5-small", "minilm", "multilingual"})
            QTest::newRow(name) << 0.99999;
        QTest::newRow("dinov2") << 0.9999;
        QTest::newRow("dinov2-small") << 0.997;
    }

    /// make-references.py wrote the expected values.
    void agreesWithTransformers()
    {
        QFETCH(double, leastCosine);
        const QString name = QTest::currentDataTag();
        const bool isReal = findEncoder(name.toStdString()) != nullptr;
        const std::string encoder = isReal ? name.toStdString() : tinyEncoder(name);
        if (isReal && qEnvironmentVariableIsEmpty("PLATEAU_TEST_DOWNLOADS"))
            QSKIP("PLATEAU_TEST_DOWNLOADS is not set");
        qputenv("PLATEAU_ENCODERS", qgetenv("PLATEAU_TEST_DOWNLOADS"));
        if (const QString failure = errorOf([&] { fetchEncoder(encoder); }); !failure.isEmpty())
            QSKIP(qPrintable(failure));

        const PretrainedEncoder exact(encoder, Precision::Float32);
        const PretrainedEncoder quick(encoder);
        const ModelFolder folder(encoderFolder(encoder));
        const QJsonArray cases =
            QJsonDocument::fromJson(bytesOf(sourcePath("tests/files/encoders/expected.json")))
                .object()
                .value(name)
                .toArray();
        QVERIFY(!cases.isEmpty());
        for (const QJsonValue each : cases) {
            std::string input = each["input"].toString().toStdString();
            if (exact.role() == Role::Image) {
                input = tinyEncoder("") + '/' + input;
            } else {
                const auto tokenizer = tokenizerIn(folder);
                QJsonArray tokens;
                for (const std::int32_t token : tokenizer->tokens(input))
                    tokens.append(token);
                QCOMPARE(tokens, each["tokens"].toArray());
            }
            const auto cosine = [&](const PretrainedEncoder& network) {
                double sum = 0;
                for (qsizetype at = 0; const float value : network.encode({&input, 1}).values)
                    sum += value * each["vector"][at++].toDouble();
                return sum;
            };
            PLATEAU_NEAR(cosine(exact), 1, 1 - leastCosine);
            PLATEAU_NEAR(cosine(quick), 1, 0.01);
        }
    }

    void aVectorDoesNotDependOnItsNeighbours()
    {
        const PretrainedEncoder encoder(tinyEncoder());
        const std::vector<std::string> texts{"grey stone", "", "the ripe apple fell", "\xe2\x80\x8b"};
        const Embeddings all = encoder.encode(texts);
        QVERIFY(std::ranges::equal(all.row(2), encoder.encode({&texts[2], 1}).values));
        QCOMPARE(std::ranges::count(all.row(1), 0), 24);
        QCOMPARE(std::ranges::count(all.row(3), 0), 24);
    }

    void readsUpToItsLimit()
    {
        const PretrainedEncoder encoder(tinyEncoder());
        const auto vectorOf = [&](qsizetype apples, const char* last) {
            return encoder.encode(std::array{QString("apple ").repeated(apples).toStdString() + last}).values;
        };
        QVERIFY(vectorOf(1023, "stone") != vectorOf(1023, "grey"));
        QCOMPARE(vectorOf(1024, "stone"), vectorOf(1024, "grey"));
    }

    void refusesADamagedModel_data()
    {
        QTest::addColumn<QString>("file");
        QTest::addColumn<QByteArray>("from");
        QTest::addColumn<QByteArray>("to");
        QTest::addColumn<QString>("words");
        const auto row = [](const char* file, const char* from, const char* to, const char* words) {
            QTest::newRow(words) << file << QByteArray(from) << QByteArray(to) << words;
        };
        row("config.json", "\"bert\"", "\"gpt2\"", "of the type \"gpt2\"");
        row("config.json", "\"gelu\"", "\"relu\"", "a variant");
        row("config.json", "{", "[", "no JSON object");
        row("config.json", ": 37", ": 38", "does not have the size");
        row("config.json", "layers\": 2", "layers\": 3", "no tensor encoder.layer.2");
        row("config.json", "heads\": 3", "heads\": 0", "must be a whole number");
        row("vocab.txt", "[SEP]", "[END]", "no WordPiece vocabulary");
        row("vocab.txt", "##z\n", "##z\nmore\n", "do not fit the vocabulary");
        row("model.safetensors", "F32", "I64", "not of float32");
        row("model.safetensors", "", "", "cut short");
    }

    void refusesADamagedModel()
    {
        QFETCH(QString, file);
        QFETCH(QByteArray, from);
        QFETCH(QByteArray, to);
        QFETCH(QString, words);
        const Scratch folder;
        copyTinyEncoder(folder.path(""));
        QByteArray bytes = folder.content(file);
        folder.write((from.isEmpty() ? bytes.chopped(100) : bytes.replace(from, to)).toStdString(), file);
        PLATEAU_FAILS_WITH(PretrainedEncoder(folder.path("").toStdString()), words);
    }

    void recommendsByLanguage()
    {
        const auto recommended = [](const std::string& text) {
            return resolvedEncoder(
                "auto",
                Scratch().read("text\n" + text + '\n', {.header = true, .textColumns = {"text"}}).table);
        };
        QCOMPARE(recommended("The parcel was late and the box is torn"), "e5-small");
        QCOMPARE(recommended("The mill said that it is to close at the end of the year for lack of grain\n"
                             "Shr 12 cts vs 10 cts Net 410 mln vs 380 mln Revs 96 mln"),
                 "e5-small");
        QCOMPARE(recommended("Das Paket kam zu spät und war in der Mitte offen"), "multilingual");
        QCOMPARE(recommended("包裹迟到了而且盒子破了"), "multilingual");
        QCOMPARE(resolvedEncoder("auto", Scratch().read("x,y\n1.5,2\n3.5,4\n").table), "builtin");
    }
};

const Suite<NetworkTest> networkTest;

#include "NetworkTest.moc"
