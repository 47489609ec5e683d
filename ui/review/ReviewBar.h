#pragma once

#include "ui/review/ReviewQuery.h"

#include <QTimer>
#include <QWidget>

class QComboBox;
class QLineEdit;
class QPushButton;
class QSlider;

namespace plateau {

/// The search field, the filters and the order.
class ReviewBar final : public QWidget
{
    Q_OBJECT

public:
    ReviewBar();

    [[nodiscard]] ReviewQuery query() const;
    /// Does not emit changed().
    void setQuery(const ReviewQuery& query);
    /// Emits changed() if a class that is filtered on has gone.
    void setClasses(const std::vector<LabelClass>& classes);
    /// Offers the choice between thumbnails and the table, and starts with thumbnails.
    void setHasPictures(bool pictures);
    /// Offers what suits the project: ways to search its texts, and a filter on its other columns.
    void setColumns(const std::vector<Column>& columns);
    void offerMeaning(bool offered);
    /// As sortBy().
    void sortByColumn(std::size_t column);
    /// Sorts that way, or turns the order round if it is sorted so already.
    void sortBy(ReviewSort::By by);
    void focusSearch();

signals:
    void changed();
    void gridChosen(bool grid);
    void tileSideChosen(int pixels);
    /// Enter or Down in the search field.
    void searchEnded();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    [[nodiscard]] QComboBox* makeChoice(const char* name, const QString& purpose);
    void announce();
    void chooseGrid(bool grid);

    QLineEdit* m_search;
    QComboBox* m_match;
    QPushButton* m_likeChip;
    QComboBox* m_show;
    QComboBox* m_label;
    QComboBox* m_predicted;
    QComboBox* m_order;
    QPushButton* m_grid;
    QComboBox* m_column;
    QLineEdit* m_condition;
    QSlider* m_tileSide;
    std::optional<std::size_t> m_sortColumn;
    bool m_columnDescends = false;
    bool m_isGrid = false;
    QTimer m_typing;
    std::optional<ItemId> m_like;
    std::optional<ClassId> m_revisit; ///< It shares the chip of m_like.
    std::vector<LabelClass> m_classes;
};

} // namespace plateau
