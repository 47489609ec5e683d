#include "ui/session/Job.h"
#include "tests/support/Suite.h"

#include <QDialog>
#include <QSignalSpy>
#include <QThread>

namespace plateau::test {

class JobTest : public QObject
{
    Q_OBJECT

    static void endless(const Progress& progress)
    {
        for (;; QThread::msleep(1))
            progress.step("Reading", 1, 2);
    }

private slots:
    void worksElsewhereAndDeliversHere()
    {
        bool delivered = false;
        Job::start(
            this, [](const Progress&) { return std::make_unique<QThread*>(QThread::currentThread()); },
            [&](std::unique_ptr<QThread*> worker) {
                delivered = *worker != thread() && QThread::currentThread() == thread();
            });
        QTRY_VERIFY(delivered);
    }

    void errorBecomesASignal()
    {
        const Job* job =
            Job::start(this, [](const Progress&) { throw Error("Line 3."); }, [] { QFAIL("done"); });
        QSignalSpy failed(job, &Job::failed);
        QVERIFY(failed.wait());
        QCOMPARE(failed[0][0].toString(), "Line 3.");
    }

    void escapeCancels()
    {
        QWidget window;
        Job* job = Job::start(&window, &endless, [] { QFAIL("done"); });
        job->showProgress(&window, "Import");
        QSignalSpy cancelled(job, &Job::cancelled);
        QTRY_VERIFY(window.findChild<QDialog*>()->isVisible());
        QTest::keyClick(window.findChild<QDialog*>(), Qt::Key_Escape);
        QVERIFY(cancelled.wait());
        QVERIFY(!window.findChild<QDialog*>());
    }

    void onlyTheNewestWorkIsDelivered()
    {
        Job job;
        QSignalSpy finished(&job, &Job::finished);
        const QSignalSpy cancelled(&job, &Job::cancelled);
        QList<int> delivered;
        job.run(&endless, [] { QFAIL("done"); });
        for (const int number : {1, 2, 3})
            job.run([number](const Progress&) { return number; }, [&](int result) { delivered << result; });
        QVERIFY(job.busy() && finished.wait() && !job.busy());
        QCOMPARE(delivered, QList{3});
        QVERIFY(finished.size() == 1 && cancelled.isEmpty());
    }

    void earlyResultsComeInOrderUnlessAbandoned()
    {
        Job job;
        QList<int> delivered;
        const auto counting = [&](int first) {
            return [&, first](const Progress&) {
                for (const int number : {first, first + 1})
                    job.post([&, number] { delivered << number; });
            };
        };
        job.run(counting(1), [] { QFAIL("done"); });
        job.abandonAndWait();
        QVERIFY(!job.busy());
        job.run(counting(3), [&] { delivered << 5; });
        QTRY_VERIFY(!job.busy());
        QCOMPARE(delivered, (QList{3, 4, 5}));
    }

    void ownerTakesItsJobAlong()
    {
        auto owner = std::make_unique<QObject>();
        const QPointer<Job> job = Job::start(owner.get(), &endless, [] { QFAIL("done"); });
        const QSignalSpy finished(job.data(), &Job::finished);
        owner.reset();
        QCoreApplication::processEvents();
        QVERIFY(!job && finished.isEmpty());
    }
};

const Suite<JobTest> jobTest;

} // namespace plateau::test

#include "JobTest.moc"
