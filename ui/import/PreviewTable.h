#pragma once

#include "core/data/Table.h"

#include <QTableWidget>

namespace plateau {

/// The first rows of a table, under a role chooser for each column. Of a very wide table it shows the first
/// columns, the last, and the label column.
class PreviewTable : public QTableWidget
{
    Q_OBJECT

public:
    explicit PreviewTable(QWidget* parent = nullptr);

    void showTable(const Table& table);
    void showRoles(const std::vector<Column>& columns);
    void showNothing();

signals:
    void roleChosen(std::size_t column, plateau::Role role);

private:
    std::vector<std::size_t> m_columns; ///< For each column shown, its position in the table.
};

} // namespace plateau
