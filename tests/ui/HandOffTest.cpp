#include "tests/project/Clouds.h"
#include "tests/support/Suite.h"
#include "ui/session/Workspace.h"

#include <QThread>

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
};

const Suite<HandOffTest> handOffTest;

} // namespace plateau::test

#include "HandOffTest.moc"
