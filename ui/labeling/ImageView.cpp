#include "ui/labeling/ImageView.h"

#include <QDir>
#include <QImageReader>
#include <QPainter>

namespace plateau {

ImageView::ImageView(QWidget* parent)
    : QWidget(parent)
{
    setAccessibleName(tr("Picture to label"));
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    setMinimumSize(80, 80);
}

void ImageView::load(const QString& path)
{
    constexpr int longestSide = 2560;
    QImageReader reader(path);
    reader.setAutoTransform(true);
    reader.setDecideFormatFromContent(true);
    // Qt refuses a very large picture unless it is scaled while it is decoded.
    if (const QSize full = reader.size(); std::max(full.width(), full.height()) > longestSide)
        reader.setScaledSize(full.scaled(longestSide, longestSide, Qt::KeepAspectRatio).expandedTo({1, 1}));
    m_image = reader.read();
    m_fitted = {};
    m_failure.clear();
    if (m_image.isNull()) {
        m_failure = tr("%1 cannot be shown: %2.\nPut the file back, or exclude this item.")
                        .arg(QDir::toNativeSeparators(path), reader.errorString());
    }
    setAccessibleDescription(m_failure);
    update();
}

void ImageView::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    if (m_image.isNull()) {
        painter.setPen(palette().color(QPalette::PlaceholderText));
        painter.drawText(rect(), Qt::AlignCenter | Qt::TextWordWrap, m_failure);
        return;
    }
    // A thumbnail blown up to fill the card is harder to recognise than a smaller one.
    const QSize room = size().boundedTo((m_image.size() * 10).expandedTo({280, 280}));
    QRect target(QPoint(), m_image.size().scaled(room, Qt::KeepAspectRatio).expandedTo({1, 1}));
    target.moveCenter(rect().center());
    if (const QSize pixels = target.size() * devicePixelRatioF(); m_fitted.size() != pixels)
        m_fitted = m_image.scaled(pixels, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
    painter.drawImage(target, m_fitted);
}

} // namespace plateau
