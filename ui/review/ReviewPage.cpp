#include "ui/review/ReviewPage.h"

#include "core/data/References.h"
#include "core/labels/AcceptedGuess.h"
#include "core/project/export/ExportRows.h"
#include "ui/item/AnswerBar.h"
#include "ui/item/Aside.h"
#include "ui/item/ItemCard.h"
#include "ui/item/ItemWords.h"
#include "ui/item/LabelActions.h"
#include "ui/item/NewClasses.h"
#include "ui/item/ProblemBanner.h"
#include "ui/item/ReasonBar.h"
#include "ui/labeling/GuessButton.h"
#include "ui/review/ReviewBar.h"
#include "ui/review/ReviewList.h"
#include "ui/review/ReviewSession.h"
#include "ui/session/Workspace.h"
#include "ui/widgets/KeyButton.h"
#include "ui/widgets/Layouts.h"

#include <QAction>
#include <QKeyEvent>
#include <QSplitter>

namespace plateau {

ReviewPage::ReviewPage(Workspace& workspace, LabelActions& actions)
    : m_workspace(workspace)
    , m_actions(actions)
    , m_session(new ReviewSession(workspace, this))
    , m_bar(new ReviewBar)
    , m_list(new ReviewList(m_session->model()))
    , m_summary(new QuietLine)
    , m_progress(new ProgressBar(tr("Listing the items"), 6))
    , m_cancel(new QuietLink(tr("Cancel")))
    , m_export(new QuietLink(tr("Export this list…")))
    , m_confirm(new KeyButton(tr("It is right"), tr("Enter")))
    , m_guess(new GuessButton(workspace, actions.guesses, false))
    , m_answer(new AnswerBar(workspace, [this] { return m_list->selected(); }))
    , m_reasons(new ScreeningReasons(workspace))
    , m_card(new ItemCard)
    , m_aside(new Aside(workspace, actions))
{
    auto* problem = new ProblemBanner(workspace);
    QWidget* listSide = makeListSide();
    QLayout* buttons = hbox(
        {buttonFor(actions.similar, tr("More like this")), buttonFor(actions.why, tr("Why?")), Stretch()});
    QWidget* itemSide = withLayout(new QWidget, vbox({{m_card, 2}, {m_aside, 1}, buttons}));
    constexpr int listPercent = 74;
    QSplitter* sides = splitterOf(Qt::Horizontal, listSide, itemSide, listPercent);
    // An abstract must be read to settle a conflict, and needs the room.
    connect(&workspace, &Workspace::projectChanged, sides, [sides, &workspace] {
        const int percent =
            workspace.isOpen() && holdsReferences(workspace.project().columns()) ? 66 : listPercent;
        sides->setSizes({100 * percent, 100 * (100 - percent)});
    });
    withLayout(this, vbox({problem, m_bar, {sides, 1}}, 12), {16, 12, 16, 4});
    setFocusProxy(m_list);

    m_slow.setSingleShot(true);
    m_slow.setInterval(300);
    connect(&m_slow, &QTimer::timeout, this, &ReviewPage::showSummary);
    connect(problem, &ProblemBanner::retrying, m_list, qOverload<>(&QWidget::setFocus));
    connect(m_bar, &ReviewBar::changed, this, [this] { refresh(false); });
    connect(m_bar, &ReviewBar::gridChosen, m_list, &ReviewList::setGrid);
    connect(m_bar, &ReviewBar::searchEnded, m_list, qOverload<>(&QWidget::setFocus));
    connect(m_list, &ReviewList::sortRequested, m_bar, &ReviewBar::sortBy);
    connect(m_list, &ReviewList::columnSortRequested, m_bar, &ReviewBar::sortByColumn);
    connect(m_bar, &ReviewBar::tileSideChosen, m_list, &ReviewList::setTileSide);
    connect(m_aside, &Aside::reasonsChanged, m_card, &ItemCard::markReasons);
    connect(m_list, &ReviewList::selectionChanged, this, &ReviewPage::showSelection);
    connect(m_list, &ReviewList::selectionChanged, m_reasons, [this] {
        if (m_reasons->isVisible())
            m_reasons->setItems(m_list->selected());
    });
    connect(m_cancel, &QPushButton::clicked, m_session, &ReviewSession::cancel);
    connect(m_export, &QPushButton::clicked, this,
            [this] { emit exportRequested(m_session->model().items()); });
    connect(m_session, &ReviewSession::listed, this, &ReviewPage::showList);
    connect(m_session, &ReviewSession::predicted, m_list, &ReviewList::redraw);
    connect(m_session, &ReviewSession::progressed, this, [this](const QString& stage, double fraction) {
        if (m_progress->isVisible())
            m_summary->setText(stage + QChar(0x2026));
        m_progress->setFraction(fraction);
    });
    connect(&workspace, &Workspace::projectChanged, this, &ReviewPage::startProject);
    connect(&workspace, &Workspace::edited, this, &ReviewPage::showEdit);
    connect(&workspace, &Workspace::undone, this, &ReviewPage::followUndo);
    connectAnswers();
    startProject();
}

QWidget* ReviewPage::makeListSide()
{
    m_summary->setObjectName("listSummary");
    m_summary->setMinimumHeight(m_cancel->sizeHint().height());
    m_export->setObjectName("exportList");
    m_progress->setFixedWidth(160);
    QLayout* state = hbox({{m_summary, 1}, m_progress, m_cancel, m_export});
    QLayout* buttons =
        hbox({m_confirm, m_answer->doneButton(), buttonFor(m_actions.clear, tr("Clear")),
              buttonFor(m_actions.exclude, tr("Discard as unusable")), buttonFor(m_actions.flag, tr("Flag")),
              buttonFor(m_actions.note, tr("Note")), buttonFor(m_actions.undo, tr("Undo")), Stretch()});
    m_list->setContextMenuPolicy(Qt::ActionsContextMenu);
    m_list->addActions({m_actions.clear, m_actions.later, m_actions.exclude, m_actions.flag, m_actions.note,
                        m_actions.example, m_actions.similar, m_actions.why});

    return withLayout(new QWidget, vbox({{m_list, 1}, state, m_guess, m_answer, m_reasons, buttons}));
}

void ReviewPage::connectAnswers()
{
    connect(m_answer, &AnswerBar::entered, this, &ReviewPage::label);
    connect(m_answer, &AnswerBar::ticked, this, [this](ClassId id, bool has) {
        if (canAnswer())
            m_actions.apply([id, has](Project& project, std::span<const ItemId> items) {
                project.setClass(items, id, has);
            });
    });
    connect(m_answer, &AnswerBar::named, this, [this](const std::string& name) {
        const auto give = [name](Project& project, std::span<const ItemId> items) {
            project.asOneAction([&] { giveClass(project, items, obtainClass(project, name)); });
        };
        if (canAnswer() && m_actions.apply(give) && !m_answer->ticks())
            m_list->advance();
    });
    connect(m_guess, &GuessButton::accepted, m_list, &ReviewList::advance);
    connect(m_answer, &AnswerBar::left, m_list, qOverload<>(&QWidget::setFocus));
    connect(m_confirm, &QPushButton::clicked, this, &ReviewPage::confirm);
    connect(m_list, &ReviewList::enterPressed, this, &ReviewPage::confirm);
    connect(m_list, &ReviewList::typed, m_answer, &AnswerBar::type);
    connect(m_actions.findClass, &QAction::triggered, m_answer, &AnswerBar::findClass);
    connect(&m_actions, &LabelActions::selectionAnswered, m_list, &ReviewList::advance);
}

bool ReviewPage::busy() const
{
    return m_session->listing() || m_session->predicting();
}

const ReviewQuery& ReviewPage::query() const
{
    return m_session->query();
}

void ReviewPage::setQuery(const ReviewQuery& query)
{
    // A filter can name only a class that the bar knows.
    if (m_workspace.isOpen())
        m_bar->setClasses(m_workspace.classes());
    m_bar->setQuery(query);
    m_session->model().setItems({});
    refresh(false);
}

void ReviewPage::focusSearch()
{
    m_bar->focusSearch();
}

void ReviewPage::setShowsIgnoredColumns(bool shown)
{
    m_card->setShowsIgnoredColumns(shown);
    showSelection();
}

void ReviewPage::zoomPictures(double factor)
{
    m_card->zoomPictures(factor);
    m_list->setFocus();
}

void ReviewPage::startProject()
{
    m_session->clear();
    m_bar->setQuery({});
    m_bar->setColumns(m_workspace.isOpen() ? m_workspace.project().columns() : std::vector<Column>());
    m_card->forgetProject();
    m_bar->setHasPictures(m_workspace.isOpen() &&
                          !columnsWith(m_workspace.project().columns(), Role::Image).empty());
}

void ReviewPage::refresh(bool keepPlace)
{
    if (!isVisible() || !m_workspace.isOpen())
        return;
    m_place = keepPlace ? m_list->current() : -1;
    m_progress->setFraction({});
    m_slow.start();
    m_session->list(m_bar->query());
    m_list->showSort(query().sort, query().sortColumn);
    m_card->markSearch(query().match == ReviewQuery::Match::Meaning ? QString()
                                                                    : QString::fromStdString(query().words));
    m_list->setMessage({});
    showSelection();
}

void ReviewPage::showList()
{
    m_listed = m_workspace.project().log().revision();
    m_list->fitColumns(m_workspace.project().labels(), showsConflicts());
    if (m_session->model().items().empty())
        m_list->setMessage(emptyText());
    else if (!m_list->select(m_place))
        m_list->selectRow(0);
    showSelection();
}

QString ReviewPage::emptyText() const
{
    ReviewQuery rest = m_session->query();
    const bool mistakes = std::exchange(rest.mistakes, false);
    const bool conflicts =
        std::exchange(rest.filter.show, ReviewFilter::Show::All) == ReviewFilter::Show::Conflict;
    if (!m_session->failure().isEmpty())
        return m_session->failure();
    if (mistakes && !rest.narrows())
        return tr("No label looks wrong to the model.");
    if (std::exchange(rest.revisit, {}) && !rest.narrows())
        return tr("Every label was given or looked at since that class was added.");
    if (conflicts && !query().revisit && !rest.narrows())
        return tr("There is no conflict to settle.");
    return tr("No item matches. Esc clears the search and the filters.");
}

void ReviewPage::showEdit()
{
    if (!isVisible() || !m_workspace.isOpen())
        return;
    const Project& project = m_workspace.project();
    m_bar->offerMeaning(!m_workspace.project().log().encoder().empty() &&
                        !columnsWith(m_workspace.project().columns(), Role::Text).empty());
    m_bar->setClasses(project.labels().classes());
    m_session->model().forgetCells();
    m_list->fitColumns(project.labels(), showsConflicts());
    m_list->redraw();
    showSelection();
}

void ReviewPage::followUndo(std::span<const Event> action)
{
    if (!isVisible() || action.empty())
        return;
    const bool itemsOnly = std::ranges::none_of(action, [](const Event& event) { return event.item < 0; });
    if (!itemsOnly)
        refresh(true);
    else
        m_list->select(action.front().item);
}

bool ReviewPage::showsConflicts() const
{
    return query().filter.show == ReviewFilter::Show::Conflict;
}

bool ReviewPage::canAnswer() const
{
    // Keys that run ahead of a search must not land on the list that it replaces.
    return !m_session->listing() && m_list->selectedCount() > 0;
}

void ReviewPage::showSelection()
{
    if (!isVisible() || !m_workspace.isOpen())
        return;
    const Project& project = m_workspace.project();
    const ItemId item = m_list->current();
    const auto& suggestions = m_session->model().suggestions();
    if (item < 0)
        m_card->showMessage({}, {});
    else if (suggestions && suggestions->ofMistakes)
        m_card->showItem(
            project, item,
            tr("Suggested: %1").arg(predictionText(project, suggestions->predictions[std::size_t(item)])));
    else if (const Event* source = project.log().sourceOf(item); source && acceptsGuess(*source))
        m_card->showItem(project, item, tr("The guess was accepted"));
    else
        m_card->showItem(project, item, {});
    m_aside->showItem(item);

    const bool answerable = canAnswer();
    m_answer->showItem(project.labels().classes(), item, answerable);
    m_guess->showItem(answerable && m_list->selectedCount() == 1 ? item : -1);
    m_confirm->setEnabled(answerable);
    m_confirm->setVisible(query().rechecks());
    m_actions.setSelection([this] { return m_list->selected(); }, answerable ? item : -1);
    showSummary();
}

void ReviewPage::showSummary()
{
    if (!m_workspace.isOpen())
        return;
    const bool slow = m_session->listing() && !m_slow.isActive();
    m_progress->setVisible(slow);
    m_cancel->setVisible(slow);
    m_export->setEnabled(!m_session->listing() && !m_session->model().items().empty());
    if (slow)
        m_summary->setText(tr("Working…"));
    if (m_session->listing())
        return;
    const ReviewQuery& query = m_session->query();
    const std::size_t count = m_session->model().items().size();
    const std::size_t selected = m_list->selectedCount();
    const std::size_t copies = copiesAmong(m_workspace.project().labels(), m_session->model().items());
    QStringList parts{copies == 0 ? itemsText(count)
                                  : tr("%1, of which %2").arg(itemsText(count), copiesText(copies))};
    const std::size_t labeled = selected > 1 ? labeledAmong(m_list->selected(), {}) : 0;
    if (m_replaced > 0 && m_replacedAt == m_workspace.project().log().revision())
        parts << tr("Labels replaced: %1. Ctrl+Z brings them back").arg(countText(m_replaced));
    else if (selected > 1 && m_answer->ticks())
        parts << tr("%1 selected: a class’s key gives it to them all, or takes it away")
                     .arg(countText(selected));
    else if (count > 0 && query.mistakes && m_answer->ticks())
        parts << tr(
            "Worst first; the model can be wrong too. Keys add and remove classes, and Enter goes on");
    else if (labeled > 0)
        parts << tr("%1 selected: one key labels them all, and replaces the labels of %2")
                     .arg(countText(selected), countText(labeled));
    else if (selected > 1)
        parts << tr("%1 selected: one key labels them all").arg(countText(selected));
    else if (count > 0 && query.mistakes)
        parts << tr(
            "Worst first; the model can be wrong too. Enter keeps a label, another label corrects it");
    else if (const LabelClass* late = m_workspace.project().labels().findClass(query.revisit.value_or(-1));
             late && count > 0)
        parts << tr("Likeliest for “%1” first. Its key gives it, Enter keeps the label, and F5 ranks again")
                     .arg(shortText(late->name, 24));
    else if (count > 0 && showsConflicts())
        parts << tr("The label that you give settles the conflict");
    else if (m_listed != m_workspace.project().log().revision() &&
             (query.narrows() || query.sort.by != ReviewSort::By::Listed))
        parts << tr("Items keep their places until F5 lists them again");
    else if (count > 1)
        parts << tr("Select several with Shift or Ctrl");
    m_summary->setText(parts.join("  ·  "));
}

void ReviewPage::label(const Label& answer)
{
    if (!canAnswer())
        return;
    const auto change = [answer, mistakes = m_session->query().mistakes](Project& project,
                                                                         std::span<const ItemId> items) {
        if (!mistakes) {
            project.labelMany(items, answer);
            return;
        }
        project.asOneAction([&] {
            for (const ItemId item : items)
                project.confirm(item, answer);
        });
    };
    const std::size_t replaced = m_list->selectedCount() > 1 ? labeledAmong(m_list->selected(), answer) : 0;
    if (!m_actions.apply(change))
        return;
    m_replaced = replaced;
    m_replacedAt = m_workspace.project().log().revision();
    m_list->advance();
    // The key of a reason belongs to the items just excluded, and not to the one that is selected next.
    m_reasons->followLastAction();
    showSummary();
}

std::size_t ReviewPage::labeledAmong(const std::vector<ItemId>& items,
                                     const std::optional<Label>& except) const
{
    return std::size_t(std::ranges::count_if(items, [&](ItemId item) {
        const Mark mark = m_workspace.project().labels().markOf(item);
        return mark.state == Mark::State::Labeled && mark.label != except;
    }));
}

void ReviewPage::confirm()
{
    if (!canAnswer() || !query().rechecks())
        return;
    const auto change = [late = query().revisit.value_or(-1)](Project& project,
                                                              std::span<const ItemId> items) {
        project.asOneAction([&] {
            for (const ItemId item : items) {
                const Mark mark = project.labels().markOf(item);
                if (mark.state != Mark::State::Labeled)
                    continue;
                // A set that is kept now also says whether it has the late class.
                if (project.task().hasSets && project.labels().findClass(late))
                    project.setClass({&item, 1}, late, mark.label.has(late));
                project.confirm(item);
            }
        });
    };
    if (m_actions.apply(change))
        m_list->advance();
}

void ReviewPage::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_F5) {
        refresh(true);
    } else if (event->key() == Qt::Key_Up || event->key() == Qt::Key_Down) {
        m_list->setFocus();
    } else if (event->key() != Qt::Key_Escape) {
        QWidget::keyPressEvent(event);
    } else if (m_bar->query().narrows()) {
        ReviewQuery everything;
        everything.sort = m_bar->query().sort;
        m_bar->setQuery(everything);
        refresh(true);
    } else {
        emit left();
    }
}

void ReviewPage::showEvent(QShowEvent* event)
{
    if (event->spontaneous())
        return;
    m_session->setActive(true);
    refresh(true);
    showEdit();
}

void ReviewPage::hideEvent(QHideEvent* event)
{
    if (event->spontaneous())
        return;
    m_session->setActive(false);
    m_actions.setSelection(nullptr, -1);
}

} // namespace plateau
