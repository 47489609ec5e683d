#include "ui/item/ImageView.h"

#include "ui/item/PictureCache.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Layouts.h"

#include <QFileInfo>
#include <QPainter>
#include <QWheelEvent>

#include <algorithm>
#include <cmath>

namespace plateau {

ImageView::ImageView(PictureCache& cache, QWidget* parent)
    : QWidget(parent)
    , m_cache(cache)
    , m_failure(new QWidget)
    , m_reason(plainLabel())
{
    setAccessibleName(tr("Picture to label"));
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    setMinimumSize(80, 80);

    auto* relink = new PageButton(tr("Relink…"));
    relink->setObjectName("relink");
    m_relink = relink;
    m_reason->setObjectName("pictureFailure");
    m_reason->setAlignment(Qt::AlignCenter);
    m_reason->setWordWrap(true);
    withLayout(m_failure, vbox({Stretch(), m_reason, hbox({Stretch(), relink, Stretch()}), Stretch()}, 14));
    withLayout(this, vbox({m_failure}));
    m_failure->hide();

    connect(relink, &QPushButton::clicked, this, &ImageView::relinkRequested);
    connect(&cache, &PictureCache::ready, this, &ImageView::take);
}

void ImageView::load(const QString& path)
{
    if (path != m_path) {
        m_path = path;
        m_image = m_scaled = {};
        m_failure->hide();
        setZoom(1);
    }
    m_cache.request(path);
}

void ImageView::take(const QString& path, const QImage& image)
{
    if (path != m_path || (m_zoom > 1 && image.width() <= m_image.width()))
        return;
    m_image = image;
    m_scaled = {};
    if (image.isNull()) {
        const bool isThere = QFileInfo::exists(path);
        m_reason->setText(
            isThere ? tr("This picture cannot be read.\nReplace its file, or discard the item.")
                    : tr("This picture is missing.\nIf its folder has moved, say where it is now."));
        m_relink->setVisible(!isThere);
    }
    m_failure->setVisible(image.isNull());
    update();
}

QRectF ImageView::pictureRect() const
{
    if (m_image.isNull())
        return {};
    // A thumbnail blown up to fill the card is harder to recognise than a smaller one.
    const QSize room = size().boundedTo((m_image.size() * 10).expandedTo({280, 280}));
    const QSizeF shown = QSizeF(m_image.size()).scaled(room, Qt::KeepAspectRatio) * m_zoom;
    QRectF place({}, shown.expandedTo({1, 1}));
    place.moveCenter(QRectF(rect()).center() + m_offset);
    return place;
}

void ImageView::setZoom(double zoom)
{
    zoomAround(zoom, QRectF(rect()).center());
}

void ImageView::zoomAround(double zoom, QPointF fixed)
{
    const double before = m_zoom;
    m_zoom = m_image.isNull() || zoom < 1.01 ? 1 : std::min(zoom, 32.0);
    if (before == 1 && m_zoom > 1 && std::max(m_image.width(), m_image.height()) == PictureCache::fittedSide)
        m_cache.request(m_path, PictureCache::zoomedSide);
    setCursor(m_zoom > 1 ? Qt::OpenHandCursor : Qt::ArrowCursor);
    pan((QRectF(rect()).center() + m_offset - fixed) * (m_zoom / before - 1));
}

void ImageView::pan(QPointF distance)
{
    const QSizeF slack = ((pictureRect().size() - QSizeF(size())) / 2).expandedTo({0, 0});
    m_offset = {std::clamp(m_offset.x() + distance.x(), -slack.width(), slack.width()),
                std::clamp(m_offset.y() + distance.y(), -slack.height(), slack.height())};
    update();
}

void ImageView::paintEvent(QPaintEvent* /*event*/)
{
    if (m_image.isNull())
        return;
    QPainter painter(this);
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    const QRect target = pictureRect().toRect();
    // The painter's filter looks at four pixels, which is too few for shrinking.
    const QSize pixels = target.size() * devicePixelRatioF();
    const bool shrinks = pixels.width() < m_image.width();
    if (shrinks && m_scaled.size() != pixels)
        m_scaled = m_image.scaled(pixels, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
    // Transparent parts are white, as they are for the model; a dark drawing would vanish in the dark theme.
    painter.fillRect(target, Qt::white);
    painter.drawImage(target, shrinks ? m_scaled : m_image);
    if (m_zoom > 1)
        paintZoom(painter);
}

void ImageView::paintZoom(QPainter& painter) const
{
    const QString text = tr("%1× · arrow keys move · Ctrl+0 fits").arg(locale().toString(m_zoom, 'f', 1));
    QRect badge({}, fontMetrics().size(0, text) + QSize(20, 8));
    badge.moveBottomRight(rect().bottomRight() - QPoint(8, 8));
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(QColor(0, 0, 0, 170));
    painter.drawRoundedRect(badge, 6, 6);
    painter.setPen(Qt::white);
    painter.drawText(badge, Qt::AlignCenter, text);
}

void ImageView::resizeEvent(QResizeEvent* /*event*/)
{
    pan({});
}

void ImageView::wheelEvent(QWheelEvent* event)
{
    zoomAround(m_zoom * std::pow(1.25, event->angleDelta().y() / 120.0), event->position());
}

void ImageView::mousePressEvent(QMouseEvent* event)
{
    m_grip = event->position();
}

void ImageView::mouseMoveEvent(QMouseEvent* event)
{
    pan(event->position() - std::exchange(m_grip, event->position()));
}

void ImageView::mouseDoubleClickEvent(QMouseEvent* event)
{
    m_grip = event->position();
    zoomAround(m_zoom > 1 ? 1 : 3, event->position());
}

} // namespace plateau
