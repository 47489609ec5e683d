#include "tests/support/Suite.h"
#include "tests/ui/Notes.h"

#include <QComboBox>
#include <QListWidget>
#include <QPushButton>
#include <QSpinBox>
#include <QTextBrowser>

namespace plateau::test {

class DuplicatesWindowTest : public QObject
{
    Q_OBJECT

    static constexpr const char* records =
        "title,abstract,authors,year,journal\n"
        "Moss on the roofs of northern towns,,Reed A,2019,\n"
        "Moss on the roofs of <i>northern</i> towns,We climbed &amp; fell.,A. Reed,2019,Notes\n"
        "Trams in cities and their timetables,,Stone B,2019,\n"
        "Trams in cities and their timetables,We rode.,Stone B,2020,\n";

private slots:
    void referencesAreScreenedWithTheirCitation()
    {
        Driver driver;
        driver.import(driver.write("found.csv", records), {});
        QCOMPARE(driver.window.workspace().project().settings().goal, "find");
        while (driver.shownItem() > 1)
            driver.press(Qt::Key_2);
        QCOMPARE(driver.shownItem(), 1);
        QCOMPARE(driver.cardText(),
                 "Moss on the roofs of northern towns\nA. Reed · 2019 · Notes\nabstract\nWe climbed & fell.");
    }

    void aDoubtfulPairIsJoinedUnderTheLabelThatHolds()
    {
        Driver driver;
        driver.import(driver.write("found.csv", records), {});
        Workspace& workspace = driver.window.workspace();
        QVERIFY(workspace.edit([](Project& project) {
            project.label(2, 0);
            project.label(3, 1);
        }));
        const auto labels = [&]() -> const Labels& { return workspace.project().labels(); };
        driver.trigger("Review Duplicates");
        const auto* list = driver.find<QListWidget>("duplicatesList");
        Driver::waitFor([&] { return list->count() == 1; }, "the doubtful pair");
        QVERIFY(driver.find<QTextBrowser>("duplicatesFields")->toPlainText().contains("We rode."));
        auto* join = driver.find<QPushButton>("duplicatesJoin");
        QVERIFY(!join->isEnabled());
        driver.find<QComboBox>("duplicatesLabel")->setCurrentIndex(0);
        join->click();
        QCOMPARE(list->count(), 0);
        QCOMPARE(labels().groupOf(2), (std::vector<ItemId>{3, 2}));
        QCOMPARE(labels().markOf(3).label, labels().markOf(2).label);

        driver.find<QPushButton>("duplicatesUndo")->click();
        QCOMPARE(list->count(), 1);
        QVERIFY(labels().markOf(3).label != labels().markOf(2).label);
        driver.find<QSpinBox>("duplicatesLeft")->setValue(1);
        driver.find<QSpinBox>("duplicatesRight")->setValue(2);
        driver.find<QPushButton>("duplicatesSplit")->click();
        QCOMPARE(labels().copies(0), 1U);
    }
};

const Suite<DuplicatesWindowTest> duplicatesWindowTest;

} // namespace plateau::test

#include "DuplicatesWindowTest.moc"
