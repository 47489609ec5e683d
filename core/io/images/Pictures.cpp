#include "core/io/images/Pictures.h"

#include "core/data/Cells.h"
#include "core/io/Limits.h"
#include "core/io/files/FileBytes.h"
#include "core/io/images/PictureMending.h"

#include <QDir>
#include <QFileInfo>
#include <QImageReader>

#include <algorithm>
#include <mutex>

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

/// The decoder fills the rest of such a file with grey, and reports nothing.
bool isCutShortJpeg(std::string_view file)
{
    // The segments before the scan are stepped over, as a thumbnail among them has an end mark of its own.
    const auto* bytes = reinterpret_cast<const uchar*>(file.data());
    std::size_t at = 2;
    while (at + 4 <= file.size() && bytes[at] == 0xff && bytes[at + 1] != 0xda)
        at += bytes[at + 1] == 0xff ? 1 : 2 + bytes[at + 2] * 256 + bytes[at + 3];
    return file.find("\xff\xd9", at) == std::string_view::npos;
}

struct DecodedImage
{
    QImage image;
    std::string fault; ///< Why `image` is null.
};

DecodedImage decodeImage(const QString& path, int maxSide)
{
    // Left to itself, QImageReader would try the name with other extensions, and would wait on a pipe.
    const QFileInfo file(path);
    if (!file.isFile())
        return {.fault = "is missing"};
    if (file.size() == 0)
        return {.fault = "is empty"};
    static std::once_flag limitIsSet;
    std::call_once(limitIsSet, QImageReader::setAllocationLimit,
                   int(4 * limits::imagePixels / limits::mebibyte) + 1);

    QImageReader reader(path);
    reader.setAutoTransform(true);
    const QSize size = reader.size();
    const std::size_t pixels = size.isValid() ? std::size_t(size.width()) * std::size_t(size.height()) : 0;
    if (pixels > limits::imagePixels)
        return {.fault = fmt::format("is larger than {} megapixels", limits::imagePixels / 1'000'000)};
    const QSize wanted = size.width() > maxSide || size.height() > maxSide
                             ? size.scaled(maxSide, maxSide, Qt::KeepAspectRatio).expandedTo({1, 1})
                             : QSize();
    // Scaling would lose the low bits, which are all that some pictures use.
    const bool isDeep = reader.imageFormat() == QImage::Format_Grayscale16 ||
                        reader.imageFormat() == QImage::Format_RGBX64 ||
                        reader.imageFormat() == QImage::Format_RGBA64;
    if (!isDeep)
        reader.setScaledSize(wanted);

    // Huge pictures take turns, or memory would have to hold one for each core.
    static std::mutex hugeTurn;
    std::unique_lock turn(hugeTurn, std::defer_lock);
    if (pixels > limits::imagePixels / 4)
        turn.lock();
    if (reader.format() == "jpeg" && isCutShortJpeg(FileBytes(path).view()))
        return {.fault = "is cut short"};
    const bool hasExifChunk = reader.format() == "png" || reader.format() == "webp";
    DecodedImage decoded{.image = stretchedToItsRange(reader.read())};
    if (isDeep && wanted.isValid() && !decoded.image.isNull())
        decoded.image = decoded.image.scaled(maxSide, maxSide, Qt::KeepAspectRatio, Qt::SmoothTransformation);
    decoded.image =
        onVisibleGround(hasExifChunk ? turnedUpright(decoded.image, FileBytes(path).view()) : decoded.image);
    if (decoded.image.isNull())
        decoded.fault = fmt::format("cannot be read ({})", reader.errorString().toStdString());
    return decoded;
}

} // namespace

QImage loadImage(const QString& path, int maxSide)
{
    DecodedImage decoded = decodeImage(path, maxSide);
    if (decoded.image.isNull())
        throw Error("The image {} {}. Put a sound file there, or exclude the item.", path.toStdString(),
                    decoded.fault);
    return std::move(decoded.image);
}

std::optional<std::string> pictureFault(const QString& path)
{
    const DecodedImage decoded = decodeImage(path, 64);
    return decoded.image.isNull() ? std::optional(decoded.fault) : std::nullopt;
}

QString picturePath(const QString& folder, std::string_view cell)
{
    const QString name = QString::fromUtf8(cell.data(), qsizetype(cell.size()));
    QString exact = QDir(folder).filePath(name);
    const QString tidy = name.trimmed().replace('\\', '/');
    const bool isAbsolute = tidy.startsWith('/') || tidy.mid(1, 2) == ":/";
    if ((tidy == name && !isAbsolute) || QFileInfo::exists(exact))
        return exact;
    for (qsizetype slash = isAbsolute ? tidy.indexOf('/') : -1; slash >= 0;
         slash = tidy.indexOf('/', slash + 1)) {
        if (QString moved = folder + tidy.mid(slash); QFileInfo::exists(moved))
            return moved;
    }
    return QDir(folder).filePath(tidy);
}

PictureLoader pictureLoader(const QString& folder)
{
    // A QDir caches its paths without a lock, so threads share only the string.
    return [root = QDir(folder).absolutePath()](std::string_view cell) -> Picture {
        if (isMissing(cell))
            return {};
        // JPEG's quick decoding at a fraction of the size is coarse, so the last steps are left to scaled().
        return pictureOf(loadImage(picturePath(root, cell), 4 * Picture::side));
    };
}

int frameCount(const QString& path)
{
    return QImageReader(path).imageCount();
}

} // namespace plateau
