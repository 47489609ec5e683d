#include "ui/review/ReviewList.h"

#include "ui/review/ReviewModel.h"
#include "ui/review/TileDelegate.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Theme.h"

#include <QCoreApplication>
#include <QGridLayout>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLabel>
#include <QListView>
#include <QStyledItemDelegate>
#include <QTableView>

#include <algorithm>
#include <array>

namespace plateau {
namespace {

/// By ReviewModel::Field.
constexpr std::array fieldOrders{
    ReviewSort::By::Item,       ReviewSort::By::Listed,    ReviewSort::By::Label, ReviewSort::By::Prediction,
    ReviewSort::By::Confidence, ReviewSort::By::Annotator, ReviewSort::By::Time,  ReviewSort::By::Note};

/// A pale selection, on which the classes' colours still read, and quiet text for all but content and label.
class RowDelegate final : public QStyledItemDelegate
{
public:
    using QStyledItemDelegate::QStyledItemDelegate;

protected:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override
    {
        QStyledItemDelegate::initStyleOption(option, index);
        QPalette& palette = option->palette;
        if (index.column() != ReviewModel::Content && index.column() != ReviewModel::Label &&
            index.column() < ReviewModel::FieldCount)
            palette.setBrush(QPalette::Text, palette.placeholderText());
        if (option->state.testFlag(QStyle::State_Selected))
            option->backgroundBrush =
                theme::mix(palette.base().color(), theme::colour(theme::Tone::Accent, palette), 0.2);
        option->state &= ~(QStyle::State_Selected | QStyle::State_HasFocus);
        if (const QVariant colour = index.data(Qt::DecorationRole); colour.isValid()) {
            option->icon = theme::swatch(colour.value<QColor>());
            option->decorationSize = {12, 12};
        }
    }
};

} // namespace

ReviewList::ReviewList(ReviewModel& model)
    : m_model(model)
    , m_table(new QTableView)
    , m_grid(new QListView)
    , m_message(theme::quietLabel())
{
    auto* layout = new QGridLayout(this);
    layout->setContentsMargins({});
    for (QAbstractItemView* view : std::initializer_list<QAbstractItemView*>{m_table, m_grid}) {
        view->setAccessibleName(tr("Items"));
        view->setSelectionMode(QAbstractItemView::ExtendedSelection);
        view->setEditTriggers(QAbstractItemView::NoEditTriggers);
        view->setTabKeyNavigation(false);
        view->installEventFilter(this);
        layout->addWidget(view, 0, 0);
    }
    m_message->setObjectName("listMessage");
    m_message->setAlignment(Qt::AlignCenter);
    m_message->setMargin(40);
    m_message->setAttribute(Qt::WA_TransparentForMouseEvents);
    layout->addWidget(m_message, 0, 0);
    setUpTable();
    setUpGrid();
    setGrid(false);
}

void ReviewList::setUpTable()
{
    m_table->setObjectName("reviewTable");
    m_table->setModel(&m_model);
    makePlain(m_table);
    m_table->setItemDelegate(new RowDelegate(this));
    m_table->setSelectionBehavior(QAbstractItemView::SelectRows);
    m_table->verticalHeader()->hide();
    m_table->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 12);
    connect(m_table->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            &ReviewList::selectionChanged);
    connect(m_table->selectionModel(), &QItemSelectionModel::currentRowChanged, this,
            &ReviewList::selectionChanged);

    QHeaderView* header = m_table->horizontalHeader();
    // With the table's selection, each repaint of a heading would ask whether every row is selected.
    header->setSelectionModel(new QItemSelectionModel(&m_model, this));
    disconnect(header, &QHeaderView::sectionPressed, m_table, nullptr);
    disconnect(header, &QHeaderView::sectionEntered, m_table, nullptr);
    header->setSortIndicatorShown(true);
    header->setSectionResizeMode(ReviewModel::Content, QHeaderView::Stretch);
    connect(header, &QHeaderView::sectionClicked, this, [this](int field) {
        showSort(m_sort);
        if (field < ReviewModel::FieldCount)
            emit sortRequested(fieldOrders.at(std::size_t(field)));
        else
            emit columnSortRequested(m_model.dataColumns().at(std::size_t(field - ReviewModel::FieldCount)));
    });
    showSort({});
}

void ReviewList::setUpGrid()
{
    m_grid->setObjectName("reviewGrid");
    m_grid->setItemDelegate(new TileDelegate(m_grid));
    m_grid->setFlow(QListView::LeftToRight);
    m_grid->setWrapping(true);
    m_grid->setResizeMode(QListView::Adjust);
    m_grid->setUniformItemSizes(true);
    m_grid->setSelectionRectVisible(true);
}

void ReviewList::setGrid(bool grid)
{
    QAbstractItemView* view = grid ? static_cast<QAbstractItemView*>(m_grid) : m_table;
    if (view == m_view)
        return;
    const ItemId item = m_view ? current() : -1;
    const bool focused = m_view && m_view->hasFocus();
    m_view = view;
    // The grid lays out every item, so it has the model only while it is on show.
    const QItemSelectionModel* old = m_grid->selectionModel();
    m_grid->setModel(grid ? &m_model : nullptr);
    if (old != m_grid->selectionModel())
        delete old;
    if (grid) {
        connect(m_grid->selectionModel(), &QItemSelectionModel::selectionChanged, this,
                &ReviewList::selectionChanged);
        connect(m_grid->selectionModel(), &QItemSelectionModel::currentChanged, this,
                &ReviewList::selectionChanged);
    }
    m_view->show();
    setFocusProxy(m_view);
    if (focused)
        setFocus();
    (grid ? static_cast<QWidget*>(m_table) : m_grid)->hide();
    select(item);
}

void ReviewList::setTileSide(int pixels)
{
    static_cast<TileDelegate*>(m_grid->itemDelegate())->setSide(pixels);
    m_grid->doItemsLayout();
}

/// A table's own columns stand in place of the content, after the label and the prediction.
void ReviewList::arrangeColumns()
{
    QHeaderView* header = m_table->horizontalHeader();
    m_table->setColumnHidden(ReviewModel::Content, !m_model.dataColumns().empty());
    for (const int field : {ReviewModel::Annotator, ReviewModel::Time, ReviewModel::Note})
        header->moveSection(header->visualIndex(field), header->count() - 1);
    for (int column = ReviewModel::FieldCount; column < header->count(); ++column)
        header->resizeSection(column, std::max(header->sectionSizeHint(column), 84));
}

void ReviewList::showSort(const ReviewSort& sort, std::optional<std::size_t> column)
{
    m_sort = sort;
    if (const auto shown = std::ranges::find(m_model.dataColumns(), column);
        shown != m_model.dataColumns().end())
        return m_table->horizontalHeader()->setSortIndicator(
            ReviewModel::FieldCount + int(shown - m_model.dataColumns().begin()),
            sort.descending ? Qt::DescendingOrder : Qt::AscendingOrder);
    const auto field = int(std::ranges::find(fieldOrders, sort.by) - fieldOrders.begin());
    m_table->horizontalHeader()->setSortIndicator(sort.by == ReviewSort::By::Listed ? -1 : field,
                                                  sort.descending ? Qt::DescendingOrder : Qt::AscendingOrder);
}

void ReviewList::setMessage(const QString& text)
{
    m_message->setText(text);
    m_message->setVisible(!text.isEmpty());
}

void ReviewList::fitColumns(const Labels& labels, bool conflicts)
{
    const auto widthOf = [this](const QString& text) { return fontMetrics().horizontalAdvance(text) + 16; };
    int name = 0;
    for (const LabelClass& entry : labels.classes())
        name = std::max(name, widthOf(shortText(entry.name, 14)));
    const QList<int> widths{widthOf("⚑ " + countText(labels.items().count())),
                            0,
                            std::max(conflicts ? 2 * name + 8 : name + 28, widthOf("(discarded)")),
                            name,
                            widthOf("00% (rare)"),
                            conflicts ? 120 : 0,
                            widthOf("00 MMM 00:00"),
                            labels.notes().empty() ? 0 : 110,
                            m_model.columnCount()};
    if (std::exchange(m_fitted, widths) == widths)
        return;
    arrangeColumns();
    m_table->setColumnHidden(ReviewModel::Note, labels.notes().empty());
    for (int field = 0; field < ReviewModel::FieldCount; ++field) {
        if (field != ReviewModel::Content)
            m_table->setColumnWidth(
                field,
                std::max(widths[field],
                         widthOf(m_model.headerData(field, Qt::Horizontal, Qt::DisplayRole).toString()) + 6));
    }
}

void ReviewList::redraw()
{
    m_view->viewport()->update();
}

ItemId ReviewList::current() const
{
    const QModelIndex index = m_view->currentIndex();
    return index.isValid() ? m_model.items()[std::size_t(index.row())] : -1;
}

std::vector<std::pair<int, int>> ReviewList::selectedRuns() const
{
    std::vector<std::pair<int, int>> ranges;
    for (const QItemSelectionRange& range : m_view->selectionModel()->selection())
        ranges.emplace_back(range.top(), range.bottom());
    std::ranges::sort(ranges);
    std::vector<std::pair<int, int>> runs;
    for (const auto& range : ranges) {
        if (runs.empty() || range.first > runs.back().second)
            runs.push_back(range);
        runs.back().second = std::max(runs.back().second, range.second);
    }
    return runs;
}

std::vector<ItemId> ReviewList::selected() const
{
    std::vector<ItemId> items;
    for (const auto& [first, last] : selectedRuns())
        items.insert(items.end(), m_model.items().begin() + first, m_model.items().begin() + last + 1);
    return items;
}

std::size_t ReviewList::selectedCount() const
{
    std::size_t count = 0;
    for (const auto& [first, last] : selectedRuns())
        count += std::size_t(last - first) + 1;
    return count;
}

bool ReviewList::select(ItemId item)
{
    const auto found = std::ranges::find(m_model.items(), item);
    if (found != m_model.items().end())
        selectRow(int(found - m_model.items().begin()));
    return found != m_model.items().end();
}

void ReviewList::selectRow(int row)
{
    const QModelIndex index = m_model.index(row, 0);
    const auto extent = m_view == m_table ? QItemSelectionModel::Rows : QItemSelectionModel::NoUpdate;
    // The view's own call also moves the anchor of Shift+arrow, but obeys the modifier keys that are down.
    m_view->setCurrentIndex(index);
    m_view->selectionModel()->select(index, QItemSelectionModel::ClearAndSelect | extent);
    m_view->scrollTo(index);
}

void ReviewList::advance()
{
    if (const auto runs = selectedRuns(); !runs.empty() && runs.back().second + 1 < m_model.rowCount())
        selectRow(runs.back().second + 1);
}

bool ReviewList::eventFilter(QObject* /*watched*/, QEvent* event)
{
    if (event->type() != QEvent::KeyPress)
        return false;
    const auto* press = static_cast<QKeyEvent*>(event);
    const int key = press->key();
    if (key == Qt::Key_Return || key == Qt::Key_Enter) {
        if (!press->isAutoRepeat())
            emit enterPressed();
        return true;
    }
    if (press->modifiers() & (Qt::ControlModifier | Qt::AltModifier | Qt::MetaModifier))
        return false;
    // Rows are selected whole, so these mean the ends of the list and not of the row.
    if (m_view == m_table && (key == Qt::Key_Home || key == Qt::Key_End)) {
        QKeyEvent toEnd(QEvent::KeyPress, key, press->modifiers() | Qt::ControlModifier);
        if (press->modifiers().testFlag(Qt::ShiftModifier))
            QCoreApplication::sendEvent(m_view, &toEnd);
        else
            selectRow(key == Qt::Key_Home ? 0 : m_model.rowCount() - 1);
        return true;
    }
    // Left to the view, a letter would search every row for a cell that starts with it.
    const bool printable = !press->text().isEmpty() && press->text().front().isPrint();
    if (printable)
        emit typed(press->text());
    return printable;
}

} // namespace plateau
