#include "core/project/intake/Encoding.h"
#include "core/encoders/PretrainedEncoder.h"
#include "core/io/Npy.h"
#include "core/project/Learner.h"
#include "core/project/export/ModelExport.h"
#include "core/project/file/FeatureCache.h"
#include "core/project/file/Store.h"
#include "core/project/intake/Addition.h"
#include "core/project/review/Search.h"
#include "core/wording/Readout.h"
#include "tests/encoders/TinyEncoders.h"
#include "tests/project/Clouds.h"

#include <QImage>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

using namespace plateau;
using namespace plateau::test;

class EncodingTest : public QObject
{
    Q_OBJECT

    static OpenProject orchard(const std::string& encoder, int rows = 60)
    {
        return OpenProject(orchardCsv(rows),
                           {.settings = {.checks = 0, .encoder = encoder}, .keepLabels = false},
                           {.textColumns = {"text"}});
    }

    static Eigen::Index width(const Project& project)
    {
        return Learner().features(project.snapshot(), {})->items.columns();
    }

    /// Eight different pictures, 0.png to 7.png, and a project of them.
    struct Album : Scratch
    {
        explicit Album(bool hasText = false)
        {
            std::string csv = "image,text,label\n";
            for (int item = 0; item < 8; ++item) {
                const QImage whole(QString::fromStdString(tinyEncoder("") + "/picture.png"));
                whole.copy(item, 2 * item, 30, 30).save(path(QString("%1.png").arg(item)));
                csv += fmt::format("{}.png,{},{}\n", item, item % 2 == 0 ? "ripe apple" : "grey stone",
                                   item % 2);
            }
            Source source = read(csv);
            source.table.columns[1].role = hasText ? Role::Text : Role::Ignored;
            createProject(path("p.plateau"), source, {.settings = {.checks = 0}, .keepLabels = false});
            project.emplace(path("p.plateau"));
        }

        void chooseEncoder()
        {
            Settings settings = project->settings();
            settings.encoder = tinyEncoder("dinov2");
            project->setSettings(settings);
        }

        [[nodiscard]] std::vector<float> vectors() const
        {
            return readVectors(openReader(project->snapshot()), tinyEncoder("dinov2"), false, 8, {})
                .items.values;
        }

        std::optional<Project> project;
    };

private slots:
    void anUnreadablePictureGetsNoVectorUntilItIsBack()
    {
        Album album;
        const std::string picture = album.content("5.png").toStdString();
        album.chooseEncoder();
        album.write("damaged", "5.png");
        PLATEAU_FAILS_WITH(finishVectors(*album.project), "5.png cannot be read");
        QVERIFY(QFile::remove(album.path("5.png")));
        PLATEAU_FAILS_WITH(finishVectors(*album.project), "exclude item 6");
        QVERIFY(album.project->log().encoder().empty());

        album.project->exclude(5);
        finishVectors(*album.project);
        QCOMPARE(std::ranges::count(album.vectors(), 0), 24);
        album.project->undo();
        album.write(picture, "5.png");
        album.project.emplace(album.path("p.plateau"), Opening::Read);
        finishVectors(*album.project);
        Album sound;
        sound.chooseEncoder();
        finishVectors(*sound.project);
        QCOMPARE(album.vectors(), sound.vectors());
        QCOMPARE(std::ranges::count_if(album.project->log().events(), bringsNewFeatures), 2);
    }

    void anUnreadablePictureGetsNoBuiltInFeaturesUntilItIsBack()
    {
        for (const bool hasText : {false, true}) {
            Album album(hasText);
            const auto squaredLength = [&] {
                Learner learner;
                const float length = learner.features(album.project->snapshot(), {})->items.norms()[5];
                learner.saveFeatures(*album.project);
                return length * length;
            };
            const float whole = squaredLength();
            album.project.reset();
            Database(album.path("p.plateau"), Database::Mode::Write).execute("DELETE FROM feature_sets");
            album.project.emplace(album.path("p.plateau"));
            const std::string picture = album.content("5.png").toStdString();
            album.write("damaged", "5.png");
            PLATEAU_FAILS_WITH(squaredLength(), "5.png cannot be read");
            album.project->exclude(5);
            QVERIFY(squaredLength() < whole - 0.5);
            album.write(picture, "5.png");
            PLATEAU_NEAR(squaredLength(), whole, 0.02);
            QVERIFY(QFile::remove(album.path("5.png")));
            PLATEAU_NEAR(squaredLength(), whole, 0.02);
        }
    }

    void labelsMeanwhileResumesAndSwitchesOnce()
    {
        OpenProject project = orchard(tinyEncoder(), 600);
        const Eigen::Index builtIn = width(*project);
        const VectorBatch first = nextVectors(project->snapshot());
        project->storeVectors(first);
        answerClouds(*project, 12);
        Learner learner;
        learner.catchUp(*project);
        QVERIFY(project->vectorsDue());
        QVERIFY(project->history().back().fitted);

        project.reopen();
        QCOMPARE(nextVectors(project->snapshot()).first, first.vectors.items.values.size() / 24);
        answerClouds(*project, 5);
        learner.catchUp(*project);
        finishVectors(*project);
        learner.catchUp(*project);
        QCOMPARE(std::ranges::count_if(project->log().events(), bringsNewFeatures), 1);
        QCOMPARE(project->history().back().basis, project->log().revision());
        QCOMPARE(width(*project), builtIn + 24);
        QCOMPARE(project->status().counts.labeled, 17U);
        QCOMPARE(readoutOf(project->status()).scoreChart.markers.back().name, "bert");

        Settings plain = project->settings();
        plain.encoder = "builtin";
        project->setSettings(plain);
        QCOMPARE(width(*project), builtIn);
    }

    void givesWordsAndVectorsHalfEach()
    {
        const OpenProject project = orchard(tinyEncoder());
        finishVectors(*project);
        const DenseRows rows(Learner().features(project->snapshot(), {})->items.sparse());
        PLATEAU_NEAR(rows.leftCols(rows.cols() - 24).squaredNorm() / 60, 1, 1e-4);
        PLATEAU_NEAR(rows.rightCols(24).squaredNorm() / 60, 1, 1e-3);
        PLATEAU_NEAR(rows.rightCols(24).colwise().sum().norm(), 0, 1e-3);
    }

    void asksForEachClassByItsNameAndSearchesByMeaning()
    {
        const OpenProject project = orchard(tinyEncoder());
        finishVectors(*project);
        Learner learner;
        learner.catchUp(*project);
        const std::vector<Question> ranking = project->snapshot().ranking;
        QCOMPARE(ranking[0].item % 2, 0);
        QCOMPARE(ranking[1].item % 2, 1);
        QCOMPARE(searchByMeaning(project->snapshot(), learner, "stone stone stone fell on the h a").front(),
                 7);
    }

    void encodesOnlyNewItemsAndACopyNeedsNoModel()
    {
        const Scratch elsewhere;
        const QString folder = elsewhere.path("model");
        copyTinyEncoder(folder);
        OpenProject project = orchard(folder.toStdString());
        finishVectors(*project);
        answerClouds(*project, 10);
        const Source more = elsewhere.read(orchardCsv(7, 60));
        const Addition addition = prepareAddition(project->snapshot(), more, false);
        QCOMPARE(addition.vectors.value().vectors.items.values.size(), 7U * 24);
        project->addData(addition);

        // New data gets the very features that the project has for it.
        predictFile(project->snapshot(), more, elsewhere.path("out.csv"));
        const Source predicted = readSource(elsewhere.path("out.csv"));
        const std::vector<Prediction> own = Learner().predict(project->snapshot());
        for (std::size_t row = 0; row < 7; ++row)
            PLATEAU_NEAR(QString::fromStdString(predicted.table.row(row).back()).toDouble(),
                         own[60 + row].confidence, 1e-3);

#ifdef Q_OS_WIN
        QSKIP("A model that is loaded cannot be deleted");
#endif
        QVERIFY(QDir(folder).removeRecursively());
        project.reopen();
        answerClouds(*project, 5);
        Learner().catchUp(*project);
        QCOMPARE(project->history().back().labels, 15U);
        exportModel(project->snapshot(), elsewhere.path("model.json"));
        const QJsonObject vectors =
            QJsonDocument::fromJson(elsewhere.content("model.json"))["features"][1].toObject();
        QCOMPARE(vectors["encoder"].toString(), QFileInfo(folder).fileName());
        QVERIFY(!elsewhere.content("model.json").contains(QFileInfo(folder).path().toUtf8()));
        QCOMPARE(vectors["centre"].toArray().size(), 24);
        PLATEAU_FAILS_WITH(predictFile(project->snapshot(), more, elsewhere.path("out.csv")),
                           "is not on this computer");
    }

    void encodesTheTestFile()
    {
        const Source test = Scratch().read(orchardCsv(20, 100));
        const OpenProject project(orchardCsv(60), {.settings = {.encoder = tinyEncoder()}, .test = &test},
                                  {.textColumns = {"text"}});
        finishVectors(*project);
        Learner().catchUp(*project);
        QCOMPARE(Learner().features(project->snapshot(), {})->checks.columns(), width(*project));
        QCOMPARE(project->status().accuracy.back().accuracy.value, 1.0);
    }

    void takesOwnVectorsInARunningProject()
    {
        OpenProject project = orchard("builtin");
        answerClouds(*project, 8);
        Embeddings own{2};
        for (int item = 0; item < 60; ++item)
            own.values.insert(own.values.end(), {float(item % 2), float(item) / 600});
        writeNpy(project.path("own.npy"), own);
        project->useEmbeddings(prepareEmbeddings(project->snapshot(), project.path("own.npy"), {}));
        project.reopen();
        QCOMPARE(width(*project), 2);
        QCOMPARE(project->status().counts.labeled, 8U);
        QCOMPARE(Learner().predict(project->snapshot()).at(59).label.classId(), 1);
        own.values.resize(100);
        writeNpy(project.path("own.npy"), own);
        PLATEAU_FAILS_WITH(prepareEmbeddings(project->snapshot(), project.path("own.npy"), {}), "60");
    }
};

const Suite<EncodingTest> encodingTest;

#include "EncodingTest.moc"
