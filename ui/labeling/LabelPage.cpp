#include "ui/labeling/LabelPage.h"

#include "ui/charts/CurveChart.h"
#include "ui/charts/CurvesPanel.h"
#include "ui/item/AnswerBar.h"
#include "ui/item/Aside.h"
#include "ui/item/ItemCard.h"
#include "ui/item/ItemWords.h"
#include "ui/item/LabelActions.h"
#include "ui/item/ProblemBanner.h"
#include "ui/item/ReasonBar.h"
#include "ui/labeling/AdvicePanel.h"
#include "ui/labeling/Banners.h"
#include "ui/labeling/GuessButton.h"
#include "ui/labeling/LikelyKeys.h"
#include "ui/session/Autoplay.h"
#include "ui/session/Sessions.h"
#include "ui/stream/StreamCharts.h"
#include "ui/stream/StreamPanel.h"
#include "ui/widgets/KeyButton.h"
#include "ui/widgets/Layouts.h"

#include <QAction>
#include <QKeyEvent>
#include <QSplitter>

namespace plateau {

LabelPage::LabelPage(Sessions& sessions, Autoplay& autoplay, QWidget* parent)
    : QWidget(parent)
    , m_sessions(sessions)
    , m_workspace(sessions.pool)
    , m_autoplay(autoplay)
    , m_actions(new LabelActions(sessions, this))
    , m_card(new ItemCard)
    , m_aside(new Aside(m_workspace, *m_actions))
    , m_guess(new GuessButton(m_workspace, m_actions->guesses, true))
    , m_likely(new LikelyKeys(m_workspace, m_actions->likely, this))
    , m_answer(new AnswerBar(m_workspace))
    , m_reasons(new ScreeningReasons(m_workspace))
    , m_addClasses(new QWidget)
    , m_recent(new QuietLine)
    , m_advice(new AdvicePanel)
    , m_curves(new CurvesPanel)
    , m_stream(new StreamPanel(sessions.stream, *m_card, m_actions->undo))
    , m_margins(new CurveChart)
    , m_asked(new CurveChart)
{
    QWidget* itemSide = makeItemSide();
    QSplitter* splitter = splitterOf(Qt::Horizontal, itemSide, makeCurvesSide(), 62);
    connect(&sessions.stream, &Session::projectChanged, this, [this, splitter] {
        splitter->setSizes(m_stream->session() ? QList{4500, 5500} : QList{6200, 3800});
    });
    withLayout(this, vbox({splitter}), {16, 12, 16, 4});

    connect(m_answer, &AnswerBar::entered, this,
            [this](const Label& answer) { m_sessions.current().label(answer); });
    connect(m_likely, &LikelyKeys::changed, this, &LabelPage::showItem);
    connect(m_answer, &AnswerBar::left, this, &LabelPage::focusItem);
    connect(m_actions->findClass, &QAction::triggered, m_answer, &AnswerBar::findClass);
    connect(m_aside, &Aside::reasonsChanged, m_card, &ItemCard::markReasons);
    sessions.connect(&Session::projectChanged, m_card, &ItemCard::forgetProject);
    auto* name = new PageButton(tr("Name the classes…"));
    auto* themes = new PageButton(tr("Find themes in the items…"));
    withLayout(m_addClasses, hbox({name, themes}, 8));
    connect(name, &QPushButton::clicked, this, &LabelPage::classesRequested);
    connect(themes, &QPushButton::clicked, this, &LabelPage::themesRequested);
    connect(m_advice, &AdvicePanel::offerTaken, this, &LabelPage::takeOffer);
    sessions.connect(&Session::edited, this, &LabelPage::showItem);
    sessions.connect(&Session::statusChanged, this, &LabelPage::showStatus);

    connect(&autoplay, &Autoplay::changed, this, &LabelPage::showItem);
    showItem();
    showStatus();
}

void LabelPage::takeOffer(Offer::Kind kind)
{
    // The button may go, and must not take the keys with it.
    focusItem();
    switch (kind) {
    case Offer::Kind::UseKernel:
        return m_actions->useKernel->trigger();
    case Offer::Kind::SettleConflicts:
        return emit conflictsRequested();
    case Offer::Kind::Export:
        return emit exportRequested();
    case Offer::Kind::Results:
        return emit resultsRequested();
    case Offer::Kind::Search:
        return emit searchRequested();
    case Offer::Kind::FindAll:
        return emit findAllRequested();
    case Offer::Kind::CheckMore:
        if (const std::optional<Narrowing> narrowing = m_workspace.status().narrowing)
            m_workspace.checkMore(narrowing->answers);
        if (m_autoplay.active())
            m_autoplay.setPaused(false);
        return;
    case Offer::Kind::RemoveClasses:
        m_workspace.edit([names = unusedClasses(m_workspace.status())](Project& project) {
            project.asOneAction([&] {
                for (const LabelClass& each : std::vector(project.labels().classes())) {
                    if (std::ranges::count(names, each.name) > 0)
                        project.removeClass(each.id);
                }
            });
        });
    }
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
                                              buttonFor(m_actions->exclude, tr("Discard as unusable")),
                                              buttonFor(m_actions->undo, tr("Undo")),
                                              {m_recent, 1}}));
    for (QWidget* row : std::initializer_list<QWidget*>{m_guess, m_answer, m_addClasses, m_poolRow})
        row->setSizePolicy(row->sizePolicy().horizontalPolicy(), QSizePolicy::Maximum);

    QLayout* item = hbox({{m_card, 2}, {m_aside, 1}});
    return withLayout(new QWidget, vbox({Banners::replay(m_autoplay),
                                         problemOf(m_workspace),
                                         streamProblem,
                                         Stretch(),
                                         {item, 1},
                                         m_guess,
                                         m_answer,
                                         m_reasons,
                                         m_addClasses,
                                         m_poolRow,
                                         m_stream,
                                         Stretch()},
                                        12));
}

QWidget* LabelPage::makeCurvesSide()
{
    m_margins->setObjectName("marginChart");
    QLayout* charts = hbox({{withLayout(new QWidget, vbox({m_margins, m_asked})), 1}, {m_curves, 1}});
    Banner* guessing = Banners::guesses(m_workspace, [this] { emit guessesRequested(); });
    return withLayout(new QWidget, vbox({m_advice, Banners::encoder(m_workspace), guessing, {charts, 1}}));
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
    const ItemId toAnswer = pool && answerable ? session.asked() : -1;
    m_guess->showItem(toAnswer);
    const QString digits = m_autoplay.active() ? QString() : m_likely->digits();
    m_answer->setLikely(digits, m_likely->classesFor(toAnswer));
    m_answer->showItem(session.classes(), session.asked(), answerable, m_autoplay.answer());
    if (isVisible())
        m_answer->takeFocus();
    m_reasons->followLastAction();
    m_reasons->setEnabled(!m_autoplay.active());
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
        // A stream has advice only once it is stable or has ended.
        m_advice->setVisible(!readout.advice.headline.isEmpty());
        m_advice->setHasDetails(m_workspace.isOpen());
        m_curves->setReadout(readout);
    }
    const StreamSession* stream = m_stream->session();
    if (stream) {
        m_margins->setData(marginsChart(stream->project().record()));
        m_asked->setData(askedChart(stream->project().record()));
    }
    m_margins->parentWidget()->setVisible(stream != nullptr);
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
