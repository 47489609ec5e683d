#include "core/project/file/StoredFields.h"
#include "tests/support/Suite.h"

#include <QJsonDocument>
#include <QJsonObject>

using namespace plateau;
using namespace plateau::test;

class FieldsTest : public QObject
{
    Q_OBJECT

    struct Anything
    {
        template <typename T>
        operator T() const; // NOLINT(google-explicit-constructor)
    };

    /// The members of an aggregate: the most initialisers that it takes.
    template <typename Struct, typename... Given>
    static constexpr std::size_t memberCount()
    {
        if constexpr (requires { Struct{Given{}..., Anything{}}; })
            return memberCount<Struct, Given..., Anything>();
        else
            return sizeof...(Given);
    }

    static std::size_t keyCount(const std::string& json)
    {
        return std::size_t(QJsonDocument::fromJson(QByteArray::fromStdString(json)).object().size());
    }

private slots:
    void everyMemberIsStored()
    {
        const StoredFields stored = storeSummary({});
        constexpr std::size_t audit = 1; // Stored only where there is one.
        QCOMPARE(keyCount(stored.json) + stored.vectors.size() + audit,
                 memberCount<RoundSummary>() + memberCount<DrawnSample>() - 1);
        constexpr std::size_t neverStored = 1; // Settings::own
        QCOMPARE(keyCount(storeSettings({})) + neverStored, memberCount<Settings>());
    }

    void everyMemberSurvives()
    {
        const Settings settings{.task = Task::Regress,
                                .model = "svm",
                                .kernel = "poly",
                                .preimage = true,
                                .kernelWidth = 10,
                                .degree = 2,
                                .sampler = "qbc",
                                .rules = {"sp", "ms"},
                                .allRules = true,
                                .tolerance = 1.5,
                                .errorTolerance = 11,
                                .budget = 2,
                                .eta = 3,
                                .c = 4,
                                .batch = 6,
                                .checks = 7,
                                .checksNow = 8,
                                .seed = 9};
        QCOMPARE(loadSettings(storeSettings(settings)), settings);
        const RoundSummary summary{.revision = 1,
                                   .basis = 2,
                                   .labels = 3,
                                   .labeled = 4,
                                   .pool = 5,
                                   .fitted = true,
                                   .allClasses = true,
                                   .constant = true,
                                   .checkpoint = true,
                                   .stability = 6,
                                   .eta = 7,
                                   .quireShare = 8,
                                   .tunedAt = 9,
                                   .maxEntropy = 10,
                                   .meanEntropy = 11,
                                   .meanError = 12,
                                   .minMargin = 13,
                                   .selectedConfidence = {14, 0.1F},
                                   .selectedRight = 15,
                                   .quire = 16,
                                   .agreement = 17,
                                   .aimsAtF1 = true,
                                   .offsets = {-18},
                                   .learning = true,
                                   .notLearning = true,
                                   .kernelBetter = true,
                                   .kappa = 19,
                                   .changed = 0,
                                   .meanConfidence = 20,
                                   .progress = 27,
                                   .gain = 21,
                                   .error = 28,
                                   .probePredictions = {22, UINT16_MAX},
                                   .checkPredictions = {23},
                                   .nextItems = {24},
                                   .nextPredictions = {25},
                                   .nextConfidence = {26}};
        QCOMPARE(loadSummary(storeSummary(summary)), summary);
    }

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
