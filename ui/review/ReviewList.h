#pragma once

#include "core/project/review/Review.h"

#include <QWidget>

class QAbstractItemView;
class QLabel;
class QListView;
class QTableView;

namespace plateau {

class ReviewModel;

/// The listed items, as a table or as a grid of thumbnails, and which of them are selected.
class ReviewList final : public QWidget
{
    Q_OBJECT

public:
    explicit ReviewList(ReviewModel& model);

    void setGrid(bool grid);
    /// Marks the column; it does not sort.
    void showSort(const ReviewSort& sort, std::optional<std::size_t> column = {});
    void setTileSide(int pixels);
    /// Stands in the middle of the list; empty for none.
    void setMessage(const QString& text);
    /// Gives the content all the width that the project's other columns do not need.
    void fitColumns(const Labels& labels, bool conflicts);
    void redraw();

    /// The item with the cursor; -1 if there is none.
    [[nodiscard]] ItemId current() const;
    [[nodiscard]] std::vector<ItemId> selected() const;
    [[nodiscard]] std::size_t selectedCount() const;
    /// Selects that item alone. @return false if it is not listed.
    bool select(ItemId item);
    void selectRow(int row);
    /// Selects the item after the last selected one, if there is one.
    void advance();

signals:
    void selectionChanged();
    void sortRequested(plateau::ReviewSort::By by);
    void columnSortRequested(std::size_t column);
    /// A printable key that no shortcut took.
    void typed(const QString& text);
    void enterPressed();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void setUpTable();
    void setUpGrid();
    void arrangeColumns();
    /// The first and last rows of each selected run, in order and apart.
    [[nodiscard]] std::vector<std::pair<int, int>> selectedRuns() const;

    ReviewModel& m_model;
    QTableView* m_table;
    QListView* m_grid;
    QAbstractItemView* m_view = nullptr; ///< The one on show.
    QLabel* m_message;
    ReviewSort m_sort;
    QList<int> m_fitted; ///< Widths that the user dragged stay until these change.
};

} // namespace plateau
