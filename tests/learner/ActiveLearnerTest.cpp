#include "core/learner/ActiveLearner.h"

#include "core/experiment/Simulation.h"
#include "tests/support/Suite.h"
#include "tests/support/Synthetic.h"

#include <set>

namespace plateau::test {
namespace {

/// Asks for the last items of the pool, or for the first one again and again.
struct BackwardsSampler final : Sampler
{
    bool repeats = false;

    [[nodiscard]] std::vector<ItemId> rank(const SamplerInput& input, std::size_t count) const override
    {
        std::vector<ItemId> items(input.pool.rbegin(), input.pool.rend());
        items.resize(std::min(count, items.size()));
        return repeats ? std::vector(items.size(), input.pool.front()) : items;
    }
};

struct StopAtThirty final : StoppingCriterion
{
    [[nodiscard]] Verdict evaluate(std::span<const RoundSummary> history) const override
    {
        const double labels = history.empty() ? 0 : double(history.back().labels);
        return {labels >= 30, labels, 30};
    }
};

/// Its output is `slope` times the first feature: the number itself, or the log-odds of the second class.
class FirstFeatureModel final : public Model
{
public:
    FirstFeatureModel(float slope, bool ofClasses)
        : m_slope(slope)
        , m_ofClasses(ofClasses)
    {
    }

    [[nodiscard]] std::shared_ptr<const Model> leaning(std::span<const float>) const override
    {
        return std::make_shared<FirstFeatureModel>(*this);
    }
    [[nodiscard]] DenseRows outputs(const Dataset& data, Eigen::Index first,
                                    Eigen::Index count) const override
    {
        return m_slope * data.dense().block(first, 0, count, 1);
    }
    [[nodiscard]] WarmStart warmStart() const override { return {}; }

protected:
    void scoreRows(const Dataset& data, Eigen::Index first, Eigen::Index count, Scores& scores) const override
    {
        const DenseRows values = outputs(data, first, count);
        for (Eigen::Index row = 0; row < count; ++row) {
            scores.prediction[row] = m_ofClasses ? float(values(row, 0) > 0) : values(row, 0);
            scores.gap[row] = std::abs(values(row, 0));
            scores.confidence[row] = 1 / (1 + std::exp(-scores.gap[row]));
        }
    }

private:
    float m_slope;
    bool m_ofClasses;
};

} // namespace

class ActiveLearnerTest : public QObject
{
    Q_OBJECT

    static Settings withOwn(Settings settings)
    {
        auto repeating = std::make_shared<BackwardsSampler>();
        repeating->repeats = true;
        auto own = std::make_shared<OwnMethods>();
        own->samplers = {{"backwards", std::make_shared<BackwardsSampler>()}, {"repeating", repeating}};
        own->rules["thirty"] = std::make_shared<StopAtThirty>();
        own->models["first"] = [slope = -2.0F](const FitRequest& request) {
            return std::make_shared<FirstFeatureModel>(slope, request.examples.classCount > 0);
        };
        own->models["null"] = [](const FitRequest&) { return nullptr; };
        settings.own = own;
        settings.checks = 0;
        return settings;
    }

    static void labelUntilStop(ActiveLearner& learner, const std::function<Target(ItemId)>& answer)
    {
        while (!learner.advice().advisesStop()) {
            for (const ItemId item : learner.ask(5))
                learner.tell(item, answer(item));
        }
    }

private slots:
    void learnsAndStopsEarly()
    {
        const Blobs blobs(600, 3, 5);
        ActiveLearner learner(datasetOf(blobs.rows), 3);
        labelUntilStop(learner, [&](ItemId item) { return blobs.classOf(item); });
        QVERIFY(learner.examples().size() < 300);
        const Blobs fresh(300, 3, 5, 2);
        const Scores scores = learner.predict(datasetOf(fresh.rows));
        int right = 0;
        for (ItemId item = 0; item < 300; ++item)
            right += int(scores.prediction[item]) == fresh.classOf(item) ? 1 : 0;
        QVERIFY(right >= 294);
    }

    void asksEachItemOnceAndFinishes()
    {
        const Blobs blobs(40, 2);
        ActiveLearner learner(datasetOf(blobs.rows), 2);
        std::set<ItemId> asked;
        for (const std::size_t count : {3U, 17U, 1U, 19U}) {
            const std::vector<ItemId> items = learner.ask(count);
            QCOMPARE(items.size(), count);
            QCOMPARE(learner.ask(count), items);
            for (const ItemId item : items) {
                QVERIFY(asked.insert(item).second);
                learner.tell(item, blobs.classOf(item));
            }
        }
        QVERIFY(learner.ask(SIZE_MAX).empty());
        QCOMPARE(learner.advice().kind, Advice::Kind::Finished);
    }

    void aCorrectionReplacesTheLabel()
    {
        const Dataset data = datasetOf(rowsOf({{-1}, {1}, {2}}));
        ActiveLearner learner(data, 2);
        learner.tell(0, 0);
        learner.tell(1, 1);
        QCOMPARE(learner.predict(data).prediction, (std::vector<float>{0, 1, 1}));
        learner.tell(0, 1);
        learner.tell(1, 0);
        QCOMPARE(learner.predict(data).prediction, (std::vector<float>{1, 0, 0}));
        QCOMPARE(std::ranges::count(learner.history(), true, &RoundSummary::fitted), 1);
    }

    void aKernelModelTakesPlainRows()
    {
        const Dataset line(DenseRows(Eigen::VectorXf::LinSpaced(41, -2, 2)));
        ActiveLearner learner(line, 2, {.kernel = "rbf"});
        for (ItemId item = 0; item < 41; ++item)
            learner.tell(item, item > 10 && item < 30 ? 1 : 0);
        QCOMPARE(learner.predict(datasetOf(rowsOf({{-1.8F}, {0}, {1.8F}}))).prediction,
                 (std::vector<float>{0, 1, 0}));
    }

    void usesOwnSamplerModelAndRule()
    {
        const Blobs blobs(100, 2);
        ActiveLearner learner(datasetOf(blobs.rows), 2,
                              withOwn({.model = "first", .sampler = "backwards", .rules = {"thirty"}}));
        const ItemId shown = learner.ask(1).front();
        learner.tellMany({{{0, 0}, {1, 1}, {2, 0}, {3, 1}, {4, 0}}});
        // A new ranking never replaces the question that is open.
        QCOMPARE(learner.ask(4), (std::vector<ItemId>{shown, 99, 98, 97}));
        labelUntilStop(learner, [&](ItemId item) { return blobs.classOf(item); });
        QCOMPARE(learner.examples().size(), 30U);
        QCOMPARE(learner.advice().rule, std::string("thirty"));
        QCOMPARE(learner.predict(datasetOf(rowsOf({{1, 0, 0}, {-1, 0, 0}}))).gap, (std::vector<float>{2, 2}));
        // They belong to those settings alone.
        QVERIFY_THROWS_EXCEPTION(Error, validate({.sampler = "backwards"}));
    }

    void usesAnOwnModelOfNumbers()
    {
        const Blobs blobs(100, 2);
        ActiveLearner learner(
            datasetOf(blobs.rows), 0,
            withOwn({.task = Task::Regress, .model = "first", .sampler = "backwards", .rules = {"thirty"}}));
        labelUntilStop(learner, [&](ItemId item) { return -2 * blobs.rows(item, 0); });
        QCOMPARE(learner.examples().size(), 30U);
        QVERIFY(learner.history().back().learning);
        QCOMPARE(learner.predict(datasetOf(rowsOf({{3, 0, 0}}))).prediction.front(), -6.0F);
    }

    void simulationsTakeOwnMethods()
    {
        const Simulation simulation(Blobs(100, 2).table(), Protocol::Interactive);
        const Run run =
            simulation.run(withOwn({.model = "first", .sampler = "backwards", .rules = {"thirty"}}), 0);
        // The first label of each class has a round of its own, and five labels follow between rounds.
        QCOMPARE(run.stops.at("thirty").point.labels, 32U);
        // This model learns nothing, so its curve is flat.
        QCOMPARE(run.curve.front().accuracy, run.all.accuracy);
    }

    void brokenOwnMethodsGiveErrors()
    {
        for (const Settings& settings : {Settings{.model = "null"}, Settings{.sampler = "repeating"}}) {
            ActiveLearner learner(datasetOf(Blobs(20, 2).rows), 2, withOwn(settings));
            learner.tell(0, 0);
            learner.tell(1, 1);
            QVERIFY_THROWS_EXCEPTION(Error, (void)learner.ask(3));
        }
    }

    void refusesBadInputAndSurvivesACancel()
    {
        const Dataset data = datasetOf(Blobs(20, 2).rows);
        QVERIFY_THROWS_EXCEPTION(Error, ActiveLearner(data, 1));
        QVERIFY_THROWS_EXCEPTION(Error, ActiveLearner(data, 2, defaultSettings(Task::Regress)));
        QVERIFY_THROWS_EXCEPTION(Error, ActiveLearner(datasetOf(rowsOf({{1}, {NAN}})), 2));
        ActiveLearner learner(data, 2);
        QVERIFY_THROWS_EXCEPTION(Error, (void)learner.predict(data));
        for (const ItemId item : {-1, 20})
            QVERIFY_THROWS_EXCEPTION(Error, learner.tell(item, 0));
        for (const Target target : {-1.0, 0.5, 2.0, double(NAN)})
            QVERIFY_THROWS_EXCEPTION(Error, learner.tell(0, target));
        learner.tell(0, 0);
        learner.tell(1, 1);
        std::stop_source source; // NOLINT(misc-const-correctness): request_stop() is not const everywhere.
        source.request_stop();
        QVERIFY_THROWS_EXCEPTION(Cancelled, (void)learner.advice({source.get_token()}));
        QCOMPARE(learner.predict(data).prediction.size(), 20U);
        QVERIFY_THROWS_EXCEPTION(Error, (void)learner.predict(datasetOf(rowsOf({{1}}))));
    }
};

const Suite<ActiveLearnerTest> activeLearnerTest;

} // namespace plateau::test

#include "ActiveLearnerTest.moc"
