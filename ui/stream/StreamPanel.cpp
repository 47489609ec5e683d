#include "ui/stream/StreamPanel.h"

#include "ui/item/ItemCard.h"
#include "ui/stream/PassingList.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/KeyButton.h"

#include <QAction>
#include <QBoxLayout>
#include <QFileInfo>

namespace plateau {

StreamPanel::StreamPanel(StreamSession& session, ItemCard& card, QAction* undo)
    : pause(new QAction(tr("&Pause or Resume"), this))
    , skip(new QAction(tr("&Skip Item"), this))
    , m_session(session)
    , m_card(card)
    , m_badLines(new Banner(theme::Tone::Warning))
    , m_phase(new QuietLine)
    , m_passing(new PassingList)
{
    pause->setShortcut(Qt::Key_Space);
    skip->setShortcut(Qt::Key_Delete);
    skip->setToolTip(tr("Let this item pass with its prediction. The learner learns nothing from it."));
    for (QAction* action : {pause, skip})
        action->setAutoRepeat(false);
    connect(pause, &QAction::triggered, this, [this] { m_session.setPaused(!m_session.paused()); });
    connect(skip, &QAction::triggered, &session, &StreamSession::skip);

    connect(m_passing, &PassingList::opened, this, &StreamPanel::itemOpened);
    m_badLines->setObjectName("streamBadLines");
    const auto dismiss = [this] {
        m_dismissedBadLines = m_session.isOpen() ? m_session.project().record().badLines : 0;
        m_card.takeFocus();
        refresh();
    };
    connect(m_badLines->addButton(tr("Dismiss")), &QPushButton::clicked, this, dismiss);
    connect(&session, &Session::projectChanged, this, dismiss);

    m_phase->setObjectName("streamPhase");
    m_phase->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    auto* row = new QHBoxLayout;
    row->setSpacing(8);
    row->addWidget(m_pause = buttonFor(pause, tr("Pause")));
    row->addWidget(m_resume = buttonFor(pause, tr("Resume")));
    row->addWidget(buttonFor(skip, tr("Skip")));
    row->addWidget(buttonFor(undo, tr("Undo")));
    row->addWidget(m_phase, 1);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addLayout(row);
    layout->addWidget(m_passing);
    layout->addWidget(m_badLines);
}

void StreamPanel::refresh()
{
    setVisible(m_session.isOpen());
    for (QAction* action : {pause, skip})
        action->setVisible(m_session.isOpen());
    if (!m_session.isOpen())
        return;
    const StreamProject& project = m_session.project();
    pause->setEnabled(project.phase() != StreamPhase::Ended);
    skip->setEnabled(project.question() != nullptr);
    if (m_pause->hasFocus() || m_resume->hasFocus())
        m_card.takeFocus();
    m_pause->setVisible(!m_session.paused());
    m_resume->setVisible(m_session.paused());
    m_phase->setText(phaseText());
    m_passing->showLatest(project);
    showCard();

    const StreamRecord& record = project.record();
    if (record.badLines > m_dismissedBadLines)
        m_badLines->say(record.badLines == 1
                            ? tr("A bad line was skipped")
                            : tr("%1 bad lines were skipped. The latest:").arg(countText(record.badLines)),
                        shortText(record.lastBadLine, 300));
    else
        m_badLines->hide();
}

QString StreamPanel::phaseText() const
{
    const StreamPhase phase = m_session.project().phase();
    if (phase == StreamPhase::Ended)
        return tr("The stream has ended");
    if (m_session.paused() || m_session.problem().kind != Session::Problem::Kind::None)
        return tr("Paused");
    if (phase == StreamPhase::Asking)
        return tr("Waiting for your answer");
    return phase == StreamPhase::Waiting ? tr("Waiting for more rows") : tr("Running");
}

void StreamPanel::showCard()
{
    const StreamProject& project = m_session.project();
    if (const StreamItem* question = project.question()) {
        // A check reads like any question, and neither shows the prediction, which would sway the answer.
        m_card.showCells(project.columns(), question->cells, question->id, {});
    } else if (project.phase() == StreamPhase::Ended) {
        m_card.showMessage(phaseText(), tr("Every row of the file has been read."));
    } else if (project.phase() == StreamPhase::Waiting) {
        m_card.showMessage(
            phaseText(),
            tr("Rows that are added to %1 appear here.").arg(QFileInfo(project.sourcePath()).fileName()));
    } else if (project.latest().empty() || project.latest().front().label >= 0 ||
               project.latest().front().prediction < 0) {
        m_card.showMessage(phaseText(), m_session.paused() ? tr("Press Space to go on.") : QString());
    } else {
        const StreamItem& item = project.latest().front();
        m_card.showCells(project.columns(), item.cells, item.id,
                         tr("Passing as %1").arg(shortText(project.classes()[item.prediction].name, 40)));
    }
}

} // namespace plateau
