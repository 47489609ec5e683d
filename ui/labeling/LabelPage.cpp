#include "ui/labeling/LabelPage.h"

#include "core/wording/GoalText.h"
#include "ui/charts/CurveChart.h"
#include "ui/charts/CurvesPanel.h"
#include "ui/item/AnswerBar.h"
#include "ui/item/Aside.h"
#include "ui/item/ItemCard.h"
#include "ui/item/ItemWords.h"
#include "ui/item/LabelActions.h"
#include "ui/item/ProblemBanner.h"
#include "ui/labeling/AdvicePanel.h"
#include "ui/labeling/Banners.h"
#include "ui/session/Autoplay.h"
#include "ui/session/RecentProjects.h"
#include "ui/session/Sessions.h"
#include "ui/stream/StreamCharts.h"
#include "ui/stream/StreamPanel.h"
#include "ui/widgets/KeyButton.h"
#include "ui/widgets/Layouts.h"

#include <QAction>
#include <QKeyEvent>
#include <QSplitter>

namespace plateau {

// namespace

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
    , m_margins(new CurveChart)
    , m_asked(new CurveChart)
{
    setUpBanners();
    QWidget* itemSide = makeItemSide();
    QSplitter* splitter = splitterOf(Qt::Horizontal, itemSide, makeCurvesSide(), 62);
    connect(&sessions.stream, &Session::projectChanged, this, [this, splitter] {
        splitter->setSizes(m_stream->session() ? QList{4500, 5500} : QList{6200, 3800});
    });
    withLayout(this, vbox({splitter}), {16, 12, 16, 4});

    connect(m_answer, &AnswerBar::entered, this,
            [this](const Label& answer) { m_sessions.current().label(answer); });
    connect(m_answer, &AnswerBar::left, this, &LabelPage::focusItem);
    connect(m_actions->findClass, &QAction::triggered, m_answer, &AnswerBar::findClass);
    connect(m_aside, &Aside::reasonsChanged, m_card, &ItemCard::markReasons);
    sessions.connect(&Session::projectChanged, m_card, &ItemCard::forgetProject);
    connect(m_addClasses, &QPushButton::clicked, this, &LabelPage::classesRequested);
    sessions.connect(&Session::projectChanged, this, &LabelPage::recallDeclinedStop);
    sessions.connect(&Session::moved, this, &LabelPage::keepDeclinedStop);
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
    const auto problemOf = [this](Session& session) {
        auto* banner = new ProblemBanner(session);
        connect(banner, &ProblemBanner::retrying, this, &LabelPage::focusItem);
        return banner;
    };
    Banner* streamProblem = problemOf(m_sessions.stream);
    streamProblem->setObjectName("streamProblem");

    m_recent->setObjectName("recentLabels");
    m_recent->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    m_poolRow = withLayout(new QWidget, hbox({buttonFor(m_actions->later, tr("Later")),
                                              buttonFor(m_actions->exclude, tr("Discard")),
                                              buttonFor(m_actions->undo, tr("Undo")),
                                              {m_recent, 1}}));
    for (QWidget* row : std::initializer_list<QWidget*>{m_answer, m_addClasses, m_poolRow})
        row->setSizePolicy(row->sizePolicy().horizontalPolicy(), QSizePolicy::Maximum);

    QLayout* item = hbox({{m_card, 2}, {m_aside, 1}});
    return withLayout(new QWidget, vbox({Banners::replay(m_autoplay),
                                         problemOf(m_workspace),
                                         streamProblem,
                                         m_stop,
                                         Stretch(),
                                         {item, 1},
                                         m_answer,
                                         m_addClasses,
                                         m_poolRow,
                                         m_stream,
                                         Stretch()},
                                        12));
}

QWidget* LabelPage::makeCurvesSide()
{
    QPushButton* kernel = buttonFor(m_actions->useKernel, tr("Use a kernel model"));
    kernel->hide();
    connect(m_actions->useKernel, &QAction::enabledChanged, kernel, &QWidget::setVisible);
    m_margins->setObjectName("marginChart");
    QLayout* charts = hbox({{withLayout(new QWidget, vbox({m_margins, m_asked})), 1}, {m_curves, 1}});
    return withLayout(new QWidget, vbox({m_advice, Banners::encoder(m_workspace), kernel, {charts, 1}}));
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
    if (stream) {
        m_margins->setData(marginsChart(stream->project().record()));
        m_asked->setData(askedChart(stream->project().record()));
    }
    m_advice->setVisible(stream == nullptr);
    m_margins->parentWidget()->setVisible(stream != nullptr);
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
