#include "ui/stream/StreamPage.h"

#include "ui/item/ClassBar.h"
#include "ui/item/ItemCard.h"
#include "ui/session/StreamSession.h"
#include "ui/stream/PassingList.h"
#include "ui/stream/StreamCharts.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/KeyButton.h"
#include "ui/window/StreamMode.h"

#include <QAction>
#include <QBoxLayout>
#include <QFileInfo>
#include <QKeyEvent>
#include <QSplitter>

namespace plateau {

StreamPage::StreamPage(StreamSession& session, StreamMode& mode)
    : m_session(session)
    , m_problem(new Banner(theme::Tone::Danger))
    , m_badLines(new Banner(theme::Tone::Warning))
    , m_stop(new Banner(theme::Tone::Good))
    , m_card(new ItemCard)
    , m_classes(new ClassBar)
    , m_pause(buttonFor(mode.pause, tr("Pause")))
    , m_resume(buttonFor(mode.pause, tr("Resume")))
    , m_phase(new QuietLine)
    , m_passing(new PassingList)
    , m_charts(new StreamCharts)
    , m_dismissedBadLines(session.project().record().badLines)
{
    setUpBanners(mode);
    auto* splitter = new QSplitter;
    splitter->setChildrenCollapsible(false);
    splitter->setHandleWidth(12);
    splitter->addWidget(makeItemSide(mode));
    splitter->addWidget(m_charts);
    splitter->setSizes({4500, 5500});
    m_phase->setObjectName("streamPhase");
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(16, 12, 16, 8);
    layout->addWidget(splitter, 1);
    layout->addWidget(m_phase);
    setFocusProxy(m_card);

    // The charts follow a little later, so that the next item never waits for them.
    m_chartTimer.setSingleShot(true);
    m_chartTimer.setInterval(200);
    connect(&m_chartTimer, &QTimer::timeout, this,
            [this] { m_charts->setRecord(m_session.project().record()); });
    m_charts->setRecord(session.project().record());

    m_classes->setClasses(session.project().classes());
    connect(m_classes, &ClassBar::chosen, &session, &StreamSession::label);
    connect(m_classes, &ClassBar::searchEnded, m_card, &ItemCard::takeFocus);
    connect(&session, &StreamSession::changed, this, &StreamPage::refresh);
    refresh();
}

void StreamPage::setUpBanners(StreamMode& mode)
{
    const auto add = [this](Banner* banner, const QString& text, const std::function<void()>& run) {
        connect(banner->addButton(text), &QPushButton::clicked, this, [this, run] {
            m_card->takeFocus();
            run();
            showBanners();
        });
    };
    m_problem->setObjectName("streamProblem");
    add(m_problem, tr("Try again"), [this] { m_session.retry(); });
    add(m_problem, tr("Save as…"), [&mode] { mode.askToSaveAs(); });
    m_badLines->setObjectName("streamBadLines");
    add(m_badLines, tr("Dismiss"), [this] { m_dismissedBadLines = m_session.project().record().badLines; });
    m_stop->setObjectName("streamStop");
    add(m_stop, tr("Export…"), [&mode] { mode.askToExport(); });
    add(m_stop, tr("Dismiss"), [this] {
        m_declinedStop = m_session.project().record().tally.stableAt;
        m_endDismissed = m_session.project().phase() == StreamPhase::Ended;
    });
}

QWidget* StreamPage::makeItemSide(StreamMode& mode)
{
    auto* row = new QHBoxLayout;
    row->setSpacing(8);
    for (KeyButton* button :
         {m_pause, m_resume, buttonFor(mode.skip, tr("Skip")), buttonFor(mode.undo, tr("Undo"))})
        row->addWidget(button);
    row->addStretch();

    auto* side = new QWidget;
    auto* layout = new QVBoxLayout(side);
    layout->setContentsMargins({});
    layout->setSpacing(10);
    for (Banner* banner : {m_problem, m_badLines, m_stop})
        layout->addWidget(banner);
    layout->addWidget(m_card, 1);
    layout->addWidget(m_classes);
    layout->addLayout(row);
    layout->addWidget(m_passing);
    return side;
}

void StreamPage::setShowsIgnoredColumns(bool shown)
{
    m_card->setShowsIgnoredColumns(shown);
    m_shownQuestion = -1;
    showItem();
}

void StreamPage::refresh()
{
    showItem();
    showBanners();
    const StreamProject& project = m_session.project();
    m_passing->showLatest(project);
    if (m_pause->hasFocus() || m_resume->hasFocus())
        m_card->takeFocus();
    m_pause->setVisible(!m_session.paused());
    m_resume->setVisible(m_session.paused());

    const StreamTally& tally = project.record().tally;
    QStringList parts{
        phaseText(), QFileInfo(project.sourcePath()).fileName(), tr("%1 seen").arg(countText(tally.seen)),
        tr("%1 labeled").arg(countText(tally.labeled)), tr("%1 predicted").arg(countText(tally.predicted))};
    if (const std::size_t budget = project.setup().options.budget.value_or(0); budget > 0)
        parts << (tally.labeled >= budget
                      ? tr("the budget is spent, so every item passes")
                      : tr("%1 left in the budget").arg(countText(budget - tally.labeled)));
    if (project.record().badLines > 0)
        parts << tr("bad lines: %1").arg(countText(project.record().badLines));
    if (!project.record().notice.empty())
        parts << shortText(project.record().notice, 200);
    m_phase->setText(parts.join("  ·  "));
    if (!m_chartTimer.isActive())
        m_chartTimer.start();
}

QString StreamPage::phaseText() const
{
    const StreamPhase phase = m_session.project().phase();
    if (phase == StreamPhase::Ended)
        return tr("The stream has ended");
    if (m_session.paused() || !m_session.problem().isEmpty())
        return tr("Paused");
    if (phase == StreamPhase::Asking)
        return tr("Waiting for your answer");
    return phase == StreamPhase::Waiting ? tr("Waiting for more rows") : tr("Running");
}

void StreamPage::showItem()
{
    const StreamProject& project = m_session.project();
    const StreamItem* question = project.question();
    // Left to Qt, the focus of a disabled class button would wander to the charts.
    if (!question && m_classes->isAncestorOf(window()->focusWidget()))
        m_card->takeFocus();
    m_classes->setEnabled(question != nullptr);
    const int before = std::exchange(m_shownQuestion, question ? question->id : -1);
    if (question) {
        // A check reads like any question, and neither shows the prediction, which would sway the answer.
        if (before != question->id)
            m_card->showCells(project.columns(), question->cells, question->id, tr("Which class is this?"));
    } else if (project.phase() == StreamPhase::Ended) {
        m_card->showMessage(phaseText(), tr("Every row of the file has been read."));
    } else if (project.phase() == StreamPhase::Waiting) {
        m_card->showMessage(
            phaseText(),
            tr("Rows that are added to %1 appear here.").arg(QFileInfo(project.sourcePath()).fileName()));
    } else if (project.latest().empty() || project.latest().front().label >= 0 ||
               project.latest().front().prediction < 0) {
        m_card->showMessage(phaseText(), m_session.paused() ? tr("Press Space to go on.") : QString());
    } else {
        const StreamItem& item = project.latest().front();
        m_card->showCells(project.columns(), item.cells, item.id,
                          tr("Passing as %1").arg(shortText(project.classes()[item.prediction].name, 40)));
    }
}

void StreamPage::showBanners()
{
    const StreamRecord& record = m_session.project().record();
    if (m_session.problem().isEmpty())
        m_problem->hide();
    else
        m_problem->say(m_session.answerFailed() ? tr("That was not saved. Everything before it was.")
                                                : tr("The stream has stopped. Your labels are saved."),
                       m_session.problem());

    if (record.badLines > m_dismissedBadLines)
        m_badLines->say(record.badLines == 1
                            ? tr("A bad line was skipped")
                            : tr("%1 bad lines were skipped. The latest:").arg(countText(record.badLines)),
                        shortText(record.lastBadLine, 300));
    else
        m_badLines->hide();

    if (m_session.project().phase() == StreamPhase::Ended && !m_endDismissed)
        m_stop->say(tr("Nothing is left to label"), tr("Export your labels, and the predictions."));
    else if (record.tally.stableAt > 0 && record.tally.stableAt != m_declinedStop)
        m_stop->say(tr("Stable since item %1").arg(countText(record.tally.stableAt)),
                    tr("Recent labels have barely changed the model."));
    else
        m_stop->hide();
}

void StreamPage::keyPressEvent(QKeyEvent* event)
{
    const QString typed = event->text();
    const bool command = event->modifiers() & (Qt::ControlModifier | Qt::AltModifier | Qt::MetaModifier);
    if (m_classes->isEnabled() && typed == "/")
        m_classes->find();
    else if (m_classes->isEnabled() && m_classes->needsFinder() && !command && !typed.isEmpty() &&
             typed[0].isLetter())
        m_classes->find(typed);
    else
        QWidget::keyPressEvent(event);
}

void StreamPage::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange)
        m_chartTimer.start();
    QWidget::changeEvent(event);
}

} // namespace plateau
