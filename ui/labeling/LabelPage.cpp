#include "ui/labeling/LabelPage.h"

#include "core/wording/GoalText.h"
#include "ui/charts/CurvesPanel.h"
#include "ui/item/AnswerBar.h"
#include "ui/item/Aside.h"
#include "ui/item/ItemCard.h"
#include "ui/item/ItemWords.h"
#include "ui/item/LabelActions.h"
#include "ui/item/ProblemBanner.h"
#include "ui/labeling/AdvicePanel.h"
#include "ui/labeling/AutoplayBar.h"
#include "ui/labeling/EncoderBar.h"
#include "ui/session/Autoplay.h"
#include "ui/session/RecentProjects.h"
#include "ui/session/Sessions.h"
#include "ui/stream/StreamCharts.h"
#include "ui/stream/StreamPanel.h"
#include "ui/widgets/KeyButton.h"

#include <QAction>
#include <QBoxLayout>
#include <QKeyEvent>
#include <QSplitter>

namespace plateau {

namespace {

constexpr int pageGap = 12;

} // namespace

LabelPage::LabelPage(Sessions& sessions, Autoplay& autoplay, QWidget* parent)
    : QWidget(parent)
    , m_sessions(sessions)
    , m_workspace(sessions.pool)
    , m_autoplay(autoplay)
    , m_actions(new LabelActions(sessions, this))
    , m_stop(new Banner(theme::Tone::Good))
    , m_card(new ItemCard)
    , m_aside(new Aside(m_workspace, *m_actions))
    , m_answer(new AnswerBar(m_workspace))
    , m_addClasses(new PageButton(tr("Name the classes…")))
    , m_recent(new QuietLine)
    , m_advice(new AdvicePanel)
    , m_curves(new CurvesPanel)
    , m_stream(new StreamPanel(sessions.stream, *m_card, m_actions->undo))
    , m_streamCharts(new StreamCharts)
{
    setUpBanners();
    auto* splitter = new QSplitter;
    splitter->setChildrenCollapsible(false);
    splitter->setHandleWidth(pageGap);
    splitter->addWidget(makeItemSide());
    splitter->addWidget(makeCurvesSide());
    const auto divide = [this, splitter] {
        splitter->setSizes(m_stream->session() ? QList{4500, 5500} : QList{6200, 3800});
    };
    connect(&sessions.stream, &Session::projectChanged, this, divide);
    divide();
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(16, pageGap, 16, 4);
    layout->addWidget(splitter);

    connect(m_answer, &AnswerBar::entered, this,
            [this](const Label& answer) { m_sessions.current().label(answer); });
    connect(m_answer, &AnswerBar::left, this, &LabelPage::focusItem);
    connect(m_actions->findClass, &QAction::triggered, m_answer, &AnswerBar::findClass);
    connect(m_advice, &AdvicePanel::searchRequested, this, &LabelPage::searchRequested);
    connect(m_advice, &AdvicePanel::findAllRequested, this, &LabelPage::findAllRequested);
    connect(m_aside, &Aside::reasonsChanged, m_card, &ItemCard::markReasons);
    sessions.connect(&Session::projectChanged, m_card, &ItemCard::forgetProject);
    connect(m_card, &ItemCard::relinkRequested, this, &LabelPage::relinkRequested);
    connect(m_addClasses, &QPushButton::clicked, this, &LabelPage::classesRequested);
    sessions.connect(&Session::projectChanged, this, &LabelPage::recallDeclinedStop);
    sessions.connect(&Session::moved, this, &LabelPage::keepDeclinedStop);
    connect(m_advice, &AdvicePanel::detailsRequested, this, &LabelPage::detailsRequested);
    sessions.connect(&Session::edited, this, &LabelPage::showItem);
    sessions.connect(&Session::statusChanged, this, &LabelPage::showStatus);

    connect(&autoplay, &Autoplay::changed, this, &LabelPage::showItem);
    connect(&autoplay, &Autoplay::changed, this, &LabelPage::showStop);
    showItem();
    showStatus();
}

void LabelPage::setUpBanners()
{
    m_stop->setObjectName("stopBanner");
    m_useKernel = m_stop->addButton(tr("Use a kernel model"));
    theme::makePrimary(m_useKernel);
    connect(m_useKernel, &QPushButton::clicked, m_actions->useKernel, &QAction::trigger);
    m_settle = m_stop->addButton(tr("Settle conflicts"));
    connect(m_settle, &QPushButton::clicked, this, &LabelPage::conflictsRequested);
    m_export = m_stop->addButton(tr("Export…"));
    theme::makePrimary(m_export);
    connect(m_export, &QPushButton::clicked, this, &LabelPage::exportRequested);
    m_keepLabeling = m_stop->addButton(tr("Keep labeling"));
    m_keepLabeling->setObjectName("keepLabeling");
    connect(m_keepLabeling, &QPushButton::clicked, this, [this] {
        m_declinedStop = advisedStop();
        keepDeclinedStop();
        focusItem();
        showStop();
        m_autoplay.setPaused(false);
    });
}

void LabelPage::recallDeclinedStop()
{
    m_declinedStop = m_workspace.isOpen() ? declinedStop(m_workspace.project().path()) : std::nullopt;
    // With fewer labels than that, this is a new project under an old name.
    if (m_declinedStop && *m_declinedStop > m_workspace.status().counts.labeled) {
        m_declinedStop.reset();
        keepDeclinedStop();
    }
}

void LabelPage::keepDeclinedStop()
{
    if (m_workspace.isOpen() && !m_autoplay.active())
        rememberDeclinedStop(m_workspace.project().path(), m_declinedStop);
}

QWidget* LabelPage::makeItemSide()
{
    auto* side = new QWidget;
    auto* layout = new QVBoxLayout(side);
    layout->setContentsMargins({});
    layout->setSpacing(pageGap);
    layout->addWidget(new AutoplayBar(m_autoplay));
    const auto addProblem = [&](Session& session) {
        auto* banner = new ProblemBanner(session);
        connect(banner, &ProblemBanner::retrying, this, &LabelPage::focusItem);
        connect(banner, &ProblemBanner::saveAsRequested, this, &LabelPage::saveAsRequested);
        layout->addWidget(banner);
        return banner;
    };
    addProblem(m_workspace);
    addProblem(m_sessions.stream)->setObjectName("streamProblem");
    layout->addWidget(m_stop);
    auto* item = new QHBoxLayout;
    item->addWidget(m_card, 2);
    item->addWidget(m_aside, 1);
    layout->addStretch();
    layout->addLayout(item, 1);
    m_poolRow = makeActionRow();
    for (QWidget* row : std::initializer_list<QWidget*>{m_answer, m_addClasses, m_poolRow}) {
        row->setSizePolicy(row->sizePolicy().horizontalPolicy(), QSizePolicy::Maximum);
        layout->addWidget(row);
    }
    layout->addWidget(m_stream);
    layout->addStretch();
    return side;
}

QWidget* LabelPage::makeActionRow()
{
    m_recent->setObjectName("recentLabels");
    m_recent->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    auto* row = new QHBoxLayout(new QWidget);
    row->setContentsMargins({});
    row->setSpacing(8);
    row->addWidget(buttonFor(m_actions->later, tr("Later")));
    row->addWidget(buttonFor(m_actions->exclude, tr("Discard")));
    row->addWidget(buttonFor(m_actions->undo, tr("Undo")));
    row->addSpacing(8);
    row->addWidget(m_recent, 1);
    return row->parentWidget();
}

QWidget* LabelPage::makeCurvesSide()
{
    auto* side = new QWidget;
    auto* layout = new QVBoxLayout(side);
    layout->setContentsMargins({});
    layout->setSpacing(8);
    layout->addWidget(m_advice);
    layout->addWidget(new EncoderBar(m_workspace));
    QPushButton* kernel = buttonFor(m_actions->useKernel, tr("Use a kernel model"));
    layout->addWidget(kernel);
    kernel->hide();
    connect(m_actions->useKernel, &QAction::enabledChanged, kernel, &QWidget::setVisible);
    auto* charts = new QHBoxLayout;
    charts->addWidget(m_streamCharts, 1);
    charts->addWidget(m_curves, 1);
    layout->addLayout(charts, 1);
    return side;
}

void LabelPage::setShowsIgnoredColumns(bool shown)
{
    m_card->setShowsIgnoredColumns(shown);
    showItem();
}

void LabelPage::focusItem()
{
    if (!m_answer->takeFocus())
        m_card->takeFocus();
}

void LabelPage::zoomPictures(double factor)
{
    m_card->zoomPictures(factor);
}

void LabelPage::showItem()
{
    m_actions->setActive(isVisible() && !m_autoplay.active());
    m_stream->refresh();
    const Session& session = m_sessions.current();
    if (!session.isOpen())
        return;
    const bool pool = m_workspace.isOpen();
    const bool answerable = (pool ? showPoolItem() : session.asked() >= 0) && !m_autoplay.active();
    // Left to Qt, the focus of a disabled class button would wander to the charts.
    if (!answerable && m_answer->isAncestorOf(window()->focusWidget()))
        m_card->takeFocus();
    m_answer->showItem(session.classes(), session.asked(), answerable, m_autoplay.answer());
    if (isVisible())
        m_answer->takeFocus();
    m_addClasses->setVisible(pool && session.classes().size() < m_workspace.project().task().fewestClasses);
    m_poolRow->setVisible(pool);
    m_aside->showGuidelines(pool ? QString() : QString::fromStdString(session.guidelines()));
    // On a large screen the classes stay near a text; a picture takes all the room.
    const bool hasPictures = pool && !columnsWith(m_workspace.project().columns(), Role::Image).empty();
    for (QWidget* part : std::initializer_list<QWidget*>{m_card, m_aside})
        part->setMaximumHeight(hasPictures ? QWIDGETSIZE_MAX : 36 * fontMetrics().lineSpacing());
}

bool LabelPage::showPoolItem()
{
    const ItemId item = m_workspace.asked();
    m_aside->showItem(item);
    showRecent();
    if (item < 0)
        m_card->showMessage(tr("All done"), closingWords());
    return item >= 0 && m_card->showItem(m_workspace.project(), item, remark());
}

QString LabelPage::closingWords() const
{
    const Counts& counts = m_workspace.status().counts;
    if (counts.conflicts > 0)
        return tr("Only the items on which annotators disagree are left.");
    if (counts.elsewhere > 0)
        return tr("The remaining items are in other annotators’ shares.");
    return tr("Every item is labeled or discarded.\nEdit > Find Likely Mistakes lists the labels worth a "
              "second look.");
}

QString LabelPage::remark() const
{
    // People answer differently when they know that an item is a test, so no other reason is told.
    return m_workspace.current()->reason == Reason::Later ? tr("You put this one off earlier") : QString();
}

void LabelPage::setQuiet(bool quiet)
{
    m_quiet = quiet;
    showStop();
}

void LabelPage::showRecent()
{
    const Project& project = m_workspace.project();
    QStringList names;
    for (const Mark& mark : project.log().recentLabels(5))
        names << shortText(labelText(project, mark.label).toStdString(),
                           mark.label.classes().size() > 1 ? 30 : 18);
    m_recent->setText(names.isEmpty() ? QString() : tr("Latest first: %1").arg(names.join(" · ")));
}

void LabelPage::showStatus()
{
    if (const Session& session = m_sessions.current(); session.isOpen()) {
        const Readout readout = session.readout();
        m_advice->setReadout(readout);
        m_curves->setReadout(readout);
    }
    const StreamSession* stream = m_stream->session();
    if (stream)
        m_streamCharts->setRecord(stream->project().record());
    m_advice->setVisible(stream == nullptr);
    m_streamCharts->setVisible(stream != nullptr);
    showStop();
}

std::optional<std::size_t> LabelPage::advisedStop() const
{
    if (m_workspace.isOpen())
        return m_workspace.status().advice.stopAt;
    const std::size_t stableAt = m_sessions.stream.project().record().tally.stableAt;
    return stableAt > 0 ? std::optional(stableAt) : std::nullopt;
}

void LabelPage::showStop()
{
    if (m_quiet)
        return m_stop->hide();
    if (!m_workspace.isOpen()) {
        const StreamSession* stream = m_stream->session();
        const bool ended = stream && stream->project().phase() == StreamPhase::Ended;
        m_keepLabeling->setVisible(!ended);
        m_useKernel->hide();
        m_export->show();
        m_settle->hide();
        const AdviceText text = stream ? stream->readout().advice : AdviceText();
        if (ended || (!text.headline.isEmpty() && advisedStop() != m_declinedStop))
            m_stop->say(text.headline, text.sentence);
        else
            m_stop->hide();
        return;
    }
    const Status& status = m_workspace.status();
    const Advice& advice = status.advice;
    m_keepLabeling->setVisible(advice.kind == Advice::Kind::Stop);
    const bool kernelFirst = advice.kind == Advice::Kind::Stop && advice.kernelBetter;
    m_useKernel->setVisible(kernelFirst);
    m_export->setVisible(!kernelFirst);
    m_settle->setVisible(status.counts.conflicts > 0);
    if (advice.kind == Advice::Kind::Finished) {
        m_stop->say(tr("Nothing is left to label"),
                    m_workspace.project().labels().items().share.parts > 1
                        ? tr("Your share is done. Send this project file back, to be merged.")
                        : tr("Export the labels to use them elsewhere."));
    } else if (kernelFirst && advice.stopAt != m_declinedStop) {
        const AdviceText text = adviceText(status);
        m_stop->say(text.headline, text.sentence);
    } else if (advice.kind == Advice::Kind::Stop && advice.stopAt != m_declinedStop) {
        m_stop->say(
            tr("Stop advised at %1 labels").arg(countText(advice.stopAt.value_or(status.counts.labeled))),
            goalText(status.goal).atStop.arg(countText(status.counts.left)));
    } else {
        m_stop->hide();
    }
}

void LabelPage::keyPressEvent(QKeyEvent* event)
{
    const QString typed = event->text();
    const bool command = event->modifiers() & (Qt::ControlModifier | Qt::AltModifier | Qt::MetaModifier);
    if (command || typed.isEmpty() || !typed[0].isPrint() || !m_answer->type(typed))
        QWidget::keyPressEvent(event);
}

void LabelPage::changeEvent(QEvent* event)
{
    // The margins are drawn in the theme's colours.
    if (event->type() == QEvent::PaletteChange && m_stream->session())
        showStatus();
    QWidget::changeEvent(event);
}

void LabelPage::showEvent(QShowEvent* /*event*/)
{
    m_actions->setActive(!m_autoplay.active());
}

void LabelPage::hideEvent(QHideEvent* /*event*/)
{
    m_actions->setActive(false);
}

} // namespace plateau
