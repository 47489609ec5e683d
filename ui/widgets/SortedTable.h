#pragma once

#include <QTableWidget>

#include <optional>
#include <vector>

namespace plateau {

/// A read-only table that sorts by a click on a heading, or by Enter or Space in a column. Cells with a
/// number sort by it, and come before those without. Ctrl+C copies the table.
class SortedTable final : public QTableWidget
{
public:
    struct Column
    {
        QString title;
        QString hint;

        bool operator==(const Column&) const = default;
    };

    struct Cell
    {
        QString text;
        std::optional<double> number;
    };

    using Row = std::vector<Cell>;

    explicit SortedTable(const QString& name);

    /// The order and the scroll position stay, as long as the columns do.
    void setContent(const std::vector<Column>& columns, const std::vector<Row>& rows);

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void fitColumns();
    void copyAll() const;

    std::vector<Column> m_columns;
};

} // namespace plateau
