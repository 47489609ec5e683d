#include "core/project/review/Explainer.h"

#include "core/models/linear/LinearModel.h"
#include "tests/project/Clouds.h"
#include "tests/support/Suite.h"

using namespace plateau;
using namespace plateau::test;

class ExplainerTest : public QObject
{
    Q_OBJECT

private slots:
    void columnsAddUpToTheLogOdds()
    {
        const OpenProject project(cloudsCsv(), {.settings = {.model = "lr", .checks = 0}});
        Learner learner;
        const Explanation why = Explainer().explain(project->snapshot(), learner, 1);
        QCOMPARE(why.prediction.label.classId(), 1);
        QCOMPARE(why.runnerUp, 0);
        QCOMPARE(why.caveat, "");
        QCOMPARE(why.influences.size(), 2U);
        QCOMPARE(why.influences[0].name, "x");
        QCOMPARE(why.influences[0].value, project->cells(1)[0]);
        const double bias =
            dynamic_cast<const LinearModel&>(*learner.model(project->snapshot())).weights()(2, 0);
        PLATEAU_NEAR(why.influences[0].weight + why.influences[1].weight + bias,
                     std::log(why.prediction.confidence / (1 - why.prediction.confidence)), 0.01);
    }

    void namesTheWordsForAndAgainst()
    {
        const OpenProject project(
            "text,label\nwin now,spam\nwin today,spam\nyou win,spam\nlunch now,ham\nlunch today,ham\n"
            "you lunch,ham\nrain,sky\nWIN win win for lunch,\n",
            {.settings = {.checks = 0}}, {.textColumns = {"text"}});
        Learner learner;
        const Explanation why = Explainer().explain(project->snapshot(), learner, 7, 2);
        QCOMPARE(project->labels().findClass(why.prediction.label.classId())->name, "spam");
        QCOMPARE(project->labels().findClass(*why.runnerUp)->name, "ham");
        QCOMPARE(why.influences.size(), 2U);
        QVERIFY(why.influences[0].name == "win" && why.influences[0].isWord && why.influences[0].weight > 0);
        QVERIFY(why.influences[1].name == "lunch" && why.influences[1].weight < 0);
    }

    void saysWhatAKernelHides()
    {
        const OpenProject project(cloudsCsv(60), {.settings = {.kernel = "rbf"}});
        Learner learner;
        const Explanation why = Explainer().explain(project->snapshot(), learner, 0);
        QVERIFY(!why.caveat.empty());
        QVERIFY(why.influences.at(0).name == "x" && why.influences[0].weight > 0);
    }
};

const Suite<ExplainerTest> explainerTest;

#include "ExplainerTest.moc"
