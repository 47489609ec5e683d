#include "ui/review/FullTextPage.h"

#include "core/data/References.h"
#include "core/goals/find/Stages.h"
#include "core/project/review/FullTextPlace.h"
#include "ui/item/Aside.h"
#include "ui/item/ItemCard.h"
#include "ui/item/ItemWords.h"
#include "ui/item/LabelActions.h"
#include "ui/item/ProblemBanner.h"
#include "ui/item/ReasonBar.h"
#include "ui/session/Workspace.h"
#include "ui/widgets/Dialog.h"
#include "ui/widgets/KeyButton.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/PathField.h"
#include "ui/widgets/TextTable.h"
#include "ui/widgets/Theme.h"

#include <QDesktopServices>
#include <QDir>
#include <QDropEvent>
#include <QFileInfo>
#include <QHeaderView>
#include <QMimeData>
#include <QShortcut>
#include <QSplitter>

#include <algorithm>
#include <array>

namespace plateau {
namespace {

QString fateTitle(const Fate& fate)
{
    switch (fate.stage) {
    case Stage::Included:
        return FullTextPage::tr("Included");
    case Stage::FullTextExcluded:
        return fate.reason.empty() ? FullTextPage::tr("Excluded, no reason")
                                   : FullTextPage::tr("Excluded: %1").arg(shortText(fate.reason, 60));
    case Stage::NotRetrieved:
        return FullTextPage::tr("Not retrieved");
    case Stage::FullTextConflict:
        return FullTextPage::tr("Screeners disagree");
    default:
        return {};
    }
}

QString placeText(const QUrl& url)
{
    return url.isLocalFile() ? QDir::toNativeSeparators(url.toLocalFile()) : url.toDisplayString();
}

} // namespace

FullTextPage::FullTextPage(Workspace& workspace, LabelActions& actions)
    : m_workspace(workspace)
    , m_actions(actions)
    , m_summary(new QuietLine)
    , m_list(new TextTable(tr("Records that screening included")))
    , m_card(new ItemCard)
    , m_aside(new Aside(workspace, actions))
    , m_place(new QuietLine)
    , m_reasons(new ReasonBar(workspace))
{
    setObjectName("fullTextPage");
    setFocusProxy(m_list);
    setAcceptDrops(true);
    m_summary->setObjectName("fullTextSummary");
    m_place->setObjectName("fullTextPlace");
    m_list->setSelectionBehavior(QAbstractItemView::SelectRows);
    m_list->setWordWrap(false);

    m_open = addButton(tr("Open the full text"), Qt::Key_O, [this] { openFullText(); });
    QLayout* place = hbox({m_open,
                           addButton(tr("Attach a PDF or link…"), Qt::Key_A, [this] { askToAttach({}); }),
                           {m_place, 1}},
                          8);
    const auto decision = [this](const QString& caption, Qt::Key key, FullText made, const QColor& colour) {
        return BoxPart(addButton(caption, key, [this, made] { decide(made); }, colour), 1);
    };
    QLayout* decisions =
        hbox({decision(tr("Include"), Qt::Key_1, FullText::Included, theme::classColour(0)),
              decision(tr("Exclude"), Qt::Key_2, FullText::Excluded, theme::classColour(1)),
              decision(tr("Not retrieved"), Qt::Key_N, FullText::NotRetrieved, QColor(0x5b, 0x64, 0x72))},
             8);
    QLayout* edits =
        hbox({addButton(tr("Clear"), Qt::SHIFT | Qt::Key_Delete, [this] { decide(FullText::Open); }),
              buttonFor(actions.undo, tr("Undo")), Stretch{1}},
             8);
    QWidget* listSide = withLayout(new QWidget, vbox({m_summary, {m_list, 1}, Stretch(), edits}, 8));
    QWidget* recordSide = withLayout(
        new QWidget, vbox({{hbox({{m_card, 2}, {m_aside, 1}}), 1}, place, decisions, m_reasons}, 10));
    auto* problem = new ProblemBanner(workspace);
    withLayout(this, vbox({problem, {splitterOf(Qt::Horizontal, listSide, recordSide, 42), 1}}, 12),
               {16, 12, 16, 4});

    connect(problem, &ProblemBanner::retrying, m_list, qOverload<>(&QWidget::setFocus));
    connect(m_reasons, &ReasonBar::chosen, this,
            [this](const std::string& reason) { decide(FullText::Excluded, reason); });
    connect(m_list->selectionModel(), &QItemSelectionModel::currentRowChanged, this,
            &FullTextPage::showRecord);
    connect(&workspace, &Workspace::projectChanged, this, [this] {
        m_items.clear();
        m_list->setContent({});
        m_card->forgetProject();
    });
    connect(&workspace, &Workspace::edited, this, &FullTextPage::refresh);
    connect(&workspace, &Workspace::undone, this, [this](std::span<const Event> action) {
        if (isVisible() && !action.empty())
            select(action.back().item);
    });
}

KeyButton* FullTextPage::addButton(const QString& caption, const QKeySequence& key,
                                   const std::function<void()>& act, const QColor& colour)
{
    auto* button = new KeyButton(caption, key.toString(QKeySequence::NativeText), colour);
    connect(button, &QPushButton::clicked, this, act);
    (new QShortcut(key, button, this, act))->setAutoRepeat(false);
    return m_buttons.emplace_back(button);
}

void FullTextPage::refresh()
{
    if (!isVisible() || !m_workspace.isOpen())
        return;
    const Project& project = m_workspace.project();
    if (!screensRecords(project.settings()))
        return emit left();
    const ItemId selected = current();
    m_items = soughtItems(project.log(), project.settings());
    QStringList numbers;
    std::array<std::size_t, stageCount> counts{};
    for (const ItemId item : m_items) {
        numbers << countText(std::size_t(item) + 1);
        ++counts.at(std::size_t(fateOf(project.log(), project.settings(), item).stage));
    }
    m_list->setContent({.rows = numbers,
                        .columns = {tr("Record"), tr("Decision")},
                        .text = [this](int row, int column) { return cellText(row, column); },
                        .alignment = Qt::AlignLeft | Qt::AlignVCenter});
    m_list->setMaximumHeight(QWIDGETSIZE_MAX);
    m_list->horizontalHeader()->setSectionResizeMode(1, QHeaderView::Fixed);
    m_list->setColumnWidth(1, fontMetrics().horizontalAdvance('0') * 26);

    QStringList parts;
    for (const auto& [stage, phrase] : {std::pair(Stage::Sought, tr("%1 to assess")),
                                        {Stage::FullTextConflict, tr("%1 disputed")},
                                        {Stage::Included, tr("%1 included")},
                                        {Stage::FullTextExcluded, tr("%1 excluded")},
                                        {Stage::NotRetrieved, tr("%1 not retrieved")}}) {
        if (const std::size_t count = counts.at(std::size_t(stage)); count > 0 || stage == Stage::Sought)
            parts << phrase.arg(countText(count));
    }
    m_summary->setText(parts.join("  ·  "));
    select(selected);
    if (current() < 0)
        selectWaiting(0);
    if (current() < 0)
        m_list->selectRow(0);
    showRecord();
}

QString FullTextPage::cellText(int row, int column) const
{
    const Project& project = m_workspace.project();
    const ItemId item = m_items.at(std::size_t(row));
    if (column == 1)
        return fateTitle(fateOf(project.log(), project.settings(), item));
    QString text;
    const QString failure = failureOf([&] {
        const std::optional<std::size_t> title = referenceColumn(project.columns(), "title");
        const std::vector<std::string> cells = readableCells(project.columns(), project.cells(item));
        text = title && !cells[*title].empty() ? shortText(cells[*title], 200)
                                               : rowGist(project.columns(), cells);
    });
    return failure.isEmpty() ? text : failure;
}

ItemId FullTextPage::current() const
{
    const int row = m_list->currentIndex().row();
    return row >= 0 && row < std::ssize(m_items) ? m_items[std::size_t(row)] : -1;
}

void FullTextPage::select(ItemId item)
{
    if (const auto found = std::ranges::find(m_items, item); found != m_items.end())
        m_list->selectRow(int(found - m_items.begin()));
}

void FullTextPage::selectWaiting(int row)
{
    const Project& project = m_workspace.project();
    for (std::size_t step = 0; step < m_items.size(); ++step) {
        const ItemId item = m_items[(std::size_t(row) + step) % m_items.size()];
        const Stage stage = fateOf(project.log(), project.settings(), item).stage;
        if (stage == Stage::Sought || stage == Stage::FullTextConflict)
            return select(item);
    }
}

void FullTextPage::showRecord()
{
    if (!isVisible() || !m_workspace.isOpen())
        return;
    const Project& project = m_workspace.project();
    const ItemId item = current();
    const Fate fate = item < 0 ? Fate() : fateOf(project.log(), project.settings(), item);
    m_url.clear();
    QString failure;
    if (item < 0) {
        m_card->showMessage(tr("No full texts yet"),
                            tr("The records that you include in screening come here."));
    } else {
        m_card->showItem(project, item, fateTitle(fate));
        failure = failureOf([&] { m_url = fullTextPlace(project, item); });
    }
    m_aside->showItem(item);
    for (KeyButton* button : m_buttons)
        button->setEnabled(item >= 0);
    m_open->setEnabled(!m_url.isEmpty());
    m_place->setText(m_url.isEmpty() ? failure : placeText(m_url));
    m_reasons->offer(fate.stage == Stage::FullTextExcluded && fate.reason.empty()
                         ? tr("Why is it excluded? The flow diagram counts each reason.")
                         : tr("Or exclude it for a reason:"),
                     item >= 0, fate.reason);
}

void FullTextPage::decide(FullText decision, const std::string& reason)
{
    const ItemId item = current();
    const bool isSaved = m_workspace.edit(
        [item, decision, reason](Project& project) { project.decideFullText({&item, 1}, decision, reason); });
    // An exclusion stays on screen for the key of its reason.
    if (isSaved && decision != FullText::Open && (decision != FullText::Excluded || !reason.empty()))
        selectWaiting(m_list->currentIndex().row());
}

void FullTextPage::openFullText()
{
    if (!QDesktopServices::openUrl(m_url))
        m_place->setText(tr("No program could open %1").arg(placeText(m_url)));
}

void FullTextPage::askToAttach(const QString& suggested)
{
    const ItemId item = current();
    auto* dialog = new Dialog(tr("Full Text of Item %1").arg(countText(std::size_t(item) + 1)), 560, this);
    auto* field = new PathField("fullTextPath", tr("PDF file, link or DOI"), PathField::Purpose::Open,
                                {tr("PDF documents (*.pdf)")});
    field->setFolder(QFileInfo(m_workspace.path()).path());
    field->edit()->setText(suggested.isEmpty() ? placeText(m_url) : suggested);
    field->edit()->selectAll();
    dialog->addForm()->addRow(tr("&PDF, link or DOI"), field);
    dialog->body->addWidget(theme::quietLabel(
        tr("A PDF stays where it is, and only links go to other screeners. An empty field removes both.")));
    dialog->addButtons(tr("Attach"));
    dialog->setCheck([this, item, field] {
        const QString typed = field->edit()->text().trimmed();
        const QString place = typed.contains("://") || !webLinkIn(typed).isEmpty() ? typed : field->path();
        return m_workspace.attempt([&](Project& project) { project.attachFullText(item, place); }, {})
            .value_or(QString());
    });
    emit dialogRequested(dialog);
}

void FullTextPage::showEvent(QShowEvent* event)
{
    if (event->spontaneous())
        return;
    // Undo and redo work here, but no action that would change a record's label.
    m_actions.setSelection([] { return std::vector<ItemId>(); }, -1);
    refresh();
}

void FullTextPage::hideEvent(QHideEvent* event)
{
    if (!event->spontaneous())
        m_actions.setSelection(nullptr, -1);
}

void FullTextPage::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Escape)
        emit left();
    else
        QWidget::keyPressEvent(event);
}

void FullTextPage::dragEnterEvent(QDragEnterEvent* event)
{
    if (current() >= 0 && event->mimeData()->urls().size() == 1) {
        event->setDropAction(Qt::CopyAction);
        event->accept();
    }
}

void FullTextPage::dropEvent(QDropEvent* event)
{
    event->setDropAction(Qt::CopyAction);
    event->accept();
    askToAttach(placeText(event->mimeData()->urls().front()));
}

} // namespace plateau
