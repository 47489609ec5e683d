#include "core/wording/Readout.h"
#include "tests/support/Suite.h"
#include "tests/ui/Notes.h"

#include <QAbstractButton>

namespace plateau::test {

class AdviceTest : public QObject
{
    Q_OBJECT

    static void answerUntil(Driver& driver, const char* offer)
    {
        while (!driver.shows(offer))
            answerNote(driver);
    }

private slots:
    void itSaysWhatIsLeftToGain()
    {
        Status status{.counts = {.left = 479},
                      .rules = {{.name = "auto"}},
                      .advice = {.kind = Advice::Kind::KeepGoing, .rule = "auto"}};
        const auto sentence = [&](std::optional<double> gain) {
            status.advice.gain = gain;
            return adviceText(status).sentence;
        };
        QVERIFY(sentence({}).contains("too early"));
        QCOMPARE(sentence(1.84), "Labeling all the rest would add about 1.8 points to the model’s accuracy.");
        QVERIFY(sentence(0.04).contains("less than 0.1 points"));
        status.advice.aimsAtF1 = true;
        QVERIFY(sentence(12).contains("more than 10 points to the model’s balanced score"));
        status.advice = {.kind = Advice::Kind::Stop, .stopAt = 80, .rule = "ms"};
        status.rules = {{.name = "ms"}};
        QCOMPARE(sentence({}), "The rule “Model stability” advised a stop at 80 labels.");
        status.advice = {.kind = Advice::Kind::MissingClass, .missingClasses = {"a", "b", "c", "d", "e"}};
        QVERIFY(sentence({}).endsWith("“a”, “b”, “c” and 2 more classes."));
    }

    void itLeadsWithThePredictionsOnlyIfThereIsEvidence()
    {
        Status status{
            .advice = {.kind = Advice::Kind::KeepGoing, .rule = "auto", .labelsToGo = LabelRange{150, 300}},
            .rest = RestScore{{0.921, 0.868, 0.942}, 60}};
        QCOMPARE(readoutOf(status).advice.sentence, "Predictions for the unlabeled items are about 92% right "
                                                    "(likely 86–95%). About 150–300 more answers to go.");
        status.rest->sample = 6;
        QCOMPARE(readoutOf(status).advice.sentence, "About 150–300 more answers to go.");
    }

    void stabilitySaysWhyItDiffersFromTheAdvice()
    {
        Status status{.stability = {"ms", {{200, 0.3, 0.4}}, 195},
                      .advice = {.kind = Advice::Kind::Stop, .stopAt = 200, .rule = "auto", .gain = 0.4}};
        const auto note = [&] { return readoutOf(status).stabilityChart.note; };
        QCOMPARE(note(), "");
        status.stability.stopAt = 100;
        QVERIFY(note().contains("stable sooner"));
        const Advice stop =
            std::exchange(status.advice, {.kind = Advice::Kind::KeepGoing, .rule = "auto", .gain = 3});
        QVERIFY(note().contains("still forecast to help"));
        status.stability = {"ms", {{200, 0.5, 0.4}}};
        QCOMPARE(note(), "");
        status.advice = stop;
        QVERIFY(note().contains("still move the model"));

        QVERIFY(readoutOf(status).stabilityChart.explanation.contains("predictions"));
        QVERIFY(readoutOf(status, {.model = "svm"}).stabilityChart.explanation.contains("weights"));
    }

    void aChangeOfMeasureNamesTheRareClass()
    {
        const ChartData chart = readoutOf({.accuracySample = 60,
                                           .advice = {.kind = Advice::Kind::KeepGoing, .aimsAtF1 = true},
                                           .macroF1 = {{300, {0.8, 0.7, 0.9}}},
                                           .rarestClass = "spam"})
                                    .scoreChart;
        QCOMPARE(chart.title, "Balanced score 80%");
        QVERIFY(chart.note.startsWith("“spam” is rare"));
        QVERIFY(chart.explanation.contains("macro-F1"));
    }

    void anEarlyStopOffersTheAnswersThatNarrowTheRange()
    {
        Driver driver;
        startNotes(driver, 400);
        answerUntil(driver, "offerExport");
        const Workspace& workspace = driver.window.workspace();
        QVERIFY(driver.shows("offerChecks"));
        const Status before = workspace.status();
        driver.find<QAbstractButton>("offerChecks")->click();
        for (std::size_t left = before.narrowing->answers; left > 0; --left) {
            driver.settle();
            QVERIFY(driver.text("adviceSentence").contains(QString("left to check: %1.").arg(left)));
            QCOMPARE(workspace.current()->reason, Reason::Check);
            answerNote(driver);
        }
        QCOMPARE(driver.text("adviceHeadline"), "You can stop");
        const double low = workspace.status().rest->value.low;
        QVERIFY(low > before.rest->value.low + 0.05);
        if (const std::optional<Interval>& expected = before.narrowing->expected)
            QVERIFY(std::abs(low - expected->low) < 0.02);
    }

    void aClassThatAloneHoldsTheStopBackCanBeRemoved()
    {
        Driver driver;
        driver.import(driver.write("notes.csv", notes(400)), {"fruit", "tool", "other"});
        answerUntil(driver, "offerRemoval");
        const Workspace& workspace = driver.window.workspace();
        QVERIFY(workspace.status().advice.gain.value() <= Settings().tolerance);
        QVERIFY(driver.text("adviceSentence").contains("no example of “other”"));
        QVERIFY(driver.shows("offerSearch"));
        driver.find<QAbstractButton>("offerRemoval")->click();
        driver.settle();
        QCOMPARE(workspace.classes().size(), 2U);
        answerUntil(driver, "offerExport");
        QCOMPARE(workspace.status().advice.kind, Advice::Kind::Stop);
    }
};

const Suite<AdviceTest> adviceTest;

} // namespace plateau::test

#include "AdviceTest.moc"
