#include "tests/support/Suite.h"
#include "tests/ui/Driver.h"
#include "ui/item/ImageView.h"
#include "ui/window/Opener.h"

#include <QScrollBar>
#include <QTextEdit>

namespace plateau::test {

class PictureWindowTest : public QObject
{
    Q_OBJECT

    static ImageView* openPictures(Driver& driver)
    {
        QDir().mkpath(driver.path("photos"));
        for (int number = 0; number < 12; ++number) {
            QImage image(400, 300, QImage::Format_RGB32);
            image.fill(QColor(20 * number, 0, 0));
            image.save(driver.path(QString("photos/secret%1.png").arg(number)));
        }
        driver.import(driver.path("photos"), {"dark", "red"});
        auto* view = driver.find<ImageView>();
        Driver::waitFor([view] { return !view->image().isNull(); }, "the picture");
        QTest::qWait(50); // For the layouts, which settle one level at a time.
        return view;
    }

private slots:
    void zoomsAndPansByKeys()
    {
        Driver driver;
        const ImageView* view = openPictures(driver);
        const QRectF fitted = view->pictureRect();
        driver.press(Qt::Key_Plus);
        driver.press(Qt::Key_Plus);
        QCOMPARE(view->pictureRect().width(), 2.25 * fitted.width());
        driver.press(Qt::Key_Right);
        QVERIFY(view->pictureRect().center().x() < fitted.center().x());
        driver.press(Qt::Key_0, Qt::ControlModifier);
        QCOMPARE(view->pictureRect(), fitted);
        driver.press(Qt::Key_Plus);
        driver.press(Qt::Key_1);
        QCOMPARE(view->zoom(), 1.0);
    }

    void offersToRelinkWithoutNamingTheFile()
    {
        Driver driver;
        const ImageView* view = openPictures(driver);
        QVERIFY(QDir().rename(driver.path("photos"), driver.path("moved")));
        driver.press(Qt::Key_1);
        Driver::waitFor([&] { return driver.shows("relink"); }, "the Relink button");
        QVERIFY(!driver.text("pictureFailure").contains("secret"));
        driver.window.opener().relink(driver.path("."));
        QVERIFY(driver.shows("errorBanner"));
        driver.window.opener().relink(driver.path("moved"));
        Driver::waitFor([view] { return !view->image().isNull(); }, "the relinked picture");
        QVERIFY(!driver.shows("relink") && !driver.shows("errorBanner"));
    }

    void scrollsALongDocumentByKeys()
    {
        Driver driver;
        const QByteArray words = QByteArray("many more words ").repeated(2000);
        driver.import(driver.write("long.csv", "text\none " + words + "\ntwo " + words + "\n"), {"a", "b"});
        const QScrollBar* bar = driver.find<QTextEdit>("itemCells")->verticalScrollBar();
        driver.press(Qt::Key_Down);
        const int line = bar->value();
        driver.press(Qt::Key_PageDown);
        QVERIFY(line > 0 && bar->value() > 2 * line);
    }
};

const Suite<PictureWindowTest> pictureWindowTest;

} // namespace plateau::test

#include "PictureWindowTest.moc"
