#include "core/encoders/EncoderCatalog.h"
#include "core/encoders/PretrainedEncoder.h"
#include "tests/encoders/TinyEncoders.h"
#include "tests/io/Scratch.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QtEndian>
#include <sentencepiece_processor.h>

#include <cmath>

using namespace plateau;
using namespace plateau::test;

/// An encoder's folder is followed exactly, or refused by name.
class ModelFolderTest : public QObject
{
    Q_OBJECT

    /// A copy of a tiny model that a test changes.
    struct Folder : Scratch
    {
        explicit Folder(const QString& family = "bert") { copyTinyEncoder(path(""), family); }

        /// Adds the keys of the JSON object `more` to a file.
        void set(const QString& file, const QByteArray& more) const
        {
            QDir().mkpath(QFileInfo(path(file)).path());
            QVariantMap all = QJsonDocument::fromJson(content(file)).object().toVariantMap();
            all.insert(QJsonDocument::fromJson(more).object().toVariantMap());
            write(QJsonDocument::fromVariant(all).toJson().toStdString(), file);
        }

        void listModules(const QStringList& kinds) const
        {
            QJsonArray list;
            for (const QString& kind : kinds)
                list.append(QJsonObject{{"type", "sentence_transformers.models." + kind},
                                        {"path", kind == "Transformer" ? "" : kind}});
            write(QJsonDocument(list).toJson().toStdString(), "modules.json");
            set("Pooling/config.json", "{}");
        }

        void writeTensors(const QString& file, const QByteArray& header, const QByteArray& data) const
        {
            QByteArray length(8, 0);
            qToLittleEndian<quint64>(header.size(), length.data());
            write(QByteArray(length + header + data).toStdString(), file);
        }

        [[nodiscard]] PretrainedEncoder open() const
        {
            return PretrainedEncoder(path("").toStdString(), Precision::Float32);
        }

        [[nodiscard]] std::vector<float> vectorOf(const std::string& input = "the apple fell") const
        {
            return open().encode({&input, 1}).values;
        }
    };

private slots:
    /// The values are from BERT written out in NumPy.
    void poolsAsTheFolderSays()
    {
        const auto check = [](const char* settings, std::array<double, 2> expected) {
            const Folder folder;
            folder.listModules({"Transformer", "Pooling", "Normalize"});
            folder.set("Pooling/config.json", settings);
            PLATEAU_NEAR(folder.vectorOf()[0], expected[0], 1e-4);
            PLATEAU_NEAR(folder.vectorOf()[1], expected[1], 1e-4);
        };
        check(R"({"pooling_mode": "cls"})", {0.21134, -0.51983});
        check(R"({"pooling_mode_cls_token": true})", {0.21134, -0.51983});
        check(R"({"pooling_mode": ["max"]})", {0.16986, -0.06589});
        check(R"({"pooling_mode_max_tokens": true})", {0.16986, -0.06589});
        check(R"({"pooling_mode": "mean_sqrt_len_tokens"})", {0.17495, -0.47982});
    }

    void appliesADenseLayer()
    {
        const Folder folder;
        const std::vector<float> plain = folder.vectorOf();
        folder.listModules({"Transformer", "Pooling", "Normalize", "Dense"});
        folder.set("Dense/config.json", R"({"out_features": 2})");
        std::array<float, 50> values{};
        values[3] = 2;
        values[24 + 5] = -1;
        values[49] = 0.5F;
        folder.writeTensors("Dense/model.safetensors",
                            R"({"linear.weight": {"dtype": "F32", "data_offsets": [0, 192]},
                                "linear.bias": {"dtype": "F32", "data_offsets": [192, 200]}})",
                            QByteArray(reinterpret_cast<const char*>(values.data()), sizeof values));
        const std::vector<float> dense = folder.vectorOf();
        QCOMPARE(dense.size(), 2U);
        PLATEAU_NEAR(dense[0] / dense[1], std::tanh(2 * plain[3]) / std::tanh(0.5 - plain[5]), 1e-4);
        QVERIFY(folder.open().fingerprint() != Folder().open().fingerprint());
    }

    void putsTheDefaultPromptFirst()
    {
        for (const std::string prompt : {"grey stone ", "stone"}) {
            const Folder folder;
            const QJsonObject settings{{"default_prompt_name", "a"},
                                       {"prompts", QJsonObject{{"a", prompt.c_str()}}}};
            folder.set("config_sentence_transformers.json", QJsonDocument(settings).toJson());
            QCOMPARE(folder.vectorOf("apple fell"), Folder().vectorOf(prompt + "apple fell"));
        }
    }

    void knowsE5ByItsOrigin()
    {
        const Folder folder;
        const std::vector<float> expected = folder.vectorOf("query: the apple fell");
        const QString cached = folder.path("models--intfloat--e5-base/snapshots/0a1b");
        copyTinyEncoder(cached);
        const std::string text = "the apple fell";
        QCOMPARE(PretrainedEncoder(cached.toStdString(), Precision::Float32).encode({&text, 1}).values,
                 expected);
        folder.write("---\nbase_model: intfloat/e5-base\n---\n", "README.md");
        QCOMPARE(folder.vectorOf(), expected);
    }

    void readsAWordPieceTokenizerJson()
    {
        const Folder folder;
        const std::vector<float> expected = folder.vectorOf("The apple's fell");
        QJsonObject ids;
        for (const QByteArray& piece : folder.content("vocab.txt").trimmed().split('\n'))
            ids.insert(piece, ids.size());
        QVERIFY(QFile::remove(folder.path("vocab.txt")));
        folder.set("tokenizer.json",
                   QJsonDocument(QJsonObject{{"model", QJsonObject{{"vocab", ids}}}}).toJson());
        QCOMPARE(folder.vectorOf("The apple's fell"), expected);
        folder.set("tokenizer.json", R"({"normalizer": {"type": "BertNormalizer", "lowercase": false}})");
        QVERIFY(folder.vectorOf("The apple's fell") != expected);
        folder.set("sentence_bert_config.json", R"({"do_lower_case": true})");
        QCOMPARE(folder.vectorOf("The apple's fell"), expected);
    }

    void readsAUnigramTokenizerJson()
    {
        const Folder folder("xlm-roberta");
        const std::vector<float> expected = folder.vectorOf("the ripe apple fell?");
        sentencepiece::SentencePieceProcessor original;
        QVERIFY(original.Load(folder.path("sentencepiece.bpe.model").toStdString()).ok());
        QJsonArray pieces;
        for (const char* mark : {"<s>", "<pad>", "</s>", "<unk>"})
            pieces.append(QJsonArray{mark, 0});
        for (int id = 3; id < original.GetPieceSize(); ++id)
            pieces.append(QJsonArray{QString::fromStdString(original.IdToPiece(id)), original.GetScore(id)});
        QVERIFY(QFile::remove(folder.path("sentencepiece.bpe.model")));
        folder.set("tokenizer.json",
                   QJsonDocument(QJsonObject{{"model", QJsonObject{{"vocab", pieces}}}}).toJson());
        folder.set("tokenizer.json", R"({"pre_tokenizer": {"type": "WhitespaceSplit"}})");
        QCOMPARE(folder.vectorOf("the  ripe\napple fell?"), expected);
    }

    void takesItsWindowFromTheTokenizer()
    {
        const Folder older;
        older.set("sentence_bert_config.json", R"({"max_seq_length": 4})");
        const Folder newer;
        newer.set("tokenizer_config.json", R"({"model_max_length": 4})");
        QCOMPARE(newer.vectorOf(), older.vectorOf());
        QVERIFY(newer.vectorOf() != Folder().vectorOf());
    }

    void readsGammaAndBeta()
    {
        const Folder folder;
        const QByteArray bytes = folder.content("model.safetensors");
        const auto length = qFromLittleEndian<qint64>(bytes.data());
        QByteArray header = bytes.mid(8, length);
        header.replace("LayerNorm.weight", "LayerNorm.gamma").replace("LayerNorm.bias", "LayerNorm.beta");
        folder.writeTensors("model.safetensors", header, bytes.mid(8 + length));
        QCOMPARE(folder.vectorOf(), Folder().vectorOf());
    }

    void normalisesPicturesAsTheFolderSays()
    {
        const Folder folder("dinov2");
        const std::string picture = tinyEncoder("") + "/picture.png";
        const float usual = folder.vectorOf(picture)[0];
        folder.set("preprocessor_config.json", R"({"image_mean": 0.5, "image_std": [0.5, 0.5, 0.5]})");
        const float halves = folder.vectorOf(picture)[0];
        QVERIFY(std::abs(halves - usual) > 1e-3);
        folder.set("preprocessor_config.json",
                   R"({"do_rescale": false, "image_mean": 127.5, "image_std": 127.5})");
        PLATEAU_NEAR(folder.vectorOf(picture)[0], halves, 1e-5);
    }

    void refusesASettingByName_data()
    {
        QTest::addColumn<QString>("file");
        QTest::addColumn<QByteArray>("settings");
        const auto row = [](const char* file, const char* key, const char* value) {
            QTest::newRow(key) << file << QByteArray('"' + QByteArray(key) + "\": " + value);
        };
        row("config.json", "hidden_act", R"("gelu_new")");
        row("config.json", "position_embedding_type", R"("relative_key")");
        row("config.json", "is_decoder", "true");
        row("1_Pooling/config.json", "pooling_mode", R"(["cls","mean"])");
        row("1_Pooling/config.json", "pooling_mode_lasttoken", "true");
        row("sentence_bert_config.json", "transformer_task", R"("fill-mask")");
        row("config_sentence_transformers.json", "default_prompt_name", R"("absent")");
        row("tokenizer_config.json", "tokenizer_class", R"("BertJapaneseTokenizer")");
        row("tokenizer_config.json", "cls_token", R"("<s>")");
        row("preprocessor_config.json", "do_center_crop", "false");
        row("preprocessor_config.json", "resample", "2");
        row("preprocessor_config.json", "size", R"({"height":32,"width":32})");
        row("preprocessor_config.json", "crop_size", R"({"height":28,"width":24})");
    }

    void refusesASettingByName()
    {
        QFETCH(QString, file);
        QFETCH(QByteArray, settings);
        const Folder folder(file.startsWith("preprocessor") ? "dinov2" : "bert");
        folder.set(file, '{' + settings + '}');
        PLATEAU_FAILS_WITH(folder.open(), file + " has " + settings);
    }

    void refusesOtherModulesAndAddedWords()
    {
        const Folder folder;
        folder.set("added_tokens.json", R"({"quince": 75})");
        PLATEAU_FAILS_WITH(folder.open(), "quince");
        folder.listModules({"Transformer", "Pooling", "LayerNorm"});
        PLATEAU_FAILS_WITH(folder.open(), "models.LayerNorm");
    }

    void refusesDamageThatKeepsTheSize()
    {
#ifdef Q_OS_UNIX
        const Folder folder;
        const QString blob = folder.path(QString(64, 'a'));
        QVERIFY(QFile::rename(folder.path("model.safetensors"), blob) &&
                QFile::link(blob, folder.path("model.safetensors")));
        PLATEAU_FAILS_WITH(folder.open(), "checksum is wrong");
#endif

        const Folder holed;
        holed.write(holed.content("model.safetensors").toStdString() + std::string(1 << 20, 0),
                    "model.safetensors");
        PLATEAU_FAILS_WITH(holed.open(), "is blank");

        const Scratch cache;
        QVERIFY(QDir().mkpath(cache.path("minilm")));
        for (const HubFile& file : findEncoder("minilm")->files)
            QVERIFY(QFile::resize(cache.write("x", "minilm/" + QString::fromUtf8(file.name)), file.bytes));
        const QByteArray before = qgetenv("PLATEAU_ENCODERS");
        qputenv("PLATEAU_ENCODERS", cache.path("").toLocal8Bit());
        const QString failure = errorOf([] { return PretrainedEncoder("minilm").width(); });
        before.isEmpty() ? qunsetenv("PLATEAU_ENCODERS") : qputenv("PLATEAU_ENCODERS", before);
        QVERIFY(failure.contains("checksum is wrong"));
    }
};

const Suite<ModelFolderTest> modelFolderTest;

#include "ModelFolderTest.moc"
