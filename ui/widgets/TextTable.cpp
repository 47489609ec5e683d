#include "ui/widgets/TextTable.h"

#include "ui/widgets/Controls.h"

#include <QHeaderView>

namespace plateau {

class TextTable::Model final : public QAbstractTableModel
{
public:
    using QAbstractTableModel::QAbstractTableModel;

    void set(Content content)
    {
        if (content.rows == m_content.rows && content.columns == m_content.columns) {
            m_content = std::move(content);
            if (hasIndex(0, 0))
                emit dataChanged(index(0, 0), index(rowCount({}) - 1, columnCount({}) - 1));
            return;
        }
        beginResetModel();
        m_content = std::move(content);
        endResetModel();
    }

    [[nodiscard]] int rowCount(const QModelIndex& parent) const override
    {
        return parent.isValid() ? 0 : int(m_content.rows.size());
    }
    [[nodiscard]] int columnCount(const QModelIndex& parent) const override
    {
        return parent.isValid() ? 0 : int(m_content.columns.size());
    }

    [[nodiscard]] QVariant data(const QModelIndex& cell, int role) const override
    {
        if (role == Qt::DisplayRole)
            return m_content.text(cell.row(), cell.column());
        if (role == Qt::BackgroundRole && m_content.tint)
            return m_content.tint(cell.row(), cell.column());
        return role == Qt::TextAlignmentRole ? QVariant(int(m_content.alignment)) : QVariant();
    }

    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override
    {
        if (role != Qt::DisplayRole)
            return {};
        return (orientation == Qt::Horizontal ? m_content.columns : m_content.rows).value(section);
    }

private:
    Content m_content;
};

TextTable::TextTable(const QString& name, QWidget* parent)
    : QTableView(parent)
    , m_model(new Model(this))
{
    setModel(m_model);
    setAccessibleName(name);
    makePlain(this);
    setSelectionMode(SingleSelection);
    setCornerButtonEnabled(false);
    horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    horizontalHeader()->setMinimumSectionSize(fontMetrics().horizontalAdvance('0') * 7);
    verticalHeader()->setHighlightSections(false);
}

void TextTable::setContent(Content content)
{
    horizontalHeader()->setDefaultAlignment(content.alignment);
    m_model->set(std::move(content));
    // No taller than its rows, so that no empty gutter runs below them.
    setMaximumHeight(horizontalHeader()->sizeHint().height() +
                     verticalHeader()->defaultSectionSize() * std::min(m_model->rowCount({}), 1000) +
                     2 * frameWidth() + 1);
}

void TextTable::setRows(const QList<QStringList>& rows)
{
    QStringList names;
    for (const QStringList& row : rows.mid(1))
        names << row.front();
    setContent(
        {names, rows.front().mid(1), [rows](int row, int column) { return rows[row + 1][column + 1]; }});
}

QSize TextTable::sizeHint() const
{
    constexpr int mostRows = 16;
    return {QTableView::sizeHint().width(),
            std::min(maximumHeight(), mostRows * verticalHeader()->defaultSectionSize())};
}

} // namespace plateau
