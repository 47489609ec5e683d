#include "core/project/Fields.h"
#include "tests/support/Suite.h"

using namespace plateau;
using namespace plateau::test;

class FieldsTest : public QObject
{
    Q_OBJECT

private slots:
    void valuesSurviveExactly()
    {
        const Settings settings{.task = Task::Regress,
                                .rules = {"ms", "é\""},
                                .eta = 0.1 + 0.2,
                                .checksNow = 7,
                                .seed = UINT64_MAX - 1};
        QCOMPARE(loadSettings(storeSettings(settings)), settings);
        RoundSummary summary{.revision = 9,
                             .fitted = true,
                             .stability = -HUGE_VAL,
                             .eta = 5e-324,
                             .checkPredictions = {1, 0.1F}};
        QCOMPARE(loadSummary(storeSummary(summary)), summary);
        summary.eta = NAN;
        QVERIFY(std::isnan(loadSummary(storeSummary(summary)).eta));
    }

    void missingFieldsAreDefaultsAndWrongOnesErrors()
    {
        QCOMPARE(loadSettings(R"({"batch": 2, "from_a_later_release": [1]})"), Settings{.batch = 2});
        PLATEAU_FAILS_WITH(loadSettings(R"({"batch": -2})"), "\"batch\"");
        PLATEAU_FAILS_WITH(loadSettings(R"({"rules": [1]})"), "\"rules\"");
    }
};

const Suite<FieldsTest> fieldsTest;

#include "FieldsTest.moc"
