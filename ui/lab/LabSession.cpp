#include "ui/lab/LabSession.h"

#include "core/lab/GridFile.h"
#include "core/lab/GridReport.h"
#include "core/lab/GridRunner.h"
#include "ui/widgets/Controls.h"

#include <QCoreApplication>
#include <QCryptographicHash>
#include <QDateTime>
#include <QDirIterator>
#include <QElapsedTimer>
#include <QJsonDocument>
#include <QStandardPaths>
#include <QTemporaryDir>

namespace plateau {

namespace {

LabSession::Results summarizedResults(const GridResults& results, const QString& folder)
{
    return {results.grid, folder, summarize(results.grid, results.runs), results.runs.size()};
}

/// As runGrid(), and calls `show` with the results so far: first, from time to time, and last.
GridOutcome runAndShow(const ExperimentGrid& grid, const QString& folder, const QStringList& earlier,
                       const std::function<void(const LabSession::Results&)>& show, const Progress& progress)
{
    GridResults results{grid, {}};
    QElapsedTimer sinceShown;
    qint64 cost = 0;
    const auto publish = [&] {
        sinceShown.start();
        show(summarizedResults(results, folder));
        cost = sinceShown.nsecsElapsed();
    };
    // The folder also has the runs of other processes.
    const auto load = [&] {
        if (isResultFolder(folder)) {
            GridResults found = loadResults(folder);
            if (cellsOf(found.grid) == cellsOf(grid))
                results.runs = std::move(found.runs);
        }
        publish();
    };
    const auto add = [&](const RunResult& result) {
        results.runs.push_back(result);
        // However large the grid, summaries take at most a tenth of the time.
        if (sinceShown.nsecsElapsed() > 10 * cost)
            publish();
    };
    load();
    try {
        GridOutcome outcome = runGrid(grid, folder, {}, add, progress, earlier);
        load();
        return outcome;
    } catch (...) {
        publish();
        throw;
    }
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

LabSession::LabSession(QObject* parent)
    : QObject(parent)
{
    connect(&m_poll, &QTimer::timeout, this, &LabSession::lookForNews);
    m_poll.setInterval(500);
    connect(&m_announcement, &QTimer::timeout, this, &LabSession::resultsChanged);
    m_announcement.setSingleShot(true);
    connect(&m_job, &Job::failed, this, &LabSession::failed);
    connect(&m_job, &Job::finished, this, &LabSession::busyChanged);
    connect(&m_job, &Job::progressed, this, [this](const QString& stage, double fraction) {
        emit prepared(stage == simulatingStage ? QString() : stage, fraction);
    });
}

template <typename Work, typename Done>
void LabSession::begin(Work work, Done done, bool running)
{
    m_news.abandon();
    m_running = running;
    m_job.run(std::move(work), std::move(done));
    emit busyChanged();
}

void LabSession::lookForNews()
{
    if (busy() || m_news.busy())
        return;
    const auto work = [folder = m_results.folder,
                       done = m_results.done](const Progress&) -> std::optional<Results> {
        if (std::cmp_less_equal(QDir(folder + "/runs").entryList({"*.json"}).size(), done))
            return std::nullopt;
        return summarizedResults(loadResults(folder), folder);
    };
    m_news.run(work, [this](std::optional<Results> news) {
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
    if (const QString failure = failureOf([&] { checkGrid(grid); }); !failure.isEmpty())
        return emit failed(failure);
    m_scratch = m_scratch || grid != m_results.grid;
    const auto show = [this](const Results& results) { m_job.post([this, results] { adopt(results); }); };
    const auto work = [grid, chosen = m_scratch ? QString() : m_results.folder, shown = m_results.folder,
                       show](const Progress& progress) {
        QStringList earlier{shown};
        for (const QFileInfo& other :
             QDir(scratchFolder()).entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot, QDir::Time))
            earlier << other.filePath();
        const QString folder =
            chosen.isEmpty() ? scratchFolder() + '/' + scratchName(grid, progress) : chosen;
        return runAndShow(grid, folder, earlier, show, progress);
    };
    const auto done = [this](const GridOutcome& outcome) {
        if (!outcome.warnings.empty())
            emit noted(warningLines(outcome.warnings, 3), true);
    };
    begin(work, done, true);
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
    begin(work, done);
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
    begin(work, done);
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
    begin(work, done);
}

void LabSession::adopt(Results results)
{
    m_results = std::move(results);
    if (m_scratch || m_results.summary.missing.empty())
        m_poll.stop();
    else
        m_poll.start();
    if (!m_announcement.isActive())
        m_announcement.start(150);
}

} // namespace plateau
