#pragma once

#include <QAbstractItemDelegate>
#include <QCache>
#include <QPixmap>
#include <QSet>

class QAbstractItemView;

namespace plateau {

class PictureCache;

/// Draws a row of a ReviewModel as a thumbnail over its label. Only pictures in sight are decoded, on other
/// threads.
class TileDelegate final : public QAbstractItemDelegate
{
public:
    explicit TileDelegate(QAbstractItemView* view);

    static constexpr int usualSide = 104;
    void setSide(int pixels);

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override;
    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override;

private:
    void paintPicture(QPainter* painter, const QRect& area, const QString& path,
                      const QPalette& palette) const;

    PictureCache* m_decoder;
    int m_side = usualSide;
    QCache<QString, QPixmap> m_thumbnails{1000}; ///< A null one could not be read.
    mutable QSet<QString> m_asked;
};

} // namespace plateau
