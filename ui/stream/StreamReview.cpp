#include "ui/stream/StreamReview.h"

#include "core/project/stream/StreamSearch.h"
#include "core/wording/Phrases.h"
#include "ui/item/ClassBar.h"
#include "ui/item/ItemCard.h"
#include "ui/item/ItemWords.h"
#include "ui/item/ProblemBanner.h"
#include "ui/session/Job.h"
#include "ui/session/StreamSession.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/TextTable.h"

#include <QComboBox>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLineEdit>

namespace plateau {

namespace {

/// The first rows of the choice of what to show; a row for each class follows.
enum StreamShow { EveryItem, OnlyLabeled, OnlyPredicted, FirstClass };
enum StreamField { StreamNumber, StreamLabel, StreamPrediction, StreamContent };

} // namespace

StreamReview::StreamReview(StreamSession& session)
    : m_session(session)
    , m_search(new QLineEdit)
    , m_show(new QComboBox)
    , m_table(new TextTable(tr("Items that have passed")))
    , m_summary(new QuietLine)
    , m_card(new ItemCard)
    , m_classes(new ClassBar)
    , m_job(new Job(this))
{
    m_search->setAccessibleName(tr("Search"));
    m_search->setPlaceholderText(tr("Search for words"));
    m_show->setAccessibleName(tr("Which items to show"));
    m_table->setSelectionBehavior(QAbstractItemView::SelectRows);
    m_table->verticalHeader()->hide();
    m_table->horizontalHeader()->setSectionResizeMode(QHeaderView::Interactive);
    m_table->horizontalHeader()->setStretchLastSection(true);
    setFocusProxy(m_table);

    QLayout* list = vbox({hbox({{m_search, 1}, m_show}), {m_table, 1}, m_summary, m_classes});
    withLayout(this, vbox({new ProblemBanner(session), {hbox({{list, 2}, {m_card, 1}}), 1}}),
               {16, 12, 16, 4});

    connect(m_search, &QLineEdit::textEdited, this, &StreamReview::list);
    connect(m_search, &QLineEdit::returnPressed, m_table, qOverload<>(&QWidget::setFocus));
    connect(m_show, &QComboBox::activated, this, &StreamReview::list);
    connect(m_table->selectionModel(), &QItemSelectionModel::currentRowChanged, this,
            &StreamReview::showCurrent);
    connect(m_job, &Job::failed, m_summary, &QLabel::setText);
    connect(m_classes, &ClassBar::chosen, this, [this](ClassId id) {
        if (current() >= 0 && !busy() && m_session.correct(current(), id))
            m_table->selectRow(std::min(m_table->currentIndex().row() + 1, int(m_items.size()) - 1));
        m_table->viewport()->update();
    });
}

void StreamReview::open(ItemId item)
{
    m_wanted = item;
    m_search->clear();
    m_show->setCurrentIndex(EveryItem);
    list();
}

void StreamReview::focusSearch()
{
    m_search->setFocus();
    m_search->selectAll();
}

bool StreamReview::busy() const
{
    return m_job->busy();
}

void StreamReview::list()
{
    const int show = m_show->currentIndex();
    StreamQuery query{m_search->text()};
    if (show == OnlyLabeled || show == OnlyPredicted)
        query.isLabeled = show == OnlyLabeled;
    if (show >= FirstClass)
        query.ofClass = show - FirstClass;
    m_card->markSearch(query.words);
    const auto work = [path = m_session.path(), count = m_session.project().record().tally.seen, query](
                          const Progress& progress) { return searchStream(path, count, query, progress); };
    m_job->run(work, [this](std::vector<ItemId> items) {
        m_items = std::move(items);
        showList();
    });
}

void StreamReview::showList()
{
    m_table->setContent(
        {.rows = QStringList(qsizetype(m_items.size()), QString()),
         .columns = {tr("Item"), tr("Label"), tr("Prediction"), tr("Content")},
         .text = [this](int row, int column) { return cellText(m_items[std::size_t(row)], column); },
         .alignment = Qt::AlignLeft | Qt::AlignVCenter});
    m_table->setMaximumHeight(QWIDGETSIZE_MAX);
    const auto wanted = std::ranges::find(m_items, std::exchange(m_wanted, -1));
    m_table->selectRow(wanted == m_items.end() ? 0 : int(wanted - m_items.begin()));
    m_summary->setText(
        tr("%1  ·  A class’s key corrects the item for the export. The stream waits meanwhile.")
            .arg(itemsText(m_items.size())));
    showCurrent();
}

ItemId StreamReview::current() const
{
    const auto row = std::size_t(m_table->currentIndex().row());
    return m_session.isOpen() && row < m_items.size() ? m_items[row] : -1;
}

QString StreamReview::cellText(ItemId id, int column) const
{
    if (column == StreamNumber || !m_session.isOpen())
        return countText(std::size_t(id) + 1);
    try {
        const StreamItem item = m_session.project().item(id);
        const ClassId shown = column == StreamLabel ? item.label : item.prediction;
        if (column == StreamContent)
            return rowGist(m_session.project().columns(), item.cells);
        return shown < 0 ? QString() : shortText(m_session.classes()[shown].name, 40);
    } catch (const Error&) {
        return tr("(cannot be read)");
    }
}

void StreamReview::showCurrent()
{
    try {
        if (current() < 0)
            m_card->showMessage({}, {});
        else
            m_card->showCells(m_session.project().columns(), m_session.project().item(current()).cells,
                              current(), {});
    } catch (const Error& error) {
        m_card->showMessage(tr("This item cannot be read"), QString::fromUtf8(error.what()));
    }
}

void StreamReview::showEvent(QShowEvent* event)
{
    if (event->spontaneous() || !m_session.isOpen())
        return;
    m_session.hold();
    m_classes->setClasses(m_session.classes());
    m_show->clear();
    m_show->addItems({tr("All items"), tr("Labeled"), tr("Only predicted")});
    for (const LabelClass& each : m_session.classes())
        m_show->addItem(shortText(each.name, 40));
    list();
}

void StreamReview::hideEvent(QHideEvent* event)
{
    if (event->spontaneous())
        return;
    m_job->abandon();
    m_session.release();
}

void StreamReview::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Escape)
        emit left();
    else
        QWidget::keyPressEvent(event);
}

} // namespace plateau
