#include "core/project/review/Review.h"

#include "tests/project/Clouds.h"
#include "tests/support/Suite.h"

using namespace plateau;
using namespace plateau::test;

class ReviewTest : public QObject
{
    Q_OBJECT

    using Show = ReviewFilter::Show;
    using By = ReviewSort::By;

    /// Item 6 repeats item 1.
    OpenProject m_project{"x,label\n1.5,Pear\n2.5,\n3.5,\n4.5,\n5.5,\n6.5,\n2.5,\n",
                          {.settings = {.checks = 0}, .classes = {"Pear", "apple"}}};
    std::vector<Prediction> m_predictions{{0, 0.9}, {1, 0.6}, {0, 0.7}, {1, 0.6}, {0, 0.5}, {0, 1}, {1, 0.6}};

    ItemIds list(const ReviewFilter& filter, const ReviewSort& sort = {})
    {
        return reviewItems(m_project->snapshot(), m_predictions, filter, sort);
    }

private slots:
    void initTestCase()
    {
        m_project->setAnnotator("second");
        m_project->label(1, 1);
        QTest::qSleep(3);
        m_project->setAnnotator("first");
        m_project->label(2, 0);
        m_project->skip(3);
        m_project->exclude(4);
        m_project->setFlag(ItemIds{1, 5}, true);
        m_project->setNote(2, "step 10");
        m_project->setNote(5, "Step 9");
    }

    void filters()
    {
        QCOMPARE(list({}), (ItemIds{0, 1, 2, 3, 4, 5, 6}));
        QCOMPARE(list({Show::Labeled}), (ItemIds{0, 1, 2, 6}));
        QCOMPARE(list({Show::Unlabeled}), (ItemIds{3, 5}));
        QCOMPARE(list({Show::Later}), ItemIds{3});
        QCOMPARE(list({Show::Excluded}), ItemIds{4});
        QCOMPARE(list({Show::Flagged}), (ItemIds{1, 5}));
        QCOMPARE(list({Show::Noted}), (ItemIds{2, 5}));
        QCOMPARE(list({.labelClass = 0}), (ItemIds{0, 2}));
        QCOMPARE(list({.show = Show::Unlabeled, .predictedClass = 1}), ItemIds{3});
        QCOMPARE(list({.show = Show::Labeled, .among = ItemIds{6, 5, 0}}), (ItemIds{6, 0}));
        QCOMPARE(reviewItems(m_project->snapshot(), {}, {.predictedClass = 1}), ItemIds());
    }

    void sortsWithBlanksLast()
    {
        QCOMPARE(list({}, {By::Label}), (ItemIds{1, 6, 0, 2, 3, 4, 5}));
        QCOMPARE(list({}, {By::Label, true}), (ItemIds{0, 2, 1, 6, 3, 4, 5}));
        QCOMPARE(list({}, {By::Prediction}), (ItemIds{1, 3, 6, 0, 2, 4, 5}));
        QCOMPARE(list({}, {By::Confidence, true}), (ItemIds{5, 0, 2, 1, 3, 6, 4}));
        QCOMPARE(list({}, {By::Annotator}), (ItemIds{2, 1, 6, 0, 3, 4, 5}));
        QCOMPARE(list({}, {By::Time}), (ItemIds{1, 6, 2, 0, 3, 4, 5}));
        QCOMPARE(list({}, {By::Note}), (ItemIds{5, 2, 0, 1, 3, 4, 6}));
        QCOMPARE(list({.among = ItemIds{4, 6, 2}}, {By::Item, true}), (ItemIds{6, 4, 2}));
    }
};

const Suite<ReviewTest> reviewTest;

#include "ReviewTest.moc"
