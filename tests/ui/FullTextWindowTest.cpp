#include "core/goals/find/Stages.h"
#include "tests/support/Suite.h"
#include "tests/ui/Driver.h"
#include "ui/review/ReviewPage.h"

#include <QComboBox>
#include <QDesktopServices>
#include <QDialog>
#include <QFile>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QUrl>

namespace plateau::test {

class FullTextWindowTest : public QObject
{
    Q_OBJECT

    QUrl m_opened;

    static void startReview(Driver& driver)
    {
        QByteArray csv = "title,doi\n";
        for (int record = 0; record < 12; ++record)
            csv += QString("A long trial of aspirin in ward %1,10.1000/%1\n").arg(record).toUtf8();
        driver.import(driver.write("records.csv", csv), {"included", "excluded"});
        driver.trigger("Goal");
        driver.find<QComboBox>("goal")->setCurrentText("Find all of a class");
        driver.find<QDialog>()->accept();
        driver.focusWindow();
        driver.settle();
    }

    static Fate fate(Driver& driver, ItemId item)
    {
        const Project& project = driver.window.workspace().project();
        return fateOf(project.log(), project.settings(), item);
    }

public slots:
    void open(const QUrl& url) { m_opened = url; }

private slots:
    void oneMoreKeyGivesTheReason()
    {
        Driver driver;
        startReview(driver);
        const ItemId first = driver.shownItem();
        driver.press(Qt::Key_2);
        const ItemId second = driver.shownItem();
        QVERIFY(second != first);
        driver.press(Qt::Key_4);
        QCOMPARE(fate(driver, first), (Fate{Stage::Excluded, "Wrong intervention"}));
        QCOMPARE(driver.shownItem(), second);
        driver.press(Qt::Key_1);
        driver.press(Qt::Key_3);
        QCOMPARE(fate(driver, first).reason, "Wrong intervention");
        QCOMPARE(fate(driver, second), Fate{Stage::Sought});

        // In Review the selection has moved on too.
        driver.window.workspace().edit([](Project& project) { project.label(1, 1); });
        driver.press(Qt::Key_2, Qt::ControlModifier);
        Driver::waitFor([&] { return !driver.window.reviewPage().busy(); }, "the list");
        driver.press(Qt::Key_Home);
        driver.window.workspace().edit([](Project& project) { project.label(0, 0); });
        driver.press(Qt::Key_2);
        driver.press(Qt::Key_6);
        QCOMPARE(fate(driver, 0).reason, "Wrong outcome");
        QVERIFY(fate(driver, 1).reason != "Wrong outcome");
    }

    void twoScreenersAreSetUpAndTheirAgreementIsAmongTheResults()
    {
        Driver driver;
        startReview(driver);
        Workspace& workspace = driver.window.workspace();
        workspace.edit([](Project& project) {
            project.labelMany(std::vector<ItemId>{0, 1}, 0);
            project.labelMany(std::vector<ItemId>{2, 3}, 1);
        });
        driver.trigger("Set Up Two Screeners");
        driver.find<QPlainTextEdit>("annotators")->setPlainText("second");
        driver.find<QDialog>()->accept();
        Driver::waitFor([&] { return driver.shows("noteBanner"); }, "the copy");
        const QString copy = driver.path("records-second.plateau");
        {
            Project second(copy);
            QCOMPARE(second.status().counts.labeled, 0U);
            second.label(0, 0);
            second.labelMany(std::vector<ItemId>{1, 2, 3}, 1);
        }
        driver.trigger("Merge a Copy");
        driver.chooseFile(copy);
        Driver::waitFor([&] { return driver.window.findChild<QDialog*>("mergeDialog"); }, "the comparison");
        driver.find<QDialog>("mergeDialog")->accept();
        Driver::waitFor([&] { return workspace.isOpen() && workspace.status().counts.conflicts > 0; },
                        "the merge");
        driver.focusWindow();
        driver.settle();
        const auto* tab = driver.find<QWidget>("showFullText");
        QTRY_VERIFY(tab->width() >= tab->sizeHint().width());

        driver.press(Qt::Key_3, Qt::ControlModifier);
        Driver::waitFor([&] { return driver.shows("flowDiagram"); }, "the diagram");
        QVERIFY(driver.text("agreement").contains("agreed on 3 (Cohen’s kappa 0.50)"));
        QVERIFY(driver.find<QWidget>("flowDiagram")->accessibleDescription().contains("disagree (n = 1)"));
        QVERIFY(!driver.shows("resultsTable"));
    }

    void fullTextsAreDecidedByKeysAndEndInTheDiagram()
    {
        Driver driver;
        startReview(driver);
        driver.window.workspace().edit(
            [](Project& project) { project.labelMany(std::vector<ItemId>{0, 1, 2, 3}, 0); });
        driver.press(Qt::Key_5, Qt::ControlModifier);
        QDesktopServices::setUrlHandler("https", this, "open");
        driver.press(Qt::Key_O);
        QDesktopServices::unsetUrlHandler("https");
        QCOMPARE(m_opened, QUrl("https://doi.org/10.1000/0"));

        driver.press(Qt::Key_A);
        driver.find<QLineEdit>("fullTextPath")->setText(driver.write("paper.pdf", "%PDF-1.4"));
        driver.find<QDialog>()->accept();
        driver.focusWindow();
        QVERIFY(driver.text("fullTextPlace").endsWith("paper.pdf"));

        for (const int key :
             {Qt::Key_1, Qt::Key_2, Qt::Key_6, Qt::Key_1, Qt::Key_Backspace, Qt::Key_N, Qt::Key_Delete})
            driver.press(key);
        QCOMPARE(fate(driver, 0), Fate{Stage::Included});
        QCOMPARE(fate(driver, 1), (Fate{Stage::FullTextExcluded, "Wrong outcome"}));
        QCOMPARE(fate(driver, 2), Fate{Stage::NotRetrieved});
        QCOMPARE(fate(driver, 3), Fate{Stage::Sought});

        driver.press(Qt::Key_3, Qt::ControlModifier);
        for (const auto& [name, content] : {std::pair{"f.svg", "Wrong outcome (n"},
                                            {"f.png", "\x89PNG"},
                                            {"f.pdf", "%PDF"},
                                            {"f.html", "Reports not retrieved (n = 1)"}}) {
            driver.find<QPushButton>("exportResults")->click();
            driver.chooseFile(driver.path(name));
            QFile written(driver.path(name));
            QVERIFY2(written.open(QIODevice::ReadOnly) && written.readAll().contains(content), name);
        }
    }
};

const Suite<FullTextWindowTest> fullTextWindowTest;

} // namespace plateau::test

#include "FullTextWindowTest.moc"
