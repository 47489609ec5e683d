#include "core/io/images/Pictures.h"
#include "tests/support/Suite.h"

#include <QBuffer>
#include <QTemporaryDir>

namespace plateau::test {

class PicturesTest : public QObject
{
    Q_OBJECT

    /// Red on the left, blue on the right.
    static QImage halves(int width, int height)
    {
        QImage image(width, height, QImage::Format_RGB32);
        for (int y = 0; y < height; ++y) {
            for (int x = 0; x < width; ++x)
                image.setPixel(x, y, x < width / 2 ? qRgb(255, 0, 0) : qRgb(0, 0, 255));
        }
        return image;
    }

    QTemporaryDir m_folder;

private slots:
    void scalesOnlyLargeImages()
    {
        const QString path = m_folder.filePath("wide.png");
        QVERIFY(halves(400, 100).save(path));
        QCOMPARE(loadImage(path).size(), QSize(400, 100));
        QCOMPARE(loadImage(path, 200).size(), QSize(200, 50));
        QCOMPARE(loadImage(path, 2).size(), QSize(2, 1));
    }

    void turnsPhotographsUpright()
    {
        QBuffer jpeg;
        QVERIFY(halves(400, 200).save(&jpeg, "JPEG"));
        // An EXIF segment with orientation 6: turn a quarter clockwise.
        const QByteArray exif = QByteArray::fromHex(
            "ffe10022 457869660000 4d4d002a00000008 0001 011200030000000100060000 00000000");
        QFile file(m_folder.filePath("turned.jpg"));
        QVERIFY(file.open(QIODevice::WriteOnly));
        file.write(QByteArray(jpeg.data()).insert(2, exif));
        file.close();

        const QImage image = loadImage(file.fileName(), 100);
        QCOMPARE(image.size(), QSize(50, 100));
        QVERIFY(qRed(image.pixel(25, 10)) > 200);
        QVERIFY(qBlue(image.pixel(25, 90)) > 200);
    }

    void givesRgbRows()
    {
        QVERIFY(halves(300, 20).save(m_folder.filePath("größe #1.png")));
        const Picture picture = pictureLoader(m_folder.path())("größe #1.png");
        QCOMPARE(picture.rgb.size(), std::size_t(Picture::side * Picture::side * 3));
        QVERIFY(picture.rgb[0] > 250 && picture.rgb[2] < 5);
        QVERIFY(picture.rgb[picture.rgb.size() - 3] < 5 && picture.rgb.back() > 250);
    }

    void showsWhiteThroughTransparency()
    {
        QImage clear(8, 8, QImage::Format_ARGB32);
        clear.fill(qRgba(10, 20, 30, 0));
        QVERIFY(clear.save(m_folder.filePath("clear.png")));
        QCOMPARE(pictureLoader(m_folder.path())("clear.png").rgb.at(0), 255);
    }

    void reportsWhatCannotBeRead()
    {
        QFile file(m_folder.filePath("words.png"));
        QVERIFY(file.open(QIODevice::WriteOnly));
        file.write("not a picture");
        file.close();
        PLATEAU_FAILS_WITH(loadImage(file.fileName()), "words.png cannot be read");
        PLATEAU_FAILS_WITH(loadImage(m_folder.filePath("absent.png")), "absent.png is missing");
        for (const char* cell : {"words.png", "absent.png"})
            PLATEAU_FAILS_WITH(pictureLoader(m_folder.path())(cell), cell);
        QVERIFY(pictureLoader(m_folder.path())("").rgb.empty());
    }
};

const Suite<PicturesTest> picturesTest;

} // namespace plateau::test

#include "PicturesTest.moc"
