#include "ui/session/Job.h"

#include <QBoxLayout>
#include <QDialog>
#include <QDialogButtonBox>
#include <QLabel>
#include <QProgressBar>
#include <QThread>
#include <QTimer>

#include <mutex>

namespace plateau {

namespace {

/// QProgressDialog would do, but it runs the event loop inside setValue().
class JobDialog : public QDialog
{
public:
    JobDialog(Job* job, QWidget* window, const QString& title)
        : QDialog(window)
        , m_job(job)
        , m_stage(new QLabel(title))
        , m_buttons(new QDialogButtonBox(QDialogButtonBox::Cancel))
    {
        setObjectName("progressDialog");
        setWindowTitle(title);
        setWindowModality(Qt::WindowModal);
        setMinimumWidth(380);
        m_stage->setTextFormat(Qt::PlainText);
        auto* bar = new QProgressBar;
        bar->setRange(0, 0);
        bar->setTextVisible(false);
        bar->setFixedHeight(8);
        bar->setAccessibleName(title);
        auto* layout = new QVBoxLayout(this);
        layout->setContentsMargins(20, 20, 20, 16);
        layout->setSpacing(14);
        layout->addWidget(m_stage);
        layout->addWidget(bar);
        layout->addWidget(m_buttons);
        connect(m_buttons, &QDialogButtonBox::rejected, this, &JobDialog::reject);
        connect(job, &Job::progressed, this, [this, bar](const QString& stage, double fraction) {
            if (m_buttons->isEnabled())
                m_stage->setText(stage + QChar(0x2026));
            bar->setRange(0, 1000);
            bar->setValue(int(fraction * 1000));
        });
    }

    /// Stays up until the work has really stopped.
    void reject() override
    {
        m_stage->setText(Job::tr("Cancelling…"));
        m_buttons->setEnabled(false);
        if (m_job)
            m_job->cancel();
    }

private:
    QPointer<Job> m_job;
    QLabel* m_stage;
    QDialogButtonBox* m_buttons;
};

} // namespace

struct Job::Shared
{
    std::stop_source stop;
    std::exception_ptr failure; ///< Read once the thread has ended.

    std::mutex mutex; ///< Guards the rest.
    std::string stage;
    double fraction = 0;
    bool fresh = false;
};

Job::Job(QObject* owner, std::function<void(const Progress&)> work, std::function<void()> done)
    : QObject(owner)
    , m_shared(std::make_unique<Shared>())
    , m_done(std::move(done))
{
    m_thread = QThread::create([shared = m_shared.get(), work = std::move(work)] {
        const auto report = [shared](std::string_view stage, double fraction) {
            const std::scoped_lock lock(shared->mutex);
            shared->stage = stage;
            shared->fraction = fraction;
            shared->fresh = true;
        };
        try {
            work(Progress{shared->stop.get_token(), report});
        } catch (...) {
            shared->failure = std::current_exception();
        }
    });
    m_thread->setParent(this);
    connect(m_thread, &QThread::finished, this, &Job::deliver, Qt::QueuedConnection);

    // Polling keeps work that reports a million steps from flooding the event queue.
    auto* timer = new QTimer(this);
    connect(timer, &QTimer::timeout, this, &Job::poll);
    timer->start(40);
    m_thread->start();
}

Job::~Job()
{
    cancel();
    m_thread->wait();
    delete m_dialog;
}

void Job::showProgress(QWidget* window, const QString& title)
{
    delete m_dialog;
    m_dialog = new JobDialog(this, window, title);
    QTimer::singleShot(300, this, [this] {
        if (m_dialog)
            m_dialog->show();
    });
}

void Job::cancel()
{
    m_shared->stop.request_stop();
}

void Job::poll()
{
    std::unique_lock lock(m_shared->mutex);
    if (!std::exchange(m_shared->fresh, false))
        return;
    const QString stage = QString::fromStdString(m_shared->stage);
    const double fraction = m_shared->fraction;
    lock.unlock();
    emit progressed(stage, fraction);
}

void Job::deliver()
{
    m_shared->fresh = false;
    delete m_dialog;

    // A receiver may delete the owner, and this job with it.
    const QPointer<Job> self(this);
    const std::function<void()> done = std::move(m_done);
    try {
        if (m_shared->failure)
            std::rethrow_exception(m_shared->failure);
        done();
    } catch (const Cancelled&) {
        if (self)
            emit cancelled();
    } catch (const std::bad_alloc&) {
        if (self)
            emit failed(tr("There is not enough memory. Close other programs, or use a smaller file."));
    } catch (const std::exception& error) {
        if (self)
            emit failed(QString::fromUtf8(error.what()));
    }
    if (self) {
        deleteLater();
        emit finished();
    }
}

} // namespace plateau
