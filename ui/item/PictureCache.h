#pragma once

#include <QCache>
#include <QImage>
#include <QMutex>
#include <QObject>
#include <QSet>
#include <QThreadPool>

namespace plateau {

/// Decodes pictures on other threads, and keeps the latest ones.
class PictureCache final : public QObject
{
    Q_OBJECT

public:
    /// Longest sides in pixels: for a picture that fits the card, and for one that is zoomed into.
    static constexpr int fittedSide = 2560;
    static constexpr int zoomedSide = 6144;

    /// @param bytes how much to keep.
    explicit PictureCache(QObject* parent = nullptr, qsizetype bytes = qsizetype(256) << 20);
    ~PictureCache() override;

    /// Leads to ready(): at once if the picture is at hand, and else ahead of any preloading.
    void request(const QString& path, int side = fittedSide);
    void preload(const QString& path);
    /// Drops the work that has not begun.
    void dropWaiting();

signals:
    /// `image` is null if the file cannot be read.
    void ready(const QString& path, const QImage& image);

private:
    void decode(const QString& path, int side, int priority);

    QCache<QString, QImage> m_images;
    QSet<QString> m_begun;
    QMutex m_mutex; ///< Guards m_begun.
    QThreadPool m_threads;
};

} // namespace plateau
