#include "core/io/images/Pictures.h"
#include "tests/support/Suite.h"

namespace plateau::test {

class PictureMendingTest : public QObject
{
    Q_OBJECT

    static QImage load(const QString& name) { return loadImage(sourcePath("tests/files/exports/" + name)); }

private slots:
    void showsWhatIsThere_data()
    {
        QTest::addColumn<QString>("name");
        for (const char* name : {"30_sixteen_bit/ring/p00.png", "31_white_on_transparent/ring/p00.png",
                                 "51_pictures/08_12bit.png", "51_pictures/14_int16.tif"}) {
            QTest::newRow(name) << name;
        }
    }

    void showsWhatIsThere()
    {
        QFETCH(const QString, name);
        const std::vector<std::uint8_t> values =
            pictureLoader(sourcePath("tests/files/exports"))(name.toStdString()).rgb;
        QVERIFY(!values.empty());
        QCOMPARE_GT(std::ranges::max(values) - std::ranges::min(values), 150);
    }

    void turnsPngAndWebpUpright()
    {
        const QImage plain = load("51_pictures/01_plain.png").convertToFormat(QImage::Format_RGB32);
        QCOMPARE(load("51_pictures/04_exif6.png").convertToFormat(QImage::Format_RGB32), plain);
        QCOMPARE(load("51_pictures/03_exif6.webp").size(), plain.size());
    }
};

const Suite<PictureMendingTest> pictureMendingTest;

} // namespace plateau::test

#include "PictureMendingTest.moc"
