#include "ui/item/PictureCache.h"

#include "core/io/images/Pictures.h"

#include <QDateTime>
#include <QFileInfo>

namespace plateau {

namespace {

/// With the time of the last change, so that a file that was replaced or removed is read again.
QString pictureKey(const QString& path, int side)
{
    return QString("%1 %2 ").arg(side).arg(QFileInfo(path).lastModified().toMSecsSinceEpoch()) + path;
}

} // namespace

PictureCache::PictureCache(QObject* parent, qsizetype bytes)
    : QObject(parent)
    , m_images(bytes)
{
    m_threads.setMaxThreadCount(2);
}

PictureCache::~PictureCache()
{
    m_threads.clear();
    m_threads.waitForDone();
}

void PictureCache::request(const QString& path, int side)
{
    if (const QImage* image = m_images.object(pictureKey(path, side)))
        emit ready(path, *image);
    else
        decode(path, side, 1);
}

void PictureCache::preload(const QString& path)
{
    if (!m_images.contains(pictureKey(path, fittedSide)))
        decode(path, fittedSide, 0);
}

void PictureCache::dropWaiting()
{
    m_threads.clear();
}

void PictureCache::decode(const QString& path, int side, int priority)
{
    const auto work = [this, path, side, key = pictureKey(path, side)] {
        {
            const QMutexLocker lock(&m_mutex);
            if (m_begun.contains(key))
                return;
            m_begun.insert(key);
        }
        QImage image;
        try {
            image = loadImage(path, side).convertToFormat(QImage::Format_ARGB32_Premultiplied);
        } catch (const std::exception&) {
            // The message names the file, which may give its class away. The view has its own words.
            image = {};
        }
        QMetaObject::invokeMethod(this, [this, path, key, image] {
            if (!image.isNull())
                m_images.insert(key, new QImage(image), image.sizeInBytes());
            {
                const QMutexLocker lock(&m_mutex);
                m_begun.remove(key);
            }
            emit ready(path, image);
        });
    };
    m_threads.start(work, priority);
}

} // namespace plateau
