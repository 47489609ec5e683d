#include "ui/session/Job.h"

#include "ui/widgets/Dialog.h"

#include <QThread>

namespace plateau {

namespace {

/// QProgressDialog would do, but it runs the event loop inside setValue().
class JobDialog : public Dialog
{
public:
    JobDialog(Job* job, QWidget* window, const QString& title)
        : Dialog(title, 380, window)
        , m_job(job)
        , m_stage(plainLabel(title))
    {
        setWindowModality(Qt::WindowModal);
        auto* bar = new ProgressBar(title);
        body->addWidget(m_stage);
        body->addWidget(bar);
        m_buttons = addButtonBox(QDialogButtonBox::Cancel);
        connect(job, &Job::progressed, this, [this, bar](const QString& stage, double fraction) {
            if (m_buttons->isEnabled())
                m_stage->setText(stage + QChar(0x2026));
            bar->setFraction(fraction);
        });
    }

    /// Stays up until the work has really stopped.
    void reject() override
    {
        m_stage->setText(Job::tr("Cancelling…"));
        m_buttons->setEnabled(false);
        m_job->cancel();
    }

private:
    Job* m_job;
    QLabel* m_stage;
    QDialogButtonBox* m_buttons = nullptr;
};

} // namespace

QString failureOf(const std::function<void()>& step)
{
    try {
        step();
        return {};
    } catch (const std::bad_alloc&) {
        return Job::tr(
            "There is not enough memory. Close other programs and try again, or use a smaller file.");
    } catch (const std::exception& error) {
        return QString::fromUtf8(error.what());
    }
}

struct Job::Piece
{
    std::function<void()> done;
    std::stop_source stop;
    std::exception_ptr failure; ///< Guarded by m_mutex.
    std::unique_ptr<QThread> thread;
};

Job::Job(QObject* owner)
    : QObject(owner)
{
    connect(this, &Job::posted, this, &Job::runPosted, Qt::QueuedConnection);
    connect(&m_poll, &QTimer::timeout, this, &Job::poll);
}

Job::~Job()
{
    abandonAndWait();
    delete m_dialog;
}

void Job::queue(std::function<void(const Progress&)> work, std::function<void()> done, bool interrupt)
{
    if (interrupt)
        abandon();
    m_wanted = false;
    m_next = std::make_unique<Piece>();
    m_next->done = std::move(done);
    const auto report = [this](std::string_view stage, double fraction) {
        const std::scoped_lock lock(m_mutex);
        m_stage = stage;
        m_fraction = fraction;
    };
    m_next->thread.reset(QThread::create([this, piece = m_next.get(), work = std::move(work), report] {
        std::exception_ptr failure;
        try {
            work(Progress{piece->stop.get_token(), report});
        } catch (...) {
            failure = std::current_exception();
        }
        const std::scoped_lock lock(m_mutex);
        piece->failure = std::move(failure);
    }));
    if (!m_running)
        startNext();
}

void Job::startNext()
{
    m_running = std::move(m_next);
    m_wanted = true;
    m_fraction.reset();
    connect(m_running->thread.get(), &QThread::finished, this, &Job::deliver, Qt::QueuedConnection);
    m_running->thread->start();
    m_poll.start(40);
}

void Job::cancel()
{
    for (Piece* piece : {m_running.get(), m_next.get()}) {
        if (piece)
            piece->stop.request_stop();
    }
}

void Job::abandon()
{
    cancel();
    m_next.reset();
    m_wanted = false;
}

void Job::abandonAndWait()
{
    abandon();
    if (m_running)
        m_running->thread->wait();
}

void Job::showProgress(QWidget* window, const QString& title)
{
    m_dialog = new JobDialog(this, window, title);
    QTimer::singleShot(300, m_dialog.data(), &QWidget::show);
}

void Job::post(std::function<void()> action)
{
    const std::scoped_lock lock(m_mutex);
    m_posted.push_back(std::move(action));
    emit posted({});
}

void Job::runPosted()
{
    std::unique_lock lock(m_mutex);
    const std::function<void()> action = std::move(m_posted.front());
    m_posted.pop_front();
    lock.unlock();
    if (m_wanted)
        action();
}

void Job::poll()
{
    std::unique_lock lock(m_mutex);
    const std::optional<double> fraction = std::exchange(m_fraction, std::nullopt);
    const QString stage = QString::fromStdString(m_stage);
    lock.unlock();
    if (fraction && m_wanted)
        emit progressed(stage, *fraction);
}

void Job::deliver()
{
    const std::unique_ptr<Piece> piece = std::move(m_running);
    m_ended = std::move(piece->thread);
    m_poll.stop();
    delete m_dialog;
    if (m_next)
        return startNext();
    if (!std::exchange(m_wanted, false))
        return;

    // A receiver may delete the owner, and this job with it.
    const QPointer<Job> self(this);
    const QString failure = failureOf([&] {
        try {
            if (const std::scoped_lock lock(m_mutex); piece->failure)
                std::rethrow_exception(piece->failure);
            piece->done();
        } catch (const Cancelled&) {
            if (self)
                emit cancelled();
        }
    });
    if (self && !failure.isEmpty())
        emit failed(failure);
    if (self)
        emit finished();
}

} // namespace plateau
