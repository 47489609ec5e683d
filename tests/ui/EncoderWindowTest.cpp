#include "tests/encoders/TinyEncoders.h"
#include "tests/ui/Driver.h"
#include "ui/import/ImportDialog.h"
#include "ui/session/EncoderWorker.h"
#include "ui/window/Opener.h"

#include <QCheckBox>
#include <QComboBox>
#include <QImage>
#include <QLineEdit>
#include <QPushButton>
#include <QTcpServer>
#include <QTcpSocket>

namespace plateau::test {

class EncoderWindowTest : public QObject
{
    Q_OBJECT

private slots:
    void switchesOverWhileLabelingGoesOn()
    {
        Driver driver;
        driver.import(driver.write("orchard.csv", QByteArray::fromStdString(orchardCsv(300))
                                                      .replace(",label", "")
                                                      .replace(",apple", "")
                                                      .replace(",stone", "")),
                      {"apple", "stone"});
        driver.trigger("What the Model Learns From");
        driver.find<QLineEdit>("encoderFolder")->setText(QString::fromStdString(tinyEncoder()));
        driver.find<QDialog>()->accept();
        const Workspace& workspace = driver.window.workspace();
        Driver::waitFor([&] { return workspace.project().settings().encoder == tinyEncoder(); },
                        "the choice");
        driver.focusWindow();
        for (int key = 0; key < 4; ++key)
            driver.press(Qt::Key_1 + driver.shownItem() % 2);
        Driver::waitFor([&] { return workspace.project().log().encoder() == tinyEncoder(); }, "the vectors");
        driver.settle();
        QVERIFY(!driver.shows("encoderBar"));
        QCOMPARE(workspace.status().counts.labeled, 4U);
        driver.press(Qt::Key_F, Qt::ControlModifier);
        QVERIFY(driver.shows("reviewMatch"));
    }

    void downloadsOnlyAfterAClickAndLabelsWithoutIt()
    {
        QTcpServer hub;
        QVERIFY(hub.listen(QHostAddress::LocalHost));
        qputenv("HF_ENDPOINT", "http://127.0.0.1:" + QByteArray::number(hub.serverPort()));
        int requests = 0;
        connect(&hub, &QTcpServer::newConnection, this, [&] {
            ++requests;
            hub.nextPendingConnection()->write("HTTP/1.1 404 X\r\nContent-Length: 0\r\n\r\n");
        });
        Driver driver;
        qputenv("PLATEAU_ENCODERS", driver.path("encoders").toUtf8());
        driver.window.opener().importData(driver.write(
            "orchard.csv", QByteArray::fromStdString(orchardCsv(300) + "the grey apple fell,\n")));
        auto* dialog = driver.find<ImportDialog>();
        Driver::waitFor([&] { return !dialog->isBusy(); }, "the preview");
        auto* offer = driver.find<QCheckBox>("useEncoder");
        QVERIFY(!offer->isChecked());
        QVERIFY2(offer->text().contains("e5-small") && offer->text().contains("134 MB"),
                 qPrintable(offer->text()));
        QCOMPARE(requests, 0);

        offer->click();
        dialog->accept();
        Workspace& workspace = driver.window.workspace();
        Driver::waitFor([&] { return workspace.encoder().state() == EncoderWorker::State::Failed; },
                        "the failure");
        QVERIFY(workspace.encoder().failure().contains("status 404"));
        QVERIFY(workspace.label(0));

        const int asked = requests;
        const QString path = workspace.path();
        workspace.close();
        workspace.open(path);
        driver.settle();
        QCOMPARE(driver.find<QPushButton>("startEncoder")->text(), "Download (134 MB)");
        QCOMPARE(requests, asked);
        driver.find<QPushButton>("cancelEncoder")->click();
        QCOMPARE(workspace.project().settings().encoder, "builtin");
        QVERIFY(!driver.shows("encoderBar"));
    }

    void stopsAtALostPictureAndTakesItUpWhenItIsBack()
    {
        Driver driver;
        QDir().mkpath(driver.path("photos"));
        const QImage whole(QString::fromStdString(tinyEncoder("") + "/picture.png"));
        for (int item = 0; item < 6; ++item)
            whole.copy(item, item, 30, 30).save(driver.path(QString("photos/%1.png").arg(item)));
        driver.import(driver.path("photos"), {"one", "other"});
        Workspace& workspace = driver.window.workspace();
        QVERIFY(QFile::rename(driver.path("photos/2.png"), driver.path("away.png")));
        workspace.encoder().choose(tinyEncoder("dinov2"));
        Driver::waitFor([&] { return workspace.encoder().state() == EncoderWorker::State::Failed; },
                        "the failure");
        QVERIFY(workspace.encoder().failure().contains("exclude item 3"));

        const auto switches = [&] {
            return std::ranges::count_if(workspace.project().log().events(), bringsNewFeatures);
        };
        QVERIFY(workspace.edit([](Project& project) { project.exclude(2); }));
        driver.find<QPushButton>("startEncoder")->click();
        Driver::waitFor([&] { return switches() == 1; }, "the other vectors");

        const QString path = workspace.path();
        workspace.close();
        QVERIFY(QFile::rename(driver.path("away.png"), driver.path("photos/2.png")));
        workspace.open(path);
        Driver::waitFor([&] { return switches() == 2; }, "the last vector");
    }

    void cleanup()
    {
        qunsetenv("HF_ENDPOINT");
        qunsetenv("PLATEAU_ENCODERS");
    }
};

const Suite<EncoderWindowTest> encoderWindowTest;

} // namespace plateau::test

#include "EncoderWindowTest.moc"
