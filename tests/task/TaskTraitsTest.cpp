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
            QVERIFY(task->accepts(log.labels(), 1));
            QCOMPARE(task->parse(log.labels(), ' ' + task->print(log.labels(), 1, 7)), 1.0);
            QVERIFY(!task->accepts(log.labels(), std::numeric_limits<double>::quiet_NaN()));
            QVERIFY_THROWS_EXCEPTION(Error, (void)task->parse(log.labels(), "neither"));
        }
        QVERIFY(!classTask.accepts(log.labels(), 0.5) && numberTask.accepts(log.labels(), 0.5));
    }

    void eachScoresByItsOwnMeasure()
    {
        const std::vector<CheckedPrediction> checks{{1, 1}, {0, 0}, {1, 7}, {0, 8}};
        const Labels none(std::make_shared<const Items>());
        QCOMPARE(classTask.score(none, checks).value, 0.5);
        QCOMPARE(numberTask.score(none, checks).value, 5.0); // √((36 + 64) / 4)
    }
};

const Suite<TaskTraitsTest> taskTraitsTest;

} // namespace plateau::test

#include "TaskTraitsTest.moc"
