#include "ui/window/StatusLine.h"

#include "ui/item/ItemWords.h"
#include "ui/session/Sessions.h"
#include "ui/widgets/Controls.h"

#include <QFileInfo>

namespace plateau {

StatusLine::StatusLine(Sessions& sessions, QWidget* parent)
    : QStatusBar(parent)
    , m_sessions(sessions)
    , m_workspace(sessions.pool)
    , m_counts(new QuietLine)
    , m_state(new QuietLine)
    , m_cancel(new QuietLink(tr("Cancel training")))
{
    m_counts->setObjectName("counts");
    m_state->setObjectName("saveState");
    setSizeGripEnabled(false);
    setContentsMargins(14, 0, 14, 2);
    addWidget(m_counts, 1);
    addPermanentWidget(m_state);
    addPermanentWidget(m_cancel);
    m_cancel->hide();
    connect(m_cancel, &QPushButton::clicked, &m_workspace, &Workspace::cancelTraining);
    m_longTraining.setSingleShot(true);
    m_longTraining.setInterval(2000);
    connect(&m_longTraining, &QTimer::timeout, this, &StatusLine::showState);

    m_slowTraining.setSingleShot(true);
    m_slowTraining.setInterval(400);
    connect(&m_slowTraining, &QTimer::timeout, this, &StatusLine::showState);
    connect(&m_workspace, &Session::statusChanged, this, &StatusLine::showCounts);
    connect(&sessions.stream, &Session::statusChanged, this, &StatusLine::showStreamCounts);
    sessions.connect(&Session::projectChanged, this, &StatusLine::showState);
    sessions.connect(&Session::problemChanged, this, &StatusLine::showState);
    connect(&m_workspace, &Workspace::edited, this, [this] {
        if (!std::exchange(m_undone, {}).isEmpty())
            showState();
    });
    connect(&m_workspace, &Workspace::undone, this, [this](std::span<const Event> action, bool redone) {
        m_undone = (redone ? tr("Redone: %1") : tr("Undone: %1")).arg(actionText(action));
        showState();
    });
    connect(&m_workspace, &Workspace::trainingChanged, this, [this] {
        m_stage = tr("Training…");
        m_slowTraining.start();
        m_longTraining.start();
        showState();
    });
    connect(&m_workspace, &Workspace::trainingProgressed, this,
            [this](const QString& stage, double fraction) {
                m_stage = tr("%1… %2%").arg(stage, QString::number(int(100 * fraction)));
                showState();
            });
}

void StatusLine::setTemporary(bool temporary)
{
    m_temporary = temporary;
    showState();
}

void StatusLine::showCounts()
{
    if (!m_workspace.isOpen()) {
        m_counts->clear();
        return;
    }
    const Counts& counts = m_workspace.status().counts;
    QStringList parts;
    for (const CountReadout& state : countsOf(counts)) {
        if (state.count > 0 || state.key == "labeled" || state.key == "left")
            parts << state.text();
    }

    QStringList perClass;
    const auto& classes = m_workspace.project().labels().classes();
    for (std::size_t i = 0; i < counts.perClass.size(); ++i)
        perClass << shortText(classes[i].name, 24) + ' ' + countText(counts.perClass[i]);
    constexpr qsizetype mostClasses = 12;
    const QString list = perClass.join(", ");
    if (!perClass.isEmpty())
        parts << (perClass.size() > mostClasses ? tr("%1 classes").arg(countText(classes.size())) : list);
    m_counts->setText(parts.join("  ·  "));
    m_counts->setToolTip("<qt>" + (perClass.size() > mostClasses ? list : m_counts->text()).toHtmlEscaped() +
                         "</qt>");
}

void StatusLine::showStreamCounts()
{
    if (!m_sessions.stream.isOpen())
        return;
    const StreamProject& project = m_sessions.stream.project();
    const StreamTally& tally = project.record().tally;
    QStringList parts{QFileInfo(project.sourcePath()).fileName()};
    for (const CountReadout& state : m_sessions.stream.readout().counts)
        parts << state.phrase.arg(countText(state.count));
    if (const std::size_t budget = project.setup().options.budget.value_or(0); budget > 0)
        parts << (tally.labeled >= budget
                      ? tr("the budget is spent, so every item passes")
                      : tr("%1 left in the budget").arg(countText(budget - tally.labeled)));
    if (project.record().badLines > 0)
        parts << tr("bad lines: %1").arg(countText(project.record().badLines));
    if (!project.record().notice.empty())
        parts << shortText(project.record().notice, 200);
    m_counts->setText(parts.join("  ·  "));
    m_counts->setToolTip({});
}

void StatusLine::showState()
{
    QStringList parts;
    if (!m_undone.isEmpty())
        parts << m_undone;
    if (m_workspace.training() && !m_slowTraining.isActive())
        parts << m_stage;
    if (m_sessions.current().problem().kind == Session::Problem::Kind::NotSaved)
        parts << tr("Last change not saved");
    else if (m_sessions.current().isOpen())
        parts << (m_temporary ? tr("Replay, not kept") : tr("Saved"));
    m_cancel->setVisible(m_workspace.training() && !m_longTraining.isActive());
    m_state->setText(parts.join("  ·  "));
}

} // namespace plateau
