#include "ui/review/TileDelegate.h"

#include "ui/item/PictureCache.h"
#include "ui/review/ReviewModel.h"
#include "ui/widgets/Theme.h"

#include <QAbstractItemView>
#include <QPainter>
#include <QScrollBar>

namespace plateau {

namespace {
constexpr int tileMargin = 8;
} // namespace

TileDelegate::TileDelegate(QAbstractItemView* view)
    : QAbstractItemDelegate(view)
    , m_decoder(new PictureCache(this, 0))
{
    connect(m_decoder, &PictureCache::ready, this, [this, view](const QString& path, const QImage& image) {
        m_asked.remove(path);
        m_thumbnails.insert(path, new QPixmap(QPixmap::fromImage(image)));
        view->viewport()->update();
    });
    // What is still in sight is asked for again by the repaint.
    connect(view->verticalScrollBar(), &QScrollBar::valueChanged, this, [this, view] {
        m_decoder->dropWaiting();
        m_asked.clear();
        view->viewport()->update();
    });
}

void TileDelegate::setSide(int pixels)
{
    constexpr int pixelsKept = 1000 * usualSide * usualSide;
    m_side = pixels;
    m_decoder->dropWaiting();
    m_asked.clear();
    m_thumbnails.clear();
    m_thumbnails.setMaxCost(std::max(300, pixelsKept / (pixels * pixels)));
}

QSize TileDelegate::sizeHint(const QStyleOptionViewItem& option, const QModelIndex& /*index*/) const
{
    const int side = m_side + 2 * tileMargin;
    return {side, side + option.fontMetrics.height() + 8};
}

void TileDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option,
                         const QModelIndex& index) const
{
    const QPalette& palette = option.palette;
    const auto field = [&](ReviewModel::Field which, int role = Qt::DisplayRole) {
        return index.siblingAtColumn(which).data(role);
    };
    painter->save();
    painter->setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
    const bool selected = option.state.testFlag(QStyle::State_Selected);
    const bool focused = option.state.testFlag(QStyle::State_HasFocus);
    if (selected || focused) {
        const QColor accent = theme::colour(theme::Tone::Accent, palette);
        painter->setPen(QPen(accent, focused ? 2 : 1));
        painter->setBrush(theme::mix(palette.base().color(), accent, selected ? 0.2 : 0));
        painter->drawRoundedRect(QRectF(option.rect).adjusted(2.5, 2.5, -2.5, -2.5), 7, 7);
    }
    const QRect picture(option.rect.topLeft() + QPoint(tileMargin, tileMargin), QSize(m_side, m_side));
    paintPicture(painter, picture, index.data(ReviewModel::pictureRole).toString(), palette);

    // A label is solid; a prediction is quiet, and a question.
    const QRect caption(picture.left(), picture.bottom() + 5, m_side, option.fontMetrics.height() + 4);
    QString text = field(ReviewModel::Label).toString();
    const QString predicted = field(ReviewModel::Predicted).toString();
    const auto colour = field(ReviewModel::Label, Qt::DecorationRole).value<QColor>();
    if (colour.isValid()) {
        painter->setPen(Qt::NoPen);
        painter->setBrush(colour);
        painter->drawRoundedRect(caption, 4, 4);
        painter->setPen(theme::textOn(colour));
    } else {
        painter->setPen(palette.color(text.isEmpty() ? QPalette::PlaceholderText : QPalette::Text));
    }
    if (text.isEmpty() && !predicted.isEmpty())
        text = predicted + "? " + field(ReviewModel::Confidence).toString();
    if (!field(ReviewModel::Note).toString().isEmpty())
        text.prepend("✎ ");
    if (field(ReviewModel::Number).toString().startsWith(u'⚑'))
        text.prepend("⚑ ");
    painter->drawText(caption, Qt::AlignCenter,
                      option.fontMetrics.elidedText(text, Qt::ElideMiddle, caption.width() - 4));
    painter->restore();
}

void TileDelegate::paintPicture(QPainter* painter, const QRect& area, const QString& path,
                                const QPalette& palette) const
{
    const QPixmap* thumbnail = m_thumbnails.object(path);
    if (thumbnail && !thumbnail->isNull()) {
        QRect fitted({}, thumbnail->size().scaled(area.size(), Qt::KeepAspectRatio));
        fitted.moveCenter(area.center());
        painter->drawPixmap(fitted, *thumbnail);
        return;
    }
    painter->fillRect(area, palette.alternateBase());
    if (thumbnail || path.isEmpty()) {
        painter->setPen(palette.placeholderText().color());
        painter->drawText(area, Qt::AlignCenter, ReviewModel::tr("No picture"));
    } else if (!m_asked.contains(path)) {
        m_asked.insert(path);
        m_decoder->request(path, qRound(m_side * painter->device()->devicePixelRatio()));
    }
}

} // namespace plateau
