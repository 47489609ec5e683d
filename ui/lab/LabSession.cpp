#include "ui/lab/LabSession.h"

#include "core/lab/GridFile.h"
#include "core/lab/GridReport.h"
#include "core/lab/GridRunner.h"
#include "ui/session/Job.h"
#include "ui/session/LatestJob.h"

#include <QCoreApplication>
#include <QCryptographicHash>
#include <QDateTime>
#include <QDirIterator>
#include <QElapsedTimer>
#include <QJsonDocument>
#include <QStandardPaths>
#include <QTemporaryDir>
#include <QTimer>

#include <mutex>

namespace plateau {

namespace {

LabSession::Results summarizedResults(const GridResults& results, const QString& folder)
{
    return {results.grid, folder, summarize(results.grid, results.runs), results.runs.size()};
}

/// A name that changes with the grid, its files and the program.
QString scratchName(const ExperimentGrid& grid, const Progress& progress)
{
    QByteArray key = QJsonDocument(gridJson(grid, QDir::rootPath())).toJson();
    key += QCoreApplication::applicationVersion().toUtf8();
    QStringList files;
    for (const GridData& set : grid.data) {
        for (const std::string& name : {set.path, set.embeddings}) {
            const QString path = QString::fromStdString(name);
            if (!path.isEmpty())
                files << path;
            if (!QFileInfo(path).isDir())
                continue;
            for (QDirIterator walk(path, QDir::Files, QDirIterator::Subdirectories); walk.hasNext();) {
                progress.check();
                files << walk.next();
            }
        }
    }
    files.sort();
    for (const QString& path : files) {
        const QFileInfo file(path);
        key += ' ' + path.toUtf8() + ' ' + QByteArray::number(file.size()) + ' ' +
               QByteArray::number(file.lastModified().toMSecsSinceEpoch());
    }
    return QString::fromLatin1(QCryptographicHash::hash(key, QCryptographicHash::Sha256).toHex().left(16));
}

/// The copy appears whole or not at all.
void copyResultFolder(const QString& from, const QString& to, const Progress& progress)
{
    const std::string name = QDir::toNativeSeparators(to).toStdString();
    if (QFileInfo::exists(to) && (!QFileInfo(to).isDir() || !QDir(to).isEmpty()))
        throw Error("{} is in use. Choose a new name, or an empty folder.", name);
    QStringList files;
    for (QDirIterator walk(from, QDir::Files, QDirIterator::Subdirectories); walk.hasNext();)
        files << QDir(from).relativeFilePath(walk.next());
    QTemporaryDir draft(to + ".XXXXXX");
    const QString copy = draft.filePath("results");
    bool copied = draft.isValid();
    for (const QString& file : files) {
        progress.check();
        const QFileInfo target(copy + '/' + file);
        copied = copied && QDir().mkpath(target.path()) && QFile::copy(from + '/' + file, target.filePath());
    }
    if (!copied || (QFileInfo::exists(to) && !QDir().rmdir(to)) || !QDir().rename(copy, to))
        throw Error("Cannot write {}. Choose a place that you may write to, with room to spare.", name);
}

} // namespace

/// Gathers runs on the workers' side, and leaves summaries for the GUI thread to pick up.
class LabSession::Tally
{
public:
    explicit Tally(const ExperimentGrid& grid)
        : m_results{grid, {}}
    {
    }

    /// Takes what the folder has, which includes the runs of other processes.
    void load(const QString& folder)
    {
        m_folder = folder;
        if (isResultFolder(m_folder)) {
            GridResults found = loadResults(m_folder);
            if (cellsOf(found.grid) == cellsOf(m_results.grid))
                m_results.runs = std::move(found.runs);
        }
        publish();
    }

    void add(const RunResult& result)
    {
        m_results.runs.push_back(result);
        // However large the grid, summaries take at most a tenth of the time.
        if (m_sincePublished.nsecsElapsed() > 10 * m_cost)
            publish();
    }

    void publish()
    {
        m_sincePublished.start();
        Results fresh = summarizedResults(m_results, m_folder);
        m_cost = m_sincePublished.nsecsElapsed();
        const std::scoped_lock lock(m_mutex);
        m_fresh = std::move(fresh);
    }

    [[nodiscard]] std::optional<Results> take()
    {
        const std::scoped_lock lock(m_mutex);
        return std::exchange(m_fresh, std::nullopt);
    }

private:
    GridResults m_results;
    QString m_folder;
    QElapsedTimer m_sincePublished;
    qint64 m_cost = 0;
    std::mutex m_mutex; ///< Guards m_fresh.
    std::optional<Results> m_fresh;
};

LabSession::LabSession(QObject* parent)
    : QObject(parent)
    , m_news(new LatestJob(this))
{
    connect(&m_poll, &QTimer::timeout, this, &LabSession::lookForNews);
    m_poll.setInterval(500);
}

void LabSession::lookForNews()
{
    if (busy() || m_news->busy())
        return;
    const auto work = [folder = m_results.folder,
                       done = m_results.done](const Progress&) -> std::optional<Results> {
        if (std::cmp_less_equal(QDir(folder + "/runs").entryList({"*.json"}).size(), done))
            return std::nullopt;
        return summarizedResults(loadResults(folder), folder);
    };
    m_news->run(work, [this](std::optional<Results> news) {
        if (news && news->done > m_results.done)
            adopt(std::move(*news));
    });
}

std::size_t LabSession::runsToDo(const ExperimentGrid& grid) const
{
    std::size_t count = 0;
    for (const GridCell& cell : cellsOf(grid)) {
        const auto twin = std::ranges::find_if(m_results.summary.cells, [&](const CellSummary& done) {
            return m_results.grid.data[done.cell.data] == grid.data[cell.data] &&
                   hasSameRuns(grid, cell, m_results.grid, done.cell);
        });
        count += grid.repeats;
        if (twin != m_results.summary.cells.end())
            count -= std::size_t(std::distance(twin->curves.begin(), twin->curves.lower_bound(grid.repeats)));
    }
    return count;
}

QString LabSession::scratchFolder()
{
    return QStandardPaths::writableLocation(QStandardPaths::CacheLocation) + "/lab";
}

void LabSession::run(const ExperimentGrid& grid)
{
    if (busy())
        return;
    try {
        checkGrid(grid);
    } catch (const Error& error) {
        emit failed(QString::fromUtf8(error.what()));
        return;
    }
    m_scratch = m_scratch || grid != m_results.grid;
    const auto tally = std::make_shared<Tally>(grid);
    const auto work = [grid, chosen = m_scratch ? QString() : m_results.folder, shown = m_results.folder,
                       tally](const Progress& progress) {
        QStringList earlier{shown};
        for (const QFileInfo& other :
             QDir(scratchFolder()).entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot, QDir::Time))
            earlier << other.filePath();
        const QString folder =
            chosen.isEmpty() ? scratchFolder() + '/' + scratchName(grid, progress) : chosen;
        tally->load(folder);
        try {
            GridOutcome outcome = runGrid(
                grid, folder, {}, [&](const RunResult& result) { tally->add(result); }, progress, earlier);
            tally->load(folder);
            return outcome;
        } catch (...) {
            tally->publish();
            throw;
        }
    };
    Job* job = Job::start(this, work, [this](const GridOutcome& outcome) {
        QStringList lines;
        for (const std::string& warning : outcome.warnings)
            lines << QString::fromStdString(warning);
        if (lines.size() > 3)
            lines = lines.first(3) << tr("More warnings not shown: %1.").arg(outcome.warnings.size() - 3);
        if (!lines.isEmpty())
            emit noted(lines.join('\n'), true);
    });
    const auto collect = [this, tally] {
        if (std::optional<Results> fresh = tally->take())
            adopt(std::move(*fresh));
    };
    connect(job, &Job::progressed, this, [this](const QString& stage, double fraction) {
        emit prepared(stage == simulatingStage ? QString() : stage, fraction);
    });
    auto* timer = new QTimer(job);
    connect(timer, &QTimer::timeout, this, collect);
    connect(job, &Job::finished, this, collect);
    timer->start(150);
    follow(job, true);
}

void LabSession::cancel()
{
    if (m_job)
        m_job->cancel();
}

void LabSession::open(const QString& folder)
{
    if (busy())
        return;
    const auto work = [folder](const Progress&) { return summarizedResults(loadResults(folder), folder); };
    const auto done = [this](Results results) {
        m_scratch = false;
        adopt(std::move(results));
        emit opened();
    };
    follow(Job::start(this, work, done), false);
}

void LabSession::saveAs(const QString& folder)
{
    if (busy() || m_results.done == 0)
        return;
    const auto work = [from = m_results.folder, to = QDir::cleanPath(folder)](const Progress& progress) {
        copyResultFolder(from, to, progress);
    };
    const auto done = [this, folder] {
        m_scratch = false;
        m_results.folder = folder;
        emit noted(tr("The results are in %1.").arg(QDir::toNativeSeparators(folder)), false);
    };
    follow(Job::start(this, work, done), false);
}

void LabSession::exportReport(const QString& path, const std::string& format)
{
    if (busy() || m_results.done == 0)
        return;
    const auto work = [folder = m_results.folder, path, format](const Progress&) {
        saveGridReport(path, loadResults(folder), reportFormatNamed(format), true);
    };
    const auto done = [this, path] {
        emit noted(tr("The report is in %1.").arg(QDir::toNativeSeparators(path)), false);
    };
    follow(Job::start(this, work, done), false);
}

void LabSession::follow(Job* job, bool running)
{
    m_news->cancel();
    m_job = job;
    m_running = running;
    connect(job, &Job::failed, this, &LabSession::failed);
    connect(job, &Job::finished, this, [this] {
        m_job = nullptr;
        emit busyChanged();
    });
    emit busyChanged();
}

void LabSession::adopt(Results results)
{
    m_results = std::move(results);
    if (m_scratch || m_results.summary.missing.empty())
        m_poll.stop();
    else
        m_poll.start();
    emit resultsChanged();
}

} // namespace plateau
