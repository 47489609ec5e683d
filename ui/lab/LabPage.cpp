#include "ui/lab/LabPage.h"

#include "core/io/Samples.h"
#include "core/lab/GridFile.h"
#include "core/lab/GridRunner.h"
#include "ui/lab/GridForm.h"
#include "ui/lab/ResultsView.h"
#include "ui/session/RecentProjects.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/Notice.h"

#include <QDropEvent>
#include <QMenu>
#include <QMimeData>
#include <QScrollArea>
#include <QShortcut>

namespace plateau {

LabPage::LabPage()
    : m_session(new LabSession(this))
    , m_form(new GridForm)
    , m_notice(new Notice)
    , m_run(pushButton({}, "labRun"))
    , m_progress(new ProgressBar(tr("Runs done"), 6))
    , m_status(new QuietLine)
{
    m_notice->setObjectName("labNotice");
    withLayout(this,
               hbox({vbox({{makeCard(), 1}, makeFileButtons()}, 8),
                     {vbox({m_notice, {new ResultsView(*m_session), 1}}), 1}},
                    14),
               {16, 10, 16, 12});
    setFocusProxy(m_run);
    setAcceptDrops(true);

    connect(m_run, &QPushButton::clicked, this, &LabPage::runOrCancel);
    (new QShortcut(Qt::CTRL | Qt::Key_R, this, m_run, &QPushButton::click))->setAutoRepeat(false);
    connect(m_form, &GridForm::changed, this, &LabPage::refresh);
    connect(m_session, &LabSession::resultsChanged, this, &LabPage::refresh);
    connect(m_session, &LabSession::busyChanged, this, [this] {
        m_cancelling = false;
        m_stage.clear();
        if (m_session->busy())
            m_notice->say({});
        refresh();
    });
    connect(m_session, &LabSession::prepared, this, [this](const QString& stage, double fraction) {
        m_stage = stage;
        m_stageDone = fraction;
        refresh();
    });
    connect(m_session, &LabSession::failed, this, [this](const QString& message) { m_notice->say(message); });
    connect(m_session, &LabSession::noted, this, [this](const QString& message, bool warning) {
        m_notice->say(message, warning ? theme::Tone::Warning : theme::Tone::Accent);
    });
    connect(m_session, &LabSession::opened, this, [this] {
        const ExperimentGrid& grid = m_session->results().grid;
        m_form->setGrid(grid);
        if (grid.own)
            m_notice->say(tr("Another program does these runs. They appear here as they end."),
                          theme::Tone::Accent);
        else if (grid != withBaseline(grid))
            m_notice->say(tr("These results have no random baseline. Tick it and press Run to get one."),
                          theme::Tone::Accent);
    });

    ExperimentGrid first;
    first.rules = {"auto", "ms", "sp", "grad", "ou", "mc", "me"};
    first.repeats = 10;
    m_form->setGrid(withBaseline(first));
    attempt([this] { m_form->addData({unpackSample("tumours", sampleFolder())}); });
}

QWidget* LabPage::makeCard()
{
    auto* card = new QFrame;
    card->setFrameShape(QFrame::StyledPanel);
    card->setFixedWidth(std::max(344, fontMetrics().height() * 22));
    QScrollArea* scroll = scrolling(m_form);
    scroll->viewport()->setAutoFillBackground(false);
    m_form->setAutoFillBackground(false);

    m_run->setMinimumWidth(96);
    m_run->setToolTip(QKeySequence(Qt::CTRL | Qt::Key_R).toString(QKeySequence::NativeText));
    theme::makePrimary(m_run);
    m_status->setObjectName("labStatus");
    QLayout* foot = hbox({m_run, {vbox({m_status, m_progress}, 2), 1}}, 12);
    foot->setContentsMargins(14, 0, 14, 12);
    return withLayout(card, vbox({{scroll, 1}, foot}, 4));
}

QLayout* LabPage::makeFileButtons()
{
    using enum PathField::Purpose;
    const QStringList grids{tr("Grid files (*.json)")};
    m_open = pushButton(tr("&Open"), "labOpen");
    m_open->setMenu(new QMenu(m_open));
    m_open->menu()->addAction(tr("&Grid File…"), this, [this, grids] {
        ask(tr("Open Grid"), Open, grids, [this](const QString& path) { openGrid(path); });
    });
    m_open->menu()->addAction(tr("&Result Folder…"), this, [this] {
        ask(tr("Open Results"), Folder, {}, [this](const QString& path) { m_session->open(path); });
    });
    QPushButton* save = pushButton(tr("&Save"), "labSave");
    save->setMenu(new QMenu(save));
    save->menu()->addAction(tr("&Grid File…"), this, [this, grids] {
        ask(tr("Save Grid"), Save, grids, [this](const QString& path) { saveGrid(path); });
    });
    m_saveResults = save->menu()->addAction(tr("&Result Folder…"), this, [this] {
        ask(tr("Save Results as a New Folder"), Save, {},
            [this](const QString& path) { m_session->saveAs(path); });
    });
    m_export = pushButton(tr("E&xport Report"), "labExport");
    m_export->setMenu(new QMenu(m_export));
    for (const QString format : {"Markdown", "CSV", "LaTeX", "JSON"}) {
        const auto write = [this, format](const QString& path) {
            m_session->exportReport(path, format.toLower().toStdString());
        };
        m_export->menu()->addAction(tr("%1…").arg(format), this, [this, write] {
            ask(tr("Export the Report as a New Folder"), Save, {}, write);
        });
    }
    return hbox({m_open, save, m_export});
}

void LabPage::ask(const QString& title, PathField::Purpose purpose, const QStringList& filters,
                  std::function<void(const QString&)> use)
{
    QFileDialog* dialog = fileDialog(this, title, purpose, filters);
    connect(dialog, &QFileDialog::fileSelected, this, std::move(use));
    dialog->open();
}

void LabPage::attempt(const std::function<void()>& step)
{
    m_notice->say({});
    if (const QString failure = failureOf(step); !failure.isEmpty())
        m_notice->say(failure);
}

void LabPage::openGrid(const QString& path)
{
    attempt([&] { m_form->setGrid(withBaseline(readGrid(path))); });
}

void LabPage::saveGrid(const QString& path)
{
    attempt([&] {
        checkGrid(m_form->grid());
        writeGrid(path, m_form->grid());
        m_notice->say(tr("The grid is in %1.").arg(QDir::toNativeSeparators(path)), theme::Tone::Accent);
    });
}

void LabPage::runOrCancel()
{
    // Leaving the form makes it take a number that is still being typed.
    m_run->setFocus();
    if (m_session->busy()) {
        m_cancelling = true;
        m_session->cancel();
        refresh();
    } else {
        m_session->run(m_form->grid());
    }
}

void LabPage::refresh()
{
    const LabSession::Results& results = m_session->results();
    const bool busy = m_session->busy();
    const bool current = results.grid == m_form->grid();
    const std::size_t done = current ? results.done : 0;
    const std::size_t total = cellsOf(m_form->grid()).size() * m_form->grid().repeats;
    if (busy)
        m_run->setText(tr("Cancel"));
    else
        m_run->setText(done > 0 && done < total ? tr("Resume") : tr("Run"));

    if (m_cancelling)
        m_status->setText(tr("Cancelling…"));
    else if (!m_stage.isEmpty())
        m_status->setText(tr("%1…").arg(m_stage));
    else if (current || m_session->running())
        m_status->setText(tr("%1 of %2 runs done").arg(countText(done), countText(total)));
    else if (results.done > 0)
        m_status->setText(tr("Changed. Runs to do: %1").arg(countText(m_session->runsToDo(m_form->grid()))));
    else
        m_status->setText(tr("Runs to do: %1").arg(countText(total)));
    const double share =
        m_stage.isEmpty() ? double(done) / double(std::max<std::size_t>(1, total)) : m_stageDone;
    m_progress->setFraction(busy && share == 0 ? std::nullopt : std::optional(share));
    m_form->setEnabled(!busy);
    m_run->setEnabled(busy || !m_form->grid().own);
    m_open->setEnabled(!busy);
    m_export->setEnabled(!busy && results.done > 0);
    m_saveResults->setEnabled(m_export->isEnabled());
}

bool LabPage::event(QEvent* event)
{
    // Space, Delete and Undo must not reach the labels behind this page.
    if (event->type() == QEvent::ShortcutOverride) {
        const auto* key = static_cast<QKeyEvent*>(event);
        const bool plain =
            key->modifiers() == Qt::NoModifier && key->key() != Qt::Key_F1 && key->key() != Qt::Key_F11;
        if (plain || key->key() == Qt::Key_Z || key->key() == Qt::Key_Y) {
            event->setAccepted(!key->modifiers().testFlag(Qt::AltModifier));
            return true;
        }
    }
    return QWidget::event(event);
}

void LabPage::showEvent(QShowEvent* event)
{
    if (!event->spontaneous())
        m_run->setFocus();
}

void LabPage::dragEnterEvent(QDragEnterEvent* event)
{
    const QList<QUrl> urls = event->mimeData()->urls();
    if (!urls.isEmpty() && std::ranges::all_of(urls, &QUrl::isLocalFile)) {
        event->setDropAction(Qt::CopyAction);
        event->accept();
    }
}

void LabPage::dropEvent(QDropEvent* event)
{
    event->setDropAction(Qt::CopyAction);
    event->accept();
    QStringList paths;
    for (const QUrl& url : event->mimeData()->urls())
        paths << url.toLocalFile();
    if (m_session->busy())
        m_notice->say(tr("Cancel the run, or let it finish, before adding data."), theme::Tone::Warning);
    else if (paths.size() == 1 && isResultFolder(paths.front()))
        m_session->open(paths.front());
    else
        m_form->addData(paths);
}

} // namespace plateau
