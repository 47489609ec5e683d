#include "core/project/export/ModelExport.h"

#include "core/features/FeatureMap.h"
#include "core/project/file/FeatureCache.h"
#include "core/task/TaskTraits.h"
#include "tests/project/Clouds.h"
#include "tests/support/Suite.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

using namespace plateau;
using namespace plateau::test;

class ModelExportTest : public QObject
{
    Q_OBJECT

    static QByteArray exported(const OpenProject& project, ModelRows rows = ModelRows::Without)
    {
        exportModel(project->snapshot(), project.path("model.json"), {}, rows);
        return project.content("model.json");
    }

    /// How many of the points anywhere in `json` are rows of `items`.
    static int rowsIn(const QJsonValue& json, const DenseRows& items)
    {
        int count = 0;
        if (const QJsonArray values = json["values"].toArray(); values.size() == items.cols()) {
            Eigen::RowVectorXf point(items.cols());
            std::transform(values.begin(), values.end(), point.begin(),
                           [](const QJsonValue& value) { return float(value.toDouble()); });
            return (items.rowwise() - point).rowwise().norm().minCoeff() < 1e-4F ? 1 : 0;
        }
        for (const QJsonValue part : json.toArray())
            count += rowsIn(part, items);
        for (const QJsonValue part : json.toObject())
            count += rowsIn(part, items);
        return count;
    }

private slots:
    void kernelModelsHoldNoRow()
    {
        Random random(5);
        std::string csv = "x,y,z,label\n";
        for (int row = 0; row < 40; ++row)
            csv += fmt::format("{:.4f},{:.4f},{:.4f},{}\n", random.normal() + row % 2, random.normal(),
                               random.normal(), row % 2);
        std::vector<Settings> kinds(4, defaultSettings(Task::Classify));
        kinds[1] = defaultSettings(setTask.task);
        kinds[0].model = kinds[1].model = "auto";
        kinds[2].model = "svm";
        kinds[2].kernel = "rbf";
        kinds[3] = defaultSettings(Task::Regress);
        for (const Settings& settings : kinds) {
            const OpenProject project(csv, {.settings = settings});
            const DenseRows items = Learner().features(project->snapshot(), {})->items.dense();
            QVERIFY(rowsIn(QJsonDocument::fromJson(exported(project, ModelRows::With))["model"], items) >=
                    30);
            QCOMPARE(rowsIn(QJsonDocument::fromJson(exported(project))["model"], items), 0);
        }
    }

    void wordsAndCategoriesOfOneItemOrOfDiscardedOnesAreLeftOut()
    {
        const OpenProject project("id,text,town,label\n"
                                  "1,the soup was good,Ashby,a\n2,the soup was cold,Ashby,b\n"
                                  "3,good tea for Marigold,Birchen,a\n4,cold tea again,Ashby,b\n"
                                  "5,my passcode is quince,Ashby,\n6,my passcode is quince,Ashby,\n"
                                  "7,a patient with gout,Corley,\n8,gout again,Corley,\n",
                                  {}, {.textColumns = {"text"}});
        project->excludeMany(ItemIds{6, 7});
        for (const ModelRows rows : {ModelRows::Without, ModelRows::With}) {
            const QByteArray json = exported(project, rows);
            QVERIFY(json.contains("\"the soup\"") && json.contains("\"tea\"") && json.contains("Ashby"));
            for (const char* secret : {"marigold", "Birchen", "quince", "gout", "again", "Corley"})
                QVERIFY2(!json.contains(secret), secret);
        }
    }

    void aModelThatNeedsRowsIsWrittenOnlyIfTheyAreAllowed()
    {
        Settings settings;
        settings.model = "trees";
        settings.kernel = "rbf";
        const OpenProject project(cloudsCsv(40), {.settings = settings});
        QVERIFY_THROWS_EXCEPTION(ModelNeedsRows, exported(project));
        QVERIFY(!QFile::exists(project.path("model.json")));
        QVERIFY(exported(project, ModelRows::With).contains("points"));
    }
};

const Suite<ModelExportTest> modelExportTest;

#include "ModelExportTest.moc"
