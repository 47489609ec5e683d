#include "core/base/Random.h"
#include "core/data/GivenLabels.h"
#include "core/features/FeatureMap.h"
#include "core/io/Npy.h"
#include "core/io/images/Pictures.h"
#include "core/labels/Items.h"
#include "core/learner/ActiveLearner.h"
#include "core/loop/Split.h"
#include "tests/bench/Bench.h"

#include <QFileInfo>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include <algorithm>
#include <cstdio>

namespace plateau::bench {
namespace {

/// The items of NAME.csv with their right labels. An encoder's vectors are in NAME.npy, if there is one.
struct LabeledSet
{
    LabeledSet(const QString& pool, Task kind)
        : task(traitsOf(kind))
    {
        const Source source = readSource(pool + ".csv");
        const Table& table = source.table;
        const GivenLabels given = givenLabels(table);
        const PictureLoader pictures = pictureLoader(QFileInfo(pool).path());
        classes = task.hasClasses ? given.classes : std::vector<std::string>();
        truth = task.labelsOf(given, false);
        originals = findOriginals(table);
        rows = FeatureMap(table, pictures).apply(table, pictures);
        if (!QFileInfo::exists(pool + ".npy"))
            return;
        const ItemVectors vectors{columnsWith(table.columns, Role::Image).empty() ? Role::Text : Role::Image,
                                  readEmbeddings(pool + ".npy", source)};
        rows = VectorMap(rows, vectors).apply(rows, vectors.items);
    }

    /// The task's score and the macro-F1 of what the learner predicts for `items`.
    [[nodiscard]] QJsonObject scores(ActiveLearner& learner, std::span<const ItemId> items) const
    {
        const std::vector<Prediction> predictions =
            task.predict(*learner.model(), rows.subset(items), learner.state().log.labels());
        std::vector<CheckedPrediction> pairs(items.size());
        for (std::size_t at = 0; at < items.size(); ++at)
            pairs[at] = {truth[items[at]], predictions[at].label};
        return {{"score", task.score(pairs).value}, {"macro_f1", task.macroF1 ? task.macroF1(pairs) : 0}};
    }

    const TaskTraits& task;
    std::vector<std::string> classes;
    std::vector<Label> truth;
    std::vector<ItemId> originals;
    Dataset rows;
};

void printRun(const QJsonObject& run)
{
    std::puts(QJsonDocument(run).toJson(QJsonDocument::Compact).constData());
}

/// Answers until the stop, or until `most` questions, on 70% of the items. The others score the model.
QJsonObject playToStop(const LabeledSet& set, const Settings& settings, std::size_t most)
{
    Random random(settings.seed);
    const Split split = interactiveSplit(set.originals, random);
    ActiveLearner learner(set.rows.subset(split.pool), set.classes.size(), settings);
    QJsonArray forecasts;
    std::size_t asked = 0;
    for (Revision seen = 0; asked < most && !learner.advice().advisesStop(); ++asked) {
        const Advice advice = learner.advice();
        if (const RoundSummary& round = learner.history().back();
            std::exchange(seen, round.revision) != round.revision && round.checkpoint && advice.gain) {
            QJsonObject forecast = set.task.hasClasses ? QJsonObject() : set.scores(learner, split.test);
            forecast["questions"] = qint64(asked);
            forecast["gain"] = *advice.gain;
            if (const std::optional<LabelRange>& range = advice.labelsToGo)
                forecast["to_go"] = QJsonArray{qint64(range->low), qint64(range->high)};
            forecasts.append(forecast);
        }
        const ItemId item = learner.ask(1).front();
        learner.tell(item, set.truth[split.pool[item]]);
    }
    QJsonArray testItems;
    for (const ItemId item : split.test)
        testItems.append(item + 1);
    QJsonObject run{{"questions", qint64(asked)},
                    {"pool", qint64(split.pool.size())},
                    {"forecasts", forecasts},
                    {"test_items", testItems},
                    {"stop", set.scores(learner, split.test)}};

    std::vector<std::pair<ItemId, Label>> others;
    for (ItemId item = 0; item < std::ssize(split.pool); ++item) {
        if (learner.state().log.labels().markOf(item).waits())
            others.emplace_back(item, set.truth[split.pool[item]]);
    }
    learner.tellMany(others);
    run["all"] = set.scores(learner, split.test);
    return run;
}

} // namespace

void playToStops(const QString& pool, std::size_t runs, const std::string& rule)
{
    const LabeledSet set(pool, Task::Classify);
    for (std::uint64_t seed = 1; seed <= runs; ++seed)
        printRun(playToStop(set, {.rules = {rule}, .seed = seed}, SIZE_MAX));
}

void playNumbers(const QString& pool, std::size_t runs)
{
    constexpr std::size_t mostQuestions = 700;
    const LabeledSet set(pool, Task::Regress);
    Settings settings = defaultSettings(Task::Regress);
    for (settings.seed = 1; settings.seed <= runs; ++settings.seed)
        printRun(playToStop(set, settings, mostQuestions));
}

void playForRest(const QString& pool, std::size_t runs)
{
    constexpr std::size_t itemCount = 2000;
    constexpr std::size_t answers = 600;
    const LabeledSet set(pool, Task::Classify);
    for (std::uint64_t seed = 1; seed <= runs; ++seed) {
        std::vector<ItemId> items = Random(seed).sample(distinctItems(set.originals), itemCount);
        ActiveLearner learner(set.rows.subset(items), set.classes.size(), {.seed = seed});
        for (std::size_t asked = 0; asked < answers; ++asked) {
            const ItemId item = learner.ask(1).front();
            learner.tell(item, set.truth[items[item]]);
        }
        std::vector<ItemId> left;
        for (ItemId item = 0; item < std::ssize(items); ++item) {
            if (learner.state().log.labels().markOf(item).waits())
                left.push_back(items[item]);
        }
        const Interval rest = learner.status().rest.value().value;
        QJsonObject run = set.scores(learner, left);
        run["rest"] = QJsonArray{rest.value, rest.low, rest.high};
        printRun(run);
    }
}

} // namespace plateau::bench
