#include "ui/window/Opener.h"

#include "core/encoders/Recommendation.h"
#include "core/io/Formats.h"
#include "core/io/Samples.h"
#include "core/project/file/Database.h"
#include "core/project/file/ProjectFile.h"
#include "core/project/intake/Encoding.h"
#include "core/project/rescue/Rescue.h"
#include "core/wording/EncoderText.h"
#include "core/wording/Phrases.h"
#include "ui/dialogs/Dialogs.h"
#include "ui/import/ImportDialog.h"
#include "ui/session/Autoplay.h"
#include "ui/session/EncoderWorker.h"
#include "ui/session/Job.h"
#include "ui/session/RecentProjects.h"
#include "ui/stream/StreamDialog.h"
#include "ui/widgets/PathField.h"
#include "ui/window/MainWindow.h"
#include "ui/window/WatchWindow.h"

#include <QSettings>

namespace plateau {

namespace {

bool looksLikeProject(const QString& path)
{
    if (path.endsWith(".plateau", Qt::CaseInsensitive))
        return true;
    QFile file(path);
    return QFileInfo(path).isFile() && file.open(QIODevice::ReadOnly) && file.read(15) == "SQLite format 3";
}

} // namespace

Opener::Opener(MainWindow& window)
    : QObject(&window)
    , m_window(window)
{
    connect(&window.autoplay(), &Autoplay::leaveRequested, this, &Opener::leaveReplay);
}

void Opener::open(const QString& path)
{
    if (looksLikeProject(path))
        openProject(path);
    else
        importData(path);
}

void Opener::openProject(const QString& path)
{
    const QString current = m_window.session().path();
    if (!current.isEmpty() && QFileInfo(current) == QFileInfo(path))
        return;
    try {
        m_window.sessions().open(path);
    } catch (const std::exception& error) {
        m_window.showError(tr("The project could not be opened"), QString::fromUtf8(error.what()));
        // One that is open elsewhere has nothing wrong with it.
        if (lockHolder(path))
            m_window.offer(tr("Watch it"), [this, path] { openWatchWindow({path}, &m_window); });
        else if (dynamic_cast<const DamageError*>(&error))
            m_window.offer(tr("Rescue what can be read"), [this, path] { rescue(path); });
        else if (!backupsOf(path).empty())
            m_window.offer(tr("Restore a backup…"), [this, path] { restore(path); });
        return;
    }
    rememberProject(path);
    emit recentProjectsChanged();
}

void Opener::askToWatchLive()
{
    ask(tr("Watch Which Project?"), projectFilters(),
        [this](const QString& path) { openWatchWindow({path}, &m_window); });
}

void Opener::askToRestore()
{
    if (m_window.session().path().isEmpty() || m_window.autoplay().active())
        ask(tr("Restore a Backup of Which Project?"), projectFilters(), &Opener::restore);
    else
        restore(m_window.session().path());
}

void Opener::askToRescue()
{
    ask(tr("Rescue Which Project?"), projectFilters(), &Opener::rescue);
}

void Opener::rescue(const QString& path)
{
    const QString out = ImportDialog::freeProjectPath(
        QFileInfo(path).dir().filePath(QFileInfo(path).completeBaseName() + "-rescued.plateau"));
    const auto done = [this, out](const RescueSummary& summary) {
        openProject(out);
        QString lost;
        for (const std::string& loss : summary.lost)
            lost += ' ' + QString::fromStdString(loss);
        if (QFileInfo(m_window.session().path()) == QFileInfo(out))
            m_window.showNote(tr("Rescued %1 labels").arg(countText(summary.labels)),
                              tr("You are now working in %1. %2")
                                  .arg(QFileInfo(out).fileName(),
                                       lost.isEmpty() ? tr("Nothing was lost.") : tr("Lost:") + lost));
    };
    follow(
        Job::start(
            this, [path, out](const Progress& progress) { return rescueProject(path, out, progress); }, done),
        tr("Rescuing the project"));
}

void Opener::restore(const QString& path)
{
    m_window.present(Dialogs::restore(&m_window, path, [this, path](const Backup& backup) {
        const auto work = [backup, path](const Progress&) { return restoreBackup(backup, path); };
        const auto done = [this](const QString& restored) {
            openProject(restored);
            if (QFileInfo(m_window.session().path()) == QFileInfo(restored))
                m_window.showNote(tr("Restored"),
                                  tr("You are now working in %1").arg(QDir::toNativeSeparators(restored)));
        };
        follow(Job::start(this, work, done), tr("Restoring the backup"));
    }));
}

void Opener::importData(const QString& path)
{
    auto* dialog = new ImportDialog(path, &m_window);
    connect(dialog, &QDialog::accepted, this, [this, dialog] { create(dialog->choice()); });
    m_window.present(dialog);
}

void Opener::create(const ImportChoice& choice)
{
    const auto work = [choice](const Progress& progress) {
        return createProject(choice.projectPath, *choice.source, choice.options, progress);
    };
    const auto done = [this, path = choice.projectPath](const std::vector<std::string>& warnings) {
        openProject(path);
        // The user has ticked the encoder, with its download in view.
        if (m_window.workspace().encoder().state() == EncoderWorker::State::Absent &&
            QFileInfo(m_window.session().path()) == QFileInfo(path))
            m_window.workspace().encoder().start();
        if (!warnings.empty())
            m_window.showNote(tr("The project was made"), {}, warnings);
    };
    follow(Job::start(this, work, done), tr("Making the project"));
}

void Opener::labelSample(const QString& name)
{
    const QString path = sampleFolder() + '/' + name + ".plateau";
    if (m_busy)
        return;
    const auto work = [name, path](const Progress& progress) {
        // Also when resuming: it puts back pictures that were cleaned away.
        const QString data = unpackSample(name, sampleFolder());
        if (QFileInfo::exists(path))
            return;
        const NewProject options{.settings = Settings(), .keepLabels = false};
        createProject(path, readSource(data, {}, progress), options, progress);
    };
    follow(Job::start(this, work,
                      [this, path] {
                          openProject(path);
                          recommendEncoder();
                      }),
           tr("Preparing the sample"));
}

void Opener::watchSample(const QString& name)
{
    watch([name] { return unpackSample(name, sampleFolder()); });
}

void Opener::watchFile(const QString& path)
{
    watch([path] { return path; });
}

void Opener::watch(std::function<QString()> locate)
{
    if (m_busy)
        return;
    const auto work = [locate = std::move(locate)](const Progress& progress) {
        return Autoplay::prepare(readSource(locate(), {}, progress), progress);
    };
    const auto done = [this](Autoplay::Script script) {
        if (!m_window.autoplay().active())
            m_beforeReplay = m_window.session().path();
        m_window.autoplay().start(std::move(script));
        recommendEncoder();
    };
    follow(Job::start(this, work, done), tr("Preparing the replay"));
}

void Opener::recommendEncoder()
{
    const Workspace& workspace = m_window.workspace();
    if (!workspace.isOpen() || workspace.project().settings().encoder != builtInEncoder ||
        columnsWith(workspace.project().columns(), Role::Text).empty())
        return;
    const Table rows = sampleRows(workspace.project().state());
    const KnownEncoder& encoder = *recommendedEncoder(rows);
    const std::string name(encoder.name);
    m_window.showNote(tr("Need far fewer labels"),
                      tr("%1 is a model that knows %2, and runs on this computer (%3).")
                          .arg(QString::fromStdString(name), QString::fromUtf8(encoder.reads),
                               encoderCost(encoder, rows, workspace.project().labels().items().count())));
    m_window.keepMessage();
    m_window.offer(tr("Use it"), [&workspace, name] { workspace.encoder().choose(name); });
}

void Opener::leaveReplay()
{
    m_window.workspace().close();
    if (!m_beforeReplay.isEmpty())
        openProject(m_beforeReplay);
}

void Opener::follow(Job* job, const QString& title)
{
    m_busy = true;
    connect(m_window.follow(job, title, tr("That could not be opened")), &Job::finished, this,
            [this] { m_busy = false; });
}

void Opener::askForData()
{
    ask(tr("Open Data"), fileFilters(Access::Read), &Opener::open);
}

void Opener::askForFolder()
{
    ask(tr("Open Folder"), {}, &Opener::importData);
}

void Opener::askForStream()
{
    auto* dialog = new StreamDialog(&m_window);
    connect(dialog, &QDialog::accepted, this, [this, dialog] { openProject(dialog->projectPath()); });
    m_window.present(dialog);
}

void Opener::askToRelink()
{
    const QString name = QFileInfo(m_window.workspace().project().imageFolder()).fileName();
    ask(tr("Where Is the Folder “%1” Now?").arg(name), {}, &Opener::relink);
}

void Opener::relink(const QString& folder)
{
    if (m_window.attempt(tr("The pictures were not relinked"),
                         [&] { m_window.workspace().relinkImages(folder); }))
        m_window.dismissMessages();
}

void Opener::askForProject()
{
    ask(tr("Open Project"), {tr("Plateau projects (*.plateau)"), tr("All files (*)")}, &Opener::openProject);
}

void Opener::askForReplay()
{
    ask(tr("Choose a Fully Labeled File"), fileFilters(Access::Read), &Opener::watchFile);
}

void Opener::ask(const QString& title, const QStringList& filters, void (Opener::*use)(const QString&))
{
    ask(title, filters, std::bind_front(use, this));
}

void Opener::ask(const QString& title, const QStringList& filters,
                 const std::function<void(const QString&)>& use)
{
    QFileDialog* dialog = fileDialog(
        &m_window, title, filters.isEmpty() ? PathField::Purpose::Folder : PathField::Purpose::Open, filters);
    // Queued, so that this dialog is gone before the next one opens.
    connect(
        dialog, &QFileDialog::fileSelected, this,
        [use](const QString& path) {
            QSettings().setValue("lastFolder", QFileInfo(path).absolutePath());
            use(path);
        },
        Qt::QueuedConnection);
    m_window.present(dialog);
}

} // namespace plateau
