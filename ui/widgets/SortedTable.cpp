#include "ui/widgets/SortedTable.h"

#include "ui/widgets/Controls.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QHeaderView>
#include <QKeyEvent>

#include <numeric>

namespace plateau {

namespace {

class SortedItem final : public QTableWidgetItem
{
public:
    using QTableWidgetItem::QTableWidgetItem;

    bool operator<(const QTableWidgetItem& other) const override
    {
        const QVariant first = data(Qt::UserRole);
        const QVariant second = other.data(Qt::UserRole);
        if (first.isValid() != second.isValid())
            return first.isValid() ==
                   (tableWidget()->horizontalHeader()->sortIndicatorOrder() == Qt::AscendingOrder);
        if (first.isValid())
            return first.toDouble() < second.toDouble();
        return text().compare(other.text(), Qt::CaseInsensitive) < 0;
    }
};

} // namespace

SortedTable::SortedTable(const QString& name)
{
    setAccessibleName(name);
    makePlain(this);
    setSelectionMode(SingleSelection);
    verticalHeader()->hide();
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 8);
    horizontalHeader()->setResizeContentsPrecision(200);
}

void SortedTable::setContent(const std::vector<Column>& columns, const std::vector<Row>& rows)
{
    // Otherwise rows would move while they are filled.
    setSortingEnabled(false);
    if (std::exchange(m_columns, columns) != columns)
        horizontalHeader()->setSortIndicator(-1, Qt::AscendingOrder);
    setColumnCount(int(columns.size()));
    setRowCount(int(rows.size()));
    for (int column = 0; column < columnCount(); ++column) {
        setHorizontalHeaderItem(column, new QTableWidgetItem(columns[column].title));
        horizontalHeaderItem(column)->setToolTip(columns[column].hint);
        for (int row = 0; row < rowCount(); ++row) {
            const Cell& cell = rows[row][column];
            setItem(row, column, new SortedItem(cell.text));
            item(row, column)->setData(Qt::UserRole, cell.number ? QVariant(*cell.number) : QVariant());
        }
    }
    setSortingEnabled(true);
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
    QTableWidget::resizeEvent(event);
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
        QTableWidget::keyPressEvent(event);
    }
}

} // namespace plateau
