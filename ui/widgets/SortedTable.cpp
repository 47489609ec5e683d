#include "ui/widgets/SortedTable.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QHeaderView>
#include <QKeyEvent>
#include <QSortFilterProxyModel>
#include <QStandardItemModel>

#include <numeric>

namespace plateau {

namespace {

class NumberOrder final : public QSortFilterProxyModel
{
public:
    using QSortFilterProxyModel::QSortFilterProxyModel;

protected:
    [[nodiscard]] bool lessThan(const QModelIndex& left, const QModelIndex& right) const override
    {
        const QVariant first = left.data(Qt::UserRole);
        const QVariant second = right.data(Qt::UserRole);
        if (first.isValid() != second.isValid())
            return first.isValid() == (sortOrder() == Qt::AscendingOrder);
        if (first.isValid())
            return first.toDouble() < second.toDouble();
        return left.data().toString().compare(right.data().toString(), Qt::CaseInsensitive) < 0;
    }
};

} // namespace

SortedTable::SortedTable(const QString& name)
    : m_cells(new QStandardItemModel(this))
{
    auto* order = new NumberOrder(this);
    order->setDynamicSortFilter(false);
    order->setSourceModel(m_cells);
    setModel(order);
    setAccessibleName(name);
    setEditTriggers(NoEditTriggers);
    setTabKeyNavigation(false);
    setSelectionMode(SingleSelection);
    setHorizontalScrollMode(ScrollPerPixel);
    setShowGrid(false);
    setWordWrap(false);
    setAlternatingRowColors(true);
    verticalHeader()->hide();
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 8);
    horizontalHeader()->setHighlightSections(false);
    horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    horizontalHeader()->setResizeContentsPrecision(200);
    horizontalHeader()->setSortIndicator(-1, Qt::AscendingOrder);
    setSortingEnabled(true);
}

void SortedTable::setContent(std::vector<Column> columns, const std::vector<Row>& rows)
{
    if (columns != m_columns) {
        m_columns = std::move(columns);
        sortByColumn(-1, Qt::AscendingOrder);
        m_cells->clear();
        for (const Column& column : m_columns) {
            auto* heading = new QStandardItem(column.title);
            heading->setToolTip(column.hint);
            m_cells->setHorizontalHeaderItem(m_cells->columnCount(), heading);
        }
    }
    m_cells->setRowCount(int(rows.size()));
    for (int row = 0; row < std::ssize(rows); ++row) {
        for (int column = 0; column < std::ssize(rows[row]); ++column) {
            const Cell& cell = rows[row][column];
            const QModelIndex index = m_cells->index(row, column);
            m_cells->setData(index, cell.text);
            m_cells->setData(index, cell.number ? QVariant(*cell.number) : QVariant(), Qt::UserRole);
        }
    }
    model()->sort(horizontalHeader()->sortIndicatorSection(), horizontalHeader()->sortIndicatorOrder());
    fitColumns();
}

void SortedTable::fitColumns()
{
    std::vector<int> widths;
    for (int column = 0; column < std::ssize(m_columns); ++column) {
        // The header's own hint keeps room for a sort arrow in every column.
        const int heading = fontMetrics().horizontalAdvance(m_columns[column].title) + 22;
        widths.push_back(std::max(heading, sizeHintForColumn(column) + 4));
    }
    const int spare = std::max(0, viewport()->width() - std::reduce(widths.begin(), widths.end()));
    for (int column = 0; column < std::ssize(widths); ++column)
        setColumnWidth(column, widths[column] + (spare + column) / int(widths.size()));
}

void SortedTable::resizeEvent(QResizeEvent* event)
{
    QTableView::resizeEvent(event);
    fitColumns();
}

void SortedTable::copyAll() const
{
    QString text;
    const int columns = model()->columnCount();
    for (int row = -1; row < model()->rowCount(); ++row) {
        for (int column = 0; column < columns; ++column) {
            QString cell = row < 0 ? m_columns[column].title
                                   : model()->index(row, column).data().toString().simplified();
            // A spreadsheet would take a file called "=x" for a formula.
            const bool number = model()->index(row, column).data(Qt::UserRole).isValid();
            if (!number && !cell.isEmpty() && QStringView(u"=+-@").contains(cell.front()))
                cell.prepend('\'');
            text += cell + (column + 1 < columns ? '\t' : '\n');
        }
    }
    QGuiApplication::clipboard()->setText(text);
}

void SortedTable::keyPressEvent(QKeyEvent* event)
{
    const int column = currentIndex().column();
    const int key = event->key();
    if (event->matches(QKeySequence::Copy)) {
        copyAll();
    } else if (column >= 0 && (key == Qt::Key_Return || key == Qt::Key_Enter || key == Qt::Key_Space)) {
        const bool rising = horizontalHeader()->sortIndicatorSection() == column &&
                            horizontalHeader()->sortIndicatorOrder() == Qt::AscendingOrder;
        sortByColumn(column, rising ? Qt::DescendingOrder : Qt::AscendingOrder);
    } else {
        QTableView::keyPressEvent(event);
    }
}

} // namespace plateau
