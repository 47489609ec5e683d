#include "ui/window/StreamMode.h"

#include "core/project/stream/StreamExport.h"
#include "ui/dialogs/ExportDialog.h"
#include "ui/session/Job.h"
#include "ui/session/RecentProjects.h"
#include "ui/session/StreamSession.h"
#include "ui/stream/StreamDialog.h"
#include "ui/stream/StreamPage.h"
#include "ui/widgets/Controls.h"
#include "ui/window/MainWindow.h"
#include "ui/window/Opener.h"

#include <QAction>
#include <QFileDialog>

namespace plateau {

StreamMode::StreamMode(MainWindow& window)
    : QObject(&window)
    , pause(make(tr("&Pause or Resume"), {Qt::Key_Space}))
    , skip(make(tr("&Skip Item"), {Qt::Key_Delete}))
    , undo(make(tr("&Undo"), {Qt::CTRL | Qt::Key_Z, Qt::Key_Backspace}))
    , redo(make(tr("&Redo"), {Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y}))
    , m_window(window)
{
    skip->setToolTip(tr("Let this item pass with its prediction. The learner learns nothing from it."));
    undo->setToolTip(tr("Go back to the last question, with the learner exactly as it was then."));
    connect(pause, &QAction::triggered, this, [this] { m_session->setPaused(!m_session->paused()); });
    connect(skip, &QAction::triggered, this, [this] { m_session->skip(); });
    connect(undo, &QAction::triggered, this, [this] { m_session->undo(); });
    connect(redo, &QAction::triggered, this, [this] { m_session->redo(); });
    connect(&window.workspace(), &Workspace::projectChanged, this, &StreamMode::close);
    refresh();
}

StreamMode::~StreamMode()
{
    delete m_page;
}

QAction* StreamMode::make(const QString& text, const QList<QKeySequence>& keys)
{
    auto* action = new QAction(text, this);
    action->setShortcuts(keys);
    action->setAutoRepeat(false);
    return action;
}

QString StreamMode::path() const
{
    return m_session ? m_session->project().path() : QString();
}

void StreamMode::open(const QString& path)
{
    auto project = std::make_unique<StreamProject>(path);
    m_window.workspace().close();
    m_session = std::make_unique<StreamSession>(std::move(project));
    connect(m_session.get(), &StreamSession::changed, this, &StreamMode::refresh);
    refresh();
    m_page = new StreamPage(*m_session, *this);
    m_page->setShowsIgnoredColumns(m_showsIgnored);
    m_window.showPage(m_page);
    m_page->setFocus();
    emit openChanged();
}

void StreamMode::close()
{
    if (!m_session)
        return;
    delete m_page;
    m_session.reset();
    refresh();
    emit openChanged();
}

void StreamMode::refresh()
{
    for (QAction* action : {pause, skip, undo, redo})
        action->setVisible(m_session != nullptr);
    const StreamProject* project = m_session ? &m_session->project() : nullptr;
    pause->setEnabled(project && project->phase() != StreamPhase::Ended);
    skip->setEnabled(project && project->question());
    undo->setEnabled(project && project->canUndo());
    redo->setEnabled(project && project->canRedo());
}

void StreamMode::setShowsIgnoredColumns(bool shown)
{
    m_showsIgnored = shown;
    if (m_page)
        m_page->setShowsIgnoredColumns(shown);
}

void StreamMode::askForStream()
{
    auto* dialog = new StreamDialog(&m_window);
    connect(dialog, &QDialog::accepted, this,
            [this, dialog] { m_window.opener().openProject(dialog->projectPath()); });
    m_window.present(dialog);
}

void StreamMode::askToExport()
{
    // Pausing saves the items that have passed, and holds the counts still.
    const StreamPhase phase = m_session->project().phase();
    if (phase == StreamPhase::Passing || phase == StreamPhase::Waiting)
        m_session->setPaused(true);
    const StreamTally& tally = m_session->project().record().tally;
    Status counts;
    counts.counts.labeled = tally.labeled;
    counts.counts.left = tally.predicted;
    counts.advice.kind = tally.predicted > 0 ? Advice::Kind::Finished : Advice::Kind::Starting;
    auto* dialog = new ExportDialog(path(), counts, &m_window);
    connect(dialog, &QDialog::accepted, this, [this, dialog] {
        const QString target = dialog->path();
        const auto work = [project = path(), target, options = dialog->options()](const Progress& progress) {
            return exportStream(project, target, options, progress);
        };
        const auto done = [this, target](const ExportSummary& summary) {
            m_window.showNote(tr("Exported"),
                              tr("%1 labeled and %2 predicted items are in %3")
                                  .arg(countText(summary.labeled), countText(summary.predicted),
                                       QDir::toNativeSeparators(target)),
                              summary.warnings);
        };
        Job* job = Job::start(this, work, done);
        job->showProgress(&m_window, tr("Exporting"));
        connect(job, &Job::failed, this,
                [this](const QString& message) { m_window.showError(tr("Nothing was exported"), message); });
    });
    m_window.present(dialog);
}

void StreamMode::askToSaveAs()
{
    auto* dialog = new QFileDialog(&m_window, tr("Save Project As"), QFileInfo(path()).path(),
                                   tr("Plateau projects (*.plateau)"));
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setOption(QFileDialog::DontConfirmOverwrite);
    dialog->setDefaultSuffix("plateau");
    connect(dialog, &QFileDialog::fileSelected, this, [this](const QString& target) {
        try {
            m_session->saveAs(target);
        } catch (const std::exception& error) {
            m_window.showError(tr("The project was not saved there"), QString::fromUtf8(error.what()));
            return;
        }
        rememberProject(target);
        emit m_window.opener().recentProjectsChanged();
        emit openChanged();
        m_window.showNote(tr("Saved"), tr("You are now working in %1").arg(QDir::toNativeSeparators(target)));
    });
    m_window.present(dialog);
}

} // namespace plateau
