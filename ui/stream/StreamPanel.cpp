#include "ui/stream/StreamPanel.h"

#include "ui/item/ItemCard.h"
#include "ui/item/ItemWords.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/KeyButton.h"
#include "ui/widgets/Layouts.h"

#include <QAction>
#include <QFileInfo>
#include <QTreeWidget>

namespace plateau {

StreamPanel::StreamPanel(StreamSession& session, ItemCard& card, QAction* undo)
    : pause(new QAction(tr("&Pause or Resume"), this))
    , skip(new QAction(tr("&Skip Item"), this))
    , m_session(session)
    , m_card(card)
    , m_badLines(new Banner(theme::Tone::Warning))
    , m_phase(new QuietLine)
    , m_passing(new QTreeWidget)
{
    pause->setShortcut(Qt::Key_Space);
    skip->setShortcut(Qt::Key_Delete);
    skip->setToolTip(tr("Let this item pass with its prediction. The learner learns nothing from it."));
    for (QAction* action : {pause, skip})
        action->setAutoRepeat(false);
    connect(pause, &QAction::triggered, this, [this] { m_session.setPaused(!m_session.paused()); });
    connect(skip, &QAction::triggered, &session, &StreamSession::skip);

    setUpLatest();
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
    m_pause = buttonFor(pause, tr("Pause"));
    m_resume = buttonFor(pause, tr("Resume"));
    QLayout* buttons =
        hbox({m_pause, m_resume, buttonFor(skip, tr("Skip")), buttonFor(undo, tr("Undo")), {m_phase, 1}});
    withLayout(this, vbox({buttons, m_passing, m_badLines}, 8));
}

void StreamPanel::setUpLatest()
{
    m_passing->setAccessibleName(tr("Latest items"));
    m_passing->setToolTip(tr("Click an item to read or correct it."));
    m_passing->setHeaderLabels({tr("Item"), tr("Class"), tr("Source"), tr("Content")});
    m_passing->setRootIsDecorated(false);
    m_passing->setFocusPolicy(Qt::NoFocus);
    m_passing->setSelectionMode(QAbstractItemView::NoSelection);
    const int rowHeight = fontMetrics().height() + 6;
    for (std::size_t row = 0; row < StreamProject::latestCount; ++row)
        (new QTreeWidgetItem(m_passing))->setSizeHint(0, {0, rowHeight});
    m_passing->setFixedHeight(int(StreamProject::latestCount + 1) * rowHeight + 10);
    connect(m_passing, &QTreeWidget::pressed, this, [this](const QModelIndex& index) {
        emit itemOpened(m_session.project().latest().at(std::size_t(index.row())).id);
    });
}

void StreamPanel::showLatest()
{
    const StreamProject& project = m_session.project();
    for (std::size_t at = 0; at < StreamProject::latestCount; ++at) {
        QTreeWidgetItem* row = m_passing->topLevelItem(int(at));
        row->setHidden(at >= project.latest().size());
        if (row->isHidden())
            continue;
        const StreamItem& item = project.latest()[at];
        const ClassId id = item.label >= 0 ? item.label : item.prediction;
        row->setText(0, countText(std::size_t(item.id) + 1));
        row->setIcon(1, id < 0 ? QIcon() : theme::swatch(theme::classColour(id)));
        row->setText(1, id < 0 ? QString() : shortText(project.classes()[id].name, 40));
        row->setText(2, item.label >= 0 ? tr("your label") : id < 0 ? tr("no prediction") : tr("predicted"));
        row->setText(3, rowGist(project.columns(), item.cells));
    }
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
    showLatest();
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
