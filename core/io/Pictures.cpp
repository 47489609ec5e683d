#include "core/io/Pictures.h"

#include "core/data/Cells.h"
#include "core/data/Error.h"

#include <QDir>
#include <QFileInfo>
#include <QImageReader>

#include <algorithm>

namespace plateau {
namespace {

Picture pictureOf(const QImage& image)
{
    // Scaling premultiplied colours keeps those of invisible pixels from bleeding into the edges.
    const QImage square =
        image.convertToFormat(QImage::Format_ARGB32_Premultiplied)
            .scaled(Picture::side, Picture::side, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
    Picture picture;
    picture.rgb.reserve(std::size_t(Picture::side) * Picture::side * 3);
    for (int y = 0; y < square.height(); ++y) {
        const auto* line = reinterpret_cast<const QRgb*>(square.constScanLine(y));
        for (int x = 0; x < square.width(); ++x) {
            const int white = 255 - qAlpha(line[x]);
            for (const int channel : {qRed(line[x]), qGreen(line[x]), qBlue(line[x])})
                picture.rgb.push_back(std::uint8_t(std::min(255, channel + white)));
        }
    }
    return picture;
}

} // namespace

QImage loadImage(const QString& path, int maxSide)
{
    // Left to itself, QImageReader would try the name with other extensions, and would wait on a pipe.
    if (!QFileInfo(path).isFile())
        throw Error("The image {} is missing. Put it back, or exclude the item.", path.toStdString());

    QImageReader reader(path);
    reader.setAutoTransform(true);
    const QSize size = reader.size();
    if (size.width() > maxSide || size.height() > maxSide)
        reader.setScaledSize(size.scaled(maxSide, maxSide, Qt::KeepAspectRatio).expandedTo({1, 1}));
    QImage image = reader.read();
    if (image.isNull()) {
        throw Error("The image {} cannot be read ({}). Save it again as PNG or JPEG, or exclude the item.",
                    path.toStdString(), reader.errorString().toStdString());
    }
    return image;
}

PictureLoader pictureLoader(const QString& folder)
{
    // A QDir caches its paths without a lock, so threads share only the string.
    return [root = QDir(folder).absolutePath()](std::string_view cell) -> Picture {
        const auto pathOf = [&](std::string_view name) {
            return QDir(root).filePath(QString::fromUtf8(name.data(), qsizetype(name.size())));
        };
        const QString exact = pathOf(cell);
        try {
            // JPEG's quick decoding at a fraction of the size is coarse, so the last steps are left to
            // scaled().
            return pictureOf(
                loadImage(QFileInfo::exists(exact) ? exact : pathOf(trimmed(cell)), 4 * Picture::side));
        } catch (const Error&) {
            return {};
        }
    };
}

} // namespace plateau
