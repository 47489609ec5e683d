#include "core/base/Error.h"
#include "core/base/Random.h"
#include "core/project/Learner.h"
#include "core/project/Priority.h"
#include "tests/bench/Bench.h"
#include "ui/labeling/LabelPage.h"
#include "ui/session/EncoderWorker.h"
#include "ui/session/Job.h"
#include "ui/widgets/Theme.h"
#include "ui/window/MainWindow.h"
#include "ui/window/Opener.h"

#include <QAbstractScrollArea>
#include <QApplication>
#include <QSemaphore>
#include <QStandardPaths>
#include <QTest>

#include <fmt/ranges.h>

#include <thread>

namespace plateau::bench {
namespace {

/// Notes when a frame that has the card in it has been painted and handed to the screen.
class WatchedApplication final : public QApplication
{
public:
    using QApplication::QApplication;

    bool notify(QObject* receiver, QEvent* event) override
    {
        if (event->type() == QEvent::Paint && receiver == card && onPainted)
            m_cardPainted = true;
        const bool isFrame = event->type() == QEvent::UpdateRequest || event->type() == QEvent::Expose;
        const bool handled = QApplication::notify(receiver, event);
        if (isFrame && std::exchange(m_cardPainted, false))
            std::exchange(onPainted, nullptr)();
        return handled;
    }

    QObject* card = nullptr;
    std::function<void()> onPainted; ///< Called once.

private:
    bool m_cardPainted = false;
};

} // namespace

void timeWindow(const QString& pool, std::size_t keys, const std::string& encoder)
{
    QStandardPaths::setTestModeEnabled(true);
    std::string name = "plateau-bench";
    char* arguments = name.data();
    int count = 1;
    WatchedApplication application(count, &arguments);
    theme::install();
    MainWindow window;
    window.resize(1280, 720);
    window.show();
    window.activateWindow();
    window.opener().open(pool + ".plateau");
    Workspace& workspace = window.workspace();
    if (!workspace.isOpen())
        throw Error("{}.plateau cannot be opened.", pool.toStdString());

    const auto isEncoding = [&] { return workspace.encoder().state() == EncoderWorker::State::Encoding; };
    if (!encoder.empty()) {
        workspace.encoder().choose(encoder);
        if (!QTest::qWaitFor(isEncoding, 300'000))
            throw Error("The encoder {} did not start.", encoder);
        window.update();
    }

    QSemaphore painted;
    application.card = window.labelPage().findChild<QAbstractScrollArea*>("itemCells")->viewport();
    application.onPainted = [&] {
        fmt::print("{{\"training\": [{:d}]}}\n", workspace.training());
        std::fflush(stdout);
        painted.release();
    };

    // The window's own rounds are too short to meet many keys, so a second trainer runs old ones without
    // pause.
    Job busy;
    const std::function<void()> startTraining = [&] {
        Snapshot snapshot = workspace.project().snapshot();
        snapshot.history.resize(1);
        const auto work = [learner = workspace.learner(), snapshot](const Progress& progress) {
            yieldToWindow(Urgency::Soon);
            learner->catchUp(snapshot, [](const auto&) {}, progress);
        };
        busy.run(work, [&] { QTimer::singleShot(1, Qt::PreciseTimer, &busy, startTraining); });
    };

    const std::string truth = readTruth(pool);
    std::vector<double> delays;
    const auto press = [&](Clock::time_point pressed) {
        const ItemId item = workspace.current()->item;
        application.onPainted = [&, item, pressed] {
            if (workspace.current()->item == item)
                qFatal("The key labeled nothing.");
            delays.push_back(millisecondsSince(pressed));
            painted.release();
        };
        QTest::keyClick(window.windowHandle(), char('1' + truth[std::size_t(item)]));
    };
    // Keys come from another thread, so that the time they wait for a busy window counts.
    const std::jthread typist([&] {
        const auto awaitFrame = [&] {
            if (!painted.tryAcquire(1, 20'000))
                qFatal("No item was painted.");
        };
        Random random(1);
        awaitFrame();
        if (encoder.empty())
            QMetaObject::invokeMethod(&window, startTraining, Qt::QueuedConnection);
        std::this_thread::sleep_for(std::chrono::milliseconds(200));
        for (std::size_t key = 0; key < 2 * keys; ++key) {
            // Nobody answers an item within 100 ms. Hasty keys do, and so meet the redrawing of the charts.
            const std::size_t pause = key < keys ? 100'000 + random.below(50'000) : random.below(100'000);
            std::this_thread::sleep_for(std::chrono::microseconds(pause));
            QMetaObject::invokeMethod(
                &window, [&press, now = Clock::now()] { press(now); }, Qt::QueuedConnection);
            awaitFrame();
        }
        QMetaObject::invokeMethod(&window, [] { QApplication::exit(); }, Qt::QueuedConnection);
    });
    QApplication::exec();
    if (!encoder.empty() && !isEncoding())
        throw Error("The encoding ended before the last key.");
    fmt::print("{{\"keys\": {}, \"hasty\": {}}}\n", std::span(delays).first(keys),
               std::span(delays).last(keys));
}

} // namespace plateau::bench
