#pragma once

#include "core/base/Ids.h"
#include "core/data/ColumnSpread.h"
#include "ui/item/TextMarks.h"
#include "ui/widgets/Controls.h"

#include <vector>

namespace plateau {

class CellsView;
class ImageView;
class PictureCache;
class Project;
struct Column;

/// Shows one item: its pictures, its texts and its other cells. Never the cell of the label column.
class ItemCard final : public QFrame
{
    Q_OBJECT

public:
    explicit ItemCard(QWidget* parent = nullptr);

    /// @param remark a few words above the item, such as why it is asked.
    /// @return false if the item could not be read; the card then says why.
    bool showItem(const Project& project, ItemId item, const QString& remark);
    void showCells(const std::vector<Column>& columns, const std::vector<std::string>& cells, ItemId item,
                   const QString& remark, const QString& imageFolder = {});
    void showMessage(const QString& headline, const QString& text);

    /// Off at first: an ignored column may give the answer away. Applies from the next showItem().
    void setShowsIgnoredColumns(bool shown) { m_showsIgnored = shown; }

    /// These are marked beside the classes' keywords.
    void markSearch(const QString& query);
    void markReasons(std::vector<TextMark> reasons);
    /// Drops the keywords and the spread of the columns.
    void forgetProject();

    /// Takes the keyboard, so that the arrow and page keys scroll the item.
    void takeFocus();

    /// Multiplies the zoom of the item's pictures, or else of the text; 0 resets it. While pictures are
    /// zoomed, the arrow keys pan.
    void zoomPictures(double factor);

signals:
    void relinkRequested();

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void preloadPictures(const Project& project);
    void showPictures(const QStringList& paths);
    void applyMarks();

    QuietLine* m_number;
    QuietLine* m_remark;
    PictureCache* m_cache;
    QWidget* m_pictureRow;
    std::vector<ImageView*> m_pictures;
    CellsView* m_cells;
    QWidget* m_message;
    QLabel* m_headline;
    QLabel* m_text;
    bool m_showsIgnored = false;
    std::vector<TextMark> m_keywords;
    std::vector<TextMark> m_reasons;
    QString m_query;
    ColumnSpread m_spread;
    QString m_spreadOf; ///< The project's path, and its number of items.
};

} // namespace plateau
