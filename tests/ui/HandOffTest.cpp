#include "core/project/review/Explainer.h"
#include "core/project/review/Mistakes.h"
#include "core/project/review/Review.h"
#include "tests/project/Clouds.h"
#include "tests/support/Suite.h"
#include "ui/session/Job.h"
#include "ui/session/Workspace.h"

#include <QThread>

#include <atomic>
#include <thread>

namespace plateau::test {

/// Edits a project while its trainer runs. This is the suite for the thread sanitizer.
class HandOffTest : public QObject
{
    Q_OBJECT

    using Curve = QList<std::pair<std::size_t, double>>;

    static void finish(const Workspace& workspace)
    {
        if (!QTest::qWaitFor([&] { return !workspace.training(); }, 120'000))
            throw Error("Training does not end.");
    }

    /// The stability curve after 80 labels, with `pause` after each.
    static Curve curveWith(const std::function<void(Workspace&, const QString&)>& pause)
    {
        const Clouds clouds({.settings = {.checks = 0}, .keepLabels = false});
        Workspace workspace;
        workspace.open(clouds.project());
        for (ItemId item = 0; item < 80; ++item) {
            if (!workspace.edit([item](Project& project) { project.label(item, item % 2); }))
                throw Error("{}", workspace.problem().message.toStdString());
            pause(workspace, clouds.project());
        }
        finish(workspace);
        Curve curve;
        for (const RoundSummary& round : workspace.project().history())
            curve.append({round.labels, round.stability});
        return curve;
    }

private slots:
    void typingSpeedChangesNoCurve()
    {
        const Curve patient =
            curveWith([](const Workspace& workspace, const QString&) { finish(workspace); });
        QVERIFY(patient.size() >= 16);

        Random random(5);
        const Curve hasty = curveWith([&](const Workspace&, const QString&) {
            QThread::usleep(random.below(3'000));
            QCoreApplication::processEvents();
        });
        QCOMPARE(hasty, patient);

        const Curve interrupted = curveWith([&](Workspace& workspace, const QString& path) {
            QTest::qWait(int(random.below(4)));
            if (random.below(10) == 0) {
                workspace.close();
                workspace.open(path);
            }
        });
        QCOMPARE(interrupted, patient);
    }

    void undoingWhileItTrainsEndsWithAModelOfWhatIsLeft()
    {
        const Clouds clouds({.settings = {.checks = 0}, .keepLabels = false});
        Workspace workspace;
        workspace.open(clouds.project());
        Random random(6);
        std::size_t labels = 0;
        for (int step = 0; step < 120; ++step) {
            if (step % 4 == 3) {
                QVERIFY(workspace.undo());
                --labels;
            } else {
                QVERIFY(workspace.label(workspace.current().value().item % 2));
                ++labels;
            }
            QCOMPARE(workspace.status().counts.labeled, labels);
            QTest::qWait(int(random.below(4)));
        }
        finish(workspace);
        QCOMPARE(workspace.problem().message, QString());
        QCOMPARE(workspace.latestRound()->summary.labels, labels);
    }

    void reviewAndExplainJobsRunBesideTraining()
    {
        const Clouds clouds({.settings = {.kernel = "rbf", .checks = 0}, .keepLabels = false});
        {
            Project project(clouds.project());
            answerClouds(project, 20);
        }
        // With no cache, the trainer and the jobs all want the features built.
        clouds.execute("DELETE FROM feature_sets; DELETE FROM feature_chunks");
        Workspace workspace;
        workspace.open(clouds.project());
        int delivered = 0;
        QObject owner;
        const auto start = [&](auto work) {
            Job::start(&owner, std::move(work), [&](bool isRight) { delivered += isRight ? 1 : 0; });
        };
        for (int step = 0; step < 4; ++step) {
            const Snapshot snapshot = workspace.project().snapshot();
            const std::shared_ptr<Learner> learner = workspace.learner();
            start([=](const Progress& progress) {
                const std::vector<Prediction> predictions = learner->predict(snapshot, progress);
                return reviewItems(snapshot, predictions, {}, {.by = ReviewSort::By::Confidence}, progress)
                           .size() == 200;
            });
            start([=](const Progress& progress) {
                return likelyMistakes(snapshot, *learner, progress).size() < 5;
            });
            start([=](const Progress& progress) {
                return !Explainer().explain(snapshot, *learner, step, 8, progress).influences.empty();
            });
            for (int label = 0; label < 5; ++label) {
                QVERIFY(workspace.label(workspace.current().value().item % 2));
                QTest::qWait(1);
            }
        }
        QTRY_COMPARE_WITH_TIMEOUT(delivered, 12, 120'000);
        finish(workspace);
        QCOMPARE(workspace.problem().message, QString());
    }

    void aTrainerThatWaitsForFeaturesCanBeCancelled()
    {
        const Clouds clouds;
        clouds.execute("DELETE FROM feature_sets; DELETE FROM feature_chunks");
        auto project = std::make_unique<Project>(clouds.project());
        answerClouds(*project, 10);
        const Snapshot snapshot = project->snapshot();
        const auto learner = std::make_shared<Learner>();

        // This thread begins to build the features, and stalls until it is cancelled.
        std::atomic<bool> isBuilding = false;
        std::jthread builder([&](const std::stop_token& stop) {
            const auto stall = [&](std::string_view, double) {
                isBuilding = true;
                while (!stop.stop_requested())
                    QThread::msleep(1);
                throw Cancelled();
            };
            try {
                (void)learner->features(snapshot, {stop, stall});
            } catch (const Cancelled&) {
                isBuilding = false;
            }
        });
        QTRY_VERIFY_WITH_TIMEOUT(isBuilding, 120'000);

        Workspace workspace;
        workspace.adopt(std::move(project), learner);
        QTest::qWait(20);
        QVERIFY(workspace.training());
        // Neither of these may wait for the builder.
        project = workspace.release();
        learner->saveFeatures(*project);

        workspace.adopt(std::move(project), learner);
        QTest::qWait(20);
        builder.request_stop();
        builder.join();
        finish(workspace);
        QVERIFY(workspace.latestRound() && workspace.latestRound()->model);
    }
};

const Suite<HandOffTest> handOffTest;

} // namespace plateau::test

#include "HandOffTest.moc"
