#pragma once

#include <QImage>
#include <QWidget>

namespace plateau {

/// A picture, upright and scaled to fit; or the reason why it cannot be shown.
class ImageView final : public QWidget
{
    Q_OBJECT

public:
    explicit ImageView(QWidget* parent = nullptr);

    void load(const QString& path);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QImage m_image;
    QImage m_fitted; ///< m_image at the size last painted.
    QString m_failure;
};

} // namespace plateau
