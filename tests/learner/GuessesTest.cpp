#include "core/learner/ActiveLearner.h"
#include "core/loop/Guessing.h"
#include "core/task/TaskTraits.h"
#include "tests/support/Suite.h"
#include "tests/support/Synthetic.h"

namespace plateau::test {
namespace {

using GuessRule = std::function<std::string(ItemId)>;

ActiveLearner guidedLearner(const DenseRows& rows, const std::vector<std::string>& classes,
                            const GuessRule& guess, const Settings& settings)
{
    auto guesses = std::make_shared<Guesses>();
    for (ItemId item = 0; guess && item < rows.rows(); ++item)
        guesses->items.push_back({guess(item)});
    return {LoopFeatures{.items = Dataset(rows), .guesses = guess ? guesses : nullptr},
            classes,
            settings,
            {},
            {}};
}

std::vector<std::string> classesUpTo(int count)
{
    std::vector<std::string> names(count);
    for (int at = 0; at < count; ++at)
        names[at] = "class_" + std::to_string(at);
    return names;
}

/// @return how many were given, which is fewer if `untilStop` and the stop came first.
std::size_t giveAnswers(ActiveLearner& learner, std::size_t count, const std::function<Label(ItemId)>& truth,
                        bool untilStop = false)
{
    std::size_t given = 0;
    while (given < count && !(untilStop && learner.advice().advisesStop())) {
        for (const ItemId item : learner.ask(5)) {
            learner.tellMany(std::array{std::pair(item, truth(item))});
            ++given;
        }
    }
    return given;
}

double shareRight(ActiveLearner& learner, const std::function<Label(ItemId)>& truth)
{
    const std::vector<std::optional<Label>> labels = learner.finalLabels();
    double right = 0;
    for (ItemId item = 0; item < std::ssize(labels); ++item)
        right += labels[item] == truth(item) ? 1 : 0;
    return right / double(labels.size());
}

} // namespace

class GuessesTest : public QObject
{
    Q_OBJECT

private slots:
    /// The features say nothing, and 20 answers cannot even cover the 30 classes.
    void fewLabelsKeepWhatTheGuessesKnow()
    {
        const Blobs blobs(600, 30, 0);
        const auto truth = [&](ItemId item) { return Label(ClassId(blobs.classOf(item))); };
        const auto guess = [&](ItemId item) {
            return "Class " + std::to_string(blobs.classOf(item + (item % 7 == 0 ? 1 : 0)));
        };
        ActiveLearner learner = guidedLearner(blobs.rows * 0.1F, classesUpTo(30), guess, {.model = "lr"});
        giveAnswers(learner, 20, truth);
        QCOMPARE_GE(shareRight(learner, truth), 6.0 / 7 - 0.02);
    }

    void labelsOverruleBadGuesses_data()
    {
        QTest::addColumn<bool>("areOpposite");
        QTest::newRow("useless") << false;
        QTest::newRow("opposite") << true;
    }

    void labelsOverruleBadGuesses()
    {
        QFETCH(const bool, areOpposite);
        const Blobs blobs(600, 2, 2.5);
        const auto truth = [&](ItemId item) { return Label(ClassId(blobs.classOf(item))); };
        const auto guess = [&](ItemId item) {
            return "class_" + std::to_string(areOpposite ? 1 - item % 2 : int(Random(3, item).below(2)));
        };
        ActiveLearner guided = guidedLearner(blobs.rows, classesUpTo(2), guess, {.model = "lr"});
        ActiveLearner plain = guidedLearner(blobs.rows, classesUpTo(2), nullptr, {.model = "lr"});
        giveAnswers(guided, 100, truth);
        giveAnswers(plain, 100, truth);
        QCOMPARE_GE(shareRight(guided, truth), shareRight(plain, truth) - 0.01);
    }

    /// The guesses are twice the number, plus 10.
    void numbersFollowGuessesOnAnotherScale()
    {
        const Blobs blobs(300, 2, 0);
        const auto guess = [](ItemId item) { return std::to_string(2 * (item % 50) + 10); };
        ActiveLearner learner = guidedLearner(blobs.rows, {}, guess, defaultSettings(numberTask.task));
        giveAnswers(learner, 60, [](ItemId item) { return Label::ofNumber(item % 50); });
        const std::vector<std::optional<Label>> labels = learner.finalLabels();
        for (ItemId item = 0; item < 300; ++item)
            QCOMPARE_LE(std::abs(labels[item]->number() - item % 50), 2.0);
    }

    void setsStartFromTheirGuesses()
    {
        const Blobs blobs(400, 2, 0);
        const std::array<ClassSet, 4> sets{ClassSet{0}, {1, 2}, {0, 2}, {1}};
        const std::array<std::string, 4> written{"class_0", "class_1; class_2", "class_0|class_2", "class_1"};
        const auto truth = [&](ItemId item) { return Label::ofClasses(sets.at(item % 4)); };
        ActiveLearner learner = guidedLearner(
            blobs.rows, classesUpTo(3), [&](ItemId item) { return written.at(item % 4); },
            defaultSettings(setTask.task));
        giveAnswers(learner, 40, truth);
        QCOMPARE_GE(shareRight(learner, truth), 0.99);
    }

    void rowsWithoutGuessesGainFromThemToo()
    {
        const Blobs blobs(900, 12, 6);
        const auto guess = [&](ItemId item) { return "class_" + std::to_string(blobs.classOf(item)); };
        ActiveLearner learner = guidedLearner(blobs.rows, classesUpTo(12), guess, {.model = "lr"});
        giveAnswers(learner, 5, [&](ItemId item) { return Label(ClassId(blobs.classOf(item))); });
        const Blobs others(240, 12, 6, 2);
        const Scores scores = learner.predict(Dataset(others.rows));
        const auto isRight = [&](ItemId item) {
            return int(scores.prediction[item]) == others.classOf(item);
        };
        QCOMPARE_GE(std::ranges::count_if(itemsBetween(0, 240), isRight), 230);
    }

    /// The sampler asks most where the guesses are wrong, so a count of all the labels would be far too low.
    void theirAccuracyIsFromRandomItems()
    {
        constexpr int runs = 20;
        int held = 0;
        for (int run = 0; run < runs; ++run) {
            const Blobs blobs(1000, 2, 2, std::uint64_t(run));
            const auto guessed = [&](ItemId item) { return int(blobs.rows(item, 1) > blobs.rows(item, 0)); };
            const auto isRight = [&](ItemId item) { return guessed(item) == blobs.classOf(item); };
            ActiveLearner learner =
                guidedLearner(blobs.rows, classesUpTo(2),
                              [&](ItemId item) { return "class_" + std::to_string(guessed(item)); },
                              {.model = "lr", .seed = std::uint64_t(run)});
            giveAnswers(learner, 200, [&](ItemId item) { return Label(ClassId(blobs.classOf(item))); });
            const GuessScore score = learner.status().guesses.value();
            const double exact = double(std::ranges::count_if(itemsBetween(0, 1000), isRight)) / 1000;
            QCOMPARE_LT(double(score.agreed) / double(score.compared), exact - 0.03);
            held += score.value.value().low <= exact && exact <= score.value->high ? 1 : 0;
        }
        QCOMPARE_GE(held, runs - 2);
    }

    /// The guesses name four fifths of the other items and half of the finds, and nothing else tells them
    /// apart.
    void misleadingGuessesDoNotEndASearch()
    {
        constexpr int runs = 20;
        int tooEarly = 0;
        for (int run = 0; run < runs; ++run) {
            const Blobs blobs(1000, 2, 0, std::uint64_t(run));
            const auto isFind = [](ItemId item) { return item < 40; };
            // A further feature gives the guessed finds away, so they come early and a long drought follows.
            DenseRows rows = blobs.rows;
            rows.col(2).setZero();
            rows.col(2).head(20).setConstant(5);
            const auto guess = [&](ItemId item) {
                return (isFind(item) ? item < 20 : item % 5 != 0) ? "class_0" : "class_1";
            };
            ActiveLearner learner = guidedLearner(
                rows, classesUpTo(2), guess, {.model = "lr", .seed = std::uint64_t(run), .goal = "find"});
            giveAnswers(
                learner, 1000, [&](ItemId item) { return Label(ClassId(isFind(item) ? 0 : 1)); }, true);
            tooEarly += learner.status().search->finds.size() < 38 ? 1 : 0;
        }
        QCOMPARE_LE(tooEarly, 2);
    }

    void aSearchStartsWithTheGuessedItems()
    {
        const Blobs blobs(1000, 2, 0);
        const auto truth = [](ItemId item) { return Label(ClassId(item % 25 == 0 ? 0 : 1)); };
        const auto guess = [](ItemId item) { return item % 25 < 2 ? "class_0" : "class_1"; };
        ActiveLearner learner =
            guidedLearner(blobs.rows, classesUpTo(2), guess, {.model = "lr", .goal = "find"});
        giveAnswers(learner, 130, truth);
        QCOMPARE_GE(learner.status().search->finds.size(), 38U);
    }
};

const Suite<GuessesTest> guessesTest;

} // namespace plateau::test

#include "GuessesTest.moc"
