#include "core/loop/Queue.h"
#include "tests/support/Logs.h"
#include "tests/support/Suite.h"

#include <set>

using namespace plateau;
using namespace plateau::test;

class QueueTest : public QObject
{
    Q_OBJECT

    /// A letter a question: Explore, Informative, Check or Later.
    static QString lettersOf(const std::vector<Question>& questions)
    {
        QString letters;
        for (const Question& question : questions)
            letters += "GHEICL"[std::size_t(question.reason)];
        return letters;
    }

private slots:
    void orderOfSourcesAndTheForecastComesTrue()
    {
        LabelLog log = logOver(18, {17, 15, 16});
        log.append({itemEvent(EventKind::Skip, 2)});
        const std::vector<Question> ranking{{2}, {5}, {4}, {3}, {1}, {0}};
        const Settings settings{.checks = 2};
        const std::vector<Question> all = nextQuestions(log.labels(), ranking, settings, 100);
        QCOMPARE(lettersOf(all), "IIICIIEECEEEEEEECL");
        QCOMPARE(all[0].item, 5);
        QCOMPARE(all[3].item, 17);
        QCOMPARE(all[8].item, 15);
        for (const Question& question : all) {
            QCOMPARE(nextQuestions(log.labels(), ranking, settings, 1), std::vector{question});
            log.append({labelEvent(question.item, 0, question.reason)});
        }
        QVERIFY(nextQuestions(log.labels(), ranking, settings, 1).empty());
    }

    void checksNowComeFirstButAfterTheShownItem()
    {
        const LabelLog log = logOver(20, {9, 8, 7, 6});
        QCOMPARE(lettersOf(nextQuestions(log.labels(), {}, {.checksNow = 2}, 8, Question{3})), "ICCEEEEC");
    }

    void givenLabelsDoNotBringARunOfChecks()
    {
        LabelLog log = logOver(40, {39, 38});
        for (ItemId item = 0; item < 20; ++item)
            log.append({labelEvent(item, 0, Reason::Given)});
        QCOMPARE(lettersOf(nextQuestions(log.labels(), {}, {}, 6)), "EEEECE");
    }

    void duplicatesAreAskedOnceAndLaterItemsCycle()
    {
        LabelLog log = logOver({{0, 0, 2, 2, 4}, {}});
        std::vector<ItemId> asked;
        for (int step = 0; step < 6; ++step) {
            asked.push_back(nextQuestions(log.labels(), {}, {}, 1).front().item);
            log.append({itemEvent(EventKind::Skip, asked.back())});
        }
        QCOMPARE(std::set(asked.begin(), asked.end()), (std::set{0, 2, 4}));
        QVERIFY(std::equal(asked.begin(), asked.begin() + 3, asked.begin() + 3));
    }
};

const Suite<QueueTest> queueTest;

#include "QueueTest.moc"
