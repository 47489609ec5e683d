#include "core/task/TaskTraits.h"
#include "core/base/Error.h"
#include "tests/support/Logs.h"
#include "tests/support/Suite.h"

namespace plateau::test {

class TaskTraitsTest : public QObject
{
    Q_OBJECT

private slots:
    void everyTaskReadsWhatItPrints()
    {
        const LabelLog log = logOver(4, {});
        for (const TaskTraits* task : allTasks()) {
            QCOMPARE(findTask(task->name), task);
            QCOMPARE(&traitsOf(task->task), task);
            const Label one = task->fromTarget(1);
            QVERIFY(task->accepts(log.labels(), one));
            QCOMPARE(task->parse(log.labels(), ' ' + task->print(log.labels(), one, 7)), one);
            QVERIFY(!task->accepts(log.labels(), task->fromTarget(std::numeric_limits<double>::quiet_NaN())));
            QVERIFY_THROWS_EXCEPTION(Error, (void)task->parse(log.labels(), "neither"));
        }
        QVERIFY(!classTask.accepts(log.labels(), classTask.fromTarget(0.5)));
        QVERIFY(numberTask.accepts(log.labels(), numberTask.fromTarget(0.5)));
    }

    void eachScoresByItsOwnMeasure()
    {
        const auto scoreOf = [](const TaskTraits& task) {
            std::vector<CheckedPrediction> checks;
            for (const auto& [truth, predicted] : {std::pair(1, 1), {0, 0}, {1, 7}, {0, 8}})
                checks.push_back({task.fromTarget(truth), task.fromTarget(predicted)});
            return task.score(checks).value;
        };
        QCOMPARE(scoreOf(classTask), 0.5);
        QCOMPARE(scoreOf(numberTask), 5.0); // √((36 + 64) / 4)
    }

    void aLabelIsOneKindOfThing()
    {
        QCOMPARE(Label::ofClasses({3, 3}), Label(3));
        QCOMPARE(Label::ofClasses({7, 3, 7}).classes(), (ClassSet{3, 7}));
        QVERIFY(Label::ofNumber(3) != Label(3) && !Label::ofNumber(3).has(3));
        const Event stored = withAnswer({}, Label::ofClasses({3, 7}), {5});
        QCOMPARE(stored.text, "3 7 ?5");
        QCOMPARE(classesIn(stored), Label::ofClasses({3, 7}));
        QCOMPARE(unknownIn(stored), ClassSet{5});
        QCOMPARE(classesIn(withAnswer({}, {})), Label());
    }
};

const Suite<TaskTraitsTest> taskTraitsTest;

} // namespace plateau::test

#include "TaskTraitsTest.moc"
