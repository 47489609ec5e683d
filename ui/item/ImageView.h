#pragma once

#include <QImage>
#include <QWidget>

class QLabel;

namespace plateau {

class PictureCache;

/// A picture, upright and scaled to fit; or the reason why it cannot be shown. The wheel and a double click
/// zoom, and dragging pans. It never shows the file's name, which may give the class away.
class ImageView final : public QWidget
{
    Q_OBJECT

public:
    explicit ImageView(PictureCache& cache, QWidget* parent = nullptr);

    /// The view is blank until the picture is decoded. Loading the one on show keeps its zoom.
    void load(const QString& path);
    [[nodiscard]] const QImage& image() const { return m_image; }

    /// 1 when the picture is fitted, which is the least.
    [[nodiscard]] double zoom() const { return m_zoom; }
    void setZoom(double zoom);
    /// Moves the picture, as far as its edges allow.
    void pan(QPointF distance);
    /// Where the whole picture lies, in the view's coordinates.
    [[nodiscard]] QRectF pictureRect() const;

signals:
    void relinkRequested();

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;

private:
    void take(const QString& path, const QImage& image);
    void zoomAround(double zoom, QPointF fixed);
    void paintZoom(QPainter& painter) const;

    PictureCache& m_cache;
    QString m_path;
    QImage m_image;
    QImage m_scaled; ///< m_image at the size last painted, if that was smaller.
    double m_zoom = 1;
    QPointF m_offset; ///< Of the picture's centre from the view's.
    QPointF m_grip;
    QWidget* m_failure;
    QLabel* m_reason;
    QWidget* m_relink;
};

} // namespace plateau
