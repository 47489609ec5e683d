#include "tests/support/Suite.h"
#include "tests/ui/Notes.h"
#include "ui/item/ClassBar.h"
#include "ui/item/LabelActions.h"
#include "ui/review/ReviewModel.h"

#include <QAbstractButton>
#include <QComboBox>
#include <QDialog>
#include <QHeaderView>
#include <QListView>
#include <QPainter>
#include <QPlainTextEdit>
#include <QTableView>
#include <QTextEdit>

namespace plateau::test {

class ReviewWindowTest : public QObject
{
    Q_OBJECT

    using Listed = std::vector<ItemId>;

    static Listed listed(Driver& driver)
    {
        return qobject_cast<ReviewModel*>(driver.find<QTableView>("reviewTable")->model())->items();
    }
    static QString cell(Driver& driver, int row, ReviewModel::Field field)
    {
        return driver.find<QTableView>("reviewTable")->model()->index(row, field).data().toString();
    }
    static void choose(Driver& driver, const char* box, const QString& text)
    {
        driver.find<QComboBox>(box)->setCurrentText(text);
        driver.settle();
    }
    static void write(Driver& driver, const QString& text)
    {
        driver.find<QPlainTextEdit>("editedText")->setPlainText(text);
        driver.find<QDialog>()->accept();
        driver.focusWindow();
        driver.settle();
    }
    static QString aside(Driver& driver) { return driver.find<QTextEdit>("asideText")->toPlainText(); }

private slots:
    void aSearchAtTheStartLabelsManyWithOneKey()
    {
        Driver driver;
        startNotes(driver, 40);
        const Project& project = driver.window.workspace().project();
        QVERIFY(driver.shows("offerSearch"));
        driver.find<QAbstractButton>("offerSearch")->click();
        driver.settle();
        driver.type("HAMM");
        QKeyEvent enter(QEvent::KeyPress, Qt::Key_Return, {});
        QApplication::sendEvent(driver.find<QWidget>("search"), &enter);
        // A key that runs ahead of the result must not land on the first of all items.
        QVERIFY(!driver.find<ClassBar>()->isEnabled());
        driver.settle();
        QCOMPARE(listed(driver).size(), 20U);

        driver.press(Qt::Key_A, Qt::ControlModifier);
        driver.press(Qt::Key_2);
        for (ItemId item = 0; item < 40; ++item)
            QCOMPARE(classOf(project, item), item % 2 == 1 ? "tool" : "");
        driver.press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(project.status().counts.labeled, 0U);
        QCOMPARE(driver.text("saveState"), "Undone: labeling 20 items  ·  Saved");

        driver.press(Qt::Key_F, Qt::ControlModifier);
        driver.type("1 nowhere");
        driver.press(Qt::Key_Return);
        QVERIFY(driver.text("listMessage").startsWith("No item matches"));
        driver.press(Qt::Key_Escape);
        QCOMPARE(listed(driver).size(), 40U);
        driver.press(Qt::Key_Escape);
        QVERIFY(!driver.shows("reviewTable"));
        answerNote(driver);
        QCOMPARE(project.status().counts.labeled, 1U);
    }

    void keysWorkDownTheListAndFiltersFindTheResult()
    {
        Driver driver;
        startNotes(driver, 12);
        driver.press(Qt::Key_2, Qt::ControlModifier);
        for (const Qt::Key key : {Qt::Key_1, Qt::Key_2, Qt::Key_1, Qt::Key_2, Qt::Key_Space, Qt::Key_Delete})
            driver.press(key);
        driver.press(Qt::Key_B, Qt::ControlModifier);
        QCOMPARE(cell(driver, 0, ReviewModel::Content), "a ripe sweet apple and <b>pears</b> in basket 0");
        QCOMPARE(cell(driver, 1, ReviewModel::Label), "tool");
        QCOMPARE(cell(driver, 1, ReviewModel::Annotator).toStdString(),
                 driver.window.workspace().project().annotator());
        QVERIFY(!cell(driver, 1, ReviewModel::Time).isEmpty());
        QCOMPARE(cell(driver, 10, ReviewModel::Predicted), "fruit");
        QCOMPARE(cell(driver, 11, ReviewModel::Predicted), "tool");

        for (const auto& [show, items] : {std::pair("Later", Listed{4}),
                                          {"Discarded", {5}},
                                          {"Flagged", {6}},
                                          {"Labeled", {0, 1, 2, 3}}}) {
            choose(driver, "reviewShow", show);
            QCOMPARE(listed(driver), items);
        }
        const QHeaderView* header = driver.find<QTableView>("reviewTable")->horizontalHeader();
        for (const Listed& items : {Listed{0, 2, 1, 3}, Listed{1, 3, 0, 2}}) {
            QTest::mouseClick(header->viewport(), Qt::LeftButton, {},
                              {header->sectionViewportPosition(ReviewModel::Label) + 20, 5});
            driver.settle();
            QCOMPARE(listed(driver), items);
        }
        choose(driver, "reviewLabel", "Labeled tool");
        driver.press(Qt::Key_Delete, Qt::ShiftModifier);
        QCOMPARE(listed(driver), (Listed{1, 3}));
        driver.press(Qt::Key_F5);
        QCOMPARE(listed(driver), Listed{3});
    }

    void moreLikeThisListsItsKind()
    {
        Driver driver;
        startNotes(driver, 30);
        const ItemId item = driver.shownItem();
        driver.press(Qt::Key_J, Qt::ControlModifier);
        const Listed near = listed(driver);
        QCOMPARE(near.size(), 29U);
        for (std::size_t i = 0; i < 14; ++i)
            QCOMPARE(near[i] % 2, item % 2);
    }

    void oneKeyConfirmsOrCorrectsALikelyMistake()
    {
        Driver driver;
        driver.import(
            driver.write("notes.csv",
                         notes(80, true).replace(" 10,FRUIT", " 10,TOOL").replace(" 20,FRUIT", " 20,TOOL")),
            {});
        const Project& project = driver.window.workspace().project();
        driver.press(Qt::Key_M, Qt::ControlModifier | Qt::ShiftModifier);
        const Listed doubted = listed(driver);
        QVERIFY(doubted == (Listed{10, 20}) || doubted == (Listed{20, 10}));
        QCOMPARE(cell(driver, 0, ReviewModel::Predicted), "FRUIT");
        driver.press(Qt::Key_Return);
        driver.press(Qt::Key_1);
        QCOMPARE(classOf(project, doubted[0]), "TOOL");
        QCOMPARE(classOf(project, doubted[1]), "FRUIT");
        driver.press(Qt::Key_F5);
        QCOMPARE(driver.text("listMessage"), "No label looks wrong to the model.");
    }

    void notesGuidelinesAndReasonsStandBesideTheItem()
    {
        Driver driver;
        startNotes(driver, 40);
        for (int i = 0; i < 10; ++i)
            answerNote(driver);
        QVERIFY(!driver.shows("aside"));
        driver.trigger("Guidelines");
        write(driver, "<i>Edible</i> things are fruit.");
        const ItemId item = driver.shownItem();
        driver.press(Qt::Key_M, Qt::ControlModifier);
        write(driver, "ask & see");
        driver.press(Qt::Key_B, Qt::ControlModifier);
        QCOMPARE(aside(driver), "Note\nask & see\nGuidelines\n<i>Edible</i> things are fruit.");
        QVERIFY(driver.text("itemNumber").endsWith("Flagged"));
        QCOMPARE(driver.shownItem(), item);

        driver.press(Qt::Key_I, Qt::ControlModifier);
        Driver::waitFor([&] { return !aside(driver).contains("Working"); }, "the reasons");
        QVERIFY(aside(driver).contains(item % 2 == 0 ? "For fruit" : "For tool"));
        answerNote(driver);
        QVERIFY(aside(driver).startsWith("Guidelines"));
        driver.press(Qt::Key_G, Qt::ControlModifier);
        QVERIFY(!driver.shows("aside"));
    }

    void picturesAreAGrid()
    {
        Driver driver;
        QVERIFY(QDir().mkdir(driver.path("tiles")));
        for (int i = 0; i < 12; ++i) {
            QImage image(32, 32, QImage::Format_RGB32);
            image.fill(QColor(200 + i, 0, 7));
            QPainter(&image).fillRect(2, 2, i + 1, 20, Qt::white);
            QVERIFY(image.save(driver.path(QString("tiles/%1.png").arg(10 + i))));
        }
        driver.import(driver.path("tiles"), {"dark", "light"});

        driver.press(Qt::Key_2, Qt::ControlModifier);
        auto* grid = driver.find<QListView>("reviewGrid");
        const QPoint fourth = grid->visualRect(grid->model()->index(3, 0)).center();
        Driver::waitFor(
            [&] { return grid->viewport()->grab().toImage().pixelColor(fourth) == QColor(203, 0, 7); },
            "the thumbnail");
        driver.press(Qt::Key_Right, Qt::ShiftModifier);
        QTest::mouseClick(grid->viewport(), Qt::LeftButton, Qt::ControlModifier, fourth);
        driver.press(Qt::Key_2);
        for (ItemId item = 0; item < 6; ++item)
            QCOMPARE(classOf(driver.window.workspace().project(), item),
                     item < 2 || item == 3 ? "light" : "");
        driver.find<QAbstractButton>("thumbnails")->click();
        QCOMPARE(driver.find<QTableView>("reviewTable")->currentIndex().row(), 4);
    }

    void numbersAreTypedOverTheSelection()
    {
        Driver driver;
        QByteArray table = "x,label\n";
        for (int x = 0; x < 40; ++x)
            table += QByteArray::number(x + 0.5) + ',' + QByteArray::number(x + 0.25) + '\n';
        driver.import(driver.write("line.csv", table), {});
        driver.press(Qt::Key_2, Qt::ControlModifier);
        driver.press(Qt::Key_Down, Qt::ShiftModifier);
        driver.type("12.5");
        driver.press(Qt::Key_Return);
        const Labels& labels = driver.window.workspace().project().labels();
        QCOMPARE(labels.markOf(0).label.number(), 12.5);
        QCOMPARE(labels.markOf(1).label.number(), 12.5);
        QCOMPARE(cell(driver, 2, ReviewModel::Label), "2.25");
        QCOMPARE(driver.shownItem(), 2);
    }

    void aHugeSelectionIsAskedAboutFirst()
    {
        Driver driver;
        QByteArray table = "x\n";
        for (std::size_t x = 0; x <= LabelActions::largeSelection; ++x)
            table += QByteArray::number(double(x) + 0.5) + '\n';
        driver.import(driver.write("points.csv", table), {"low", "high"});
        driver.press(Qt::Key_2, Qt::ControlModifier);
        driver.press(Qt::Key_A, Qt::ControlModifier);
        driver.press(Qt::Key_B, Qt::ControlModifier);
        const Workspace& workspace = driver.window.workspace();
        QVERIFY(workspace.project().labels().flags().empty());
        driver.find<QAbstractButton>("changeMany")->click();
        Driver::waitFor([&] { return workspace.isOpen() && !workspace.project().labels().flags().empty(); },
                        "the flags");
        QCOMPARE(workspace.project().labels().flags().size(), LabelActions::largeSelection + 1);
        QVERIFY(driver.shows("reviewTable"));
    }

    void aFailedWriteKeepsTheSelection()
    {
        Driver driver;
        startNotes(driver, 12);
        driver.press(Qt::Key_2, Qt::ControlModifier);
        const QString obstacle = driver.path("notes.plateau-journal");
        QVERIFY(QDir().mkdir(obstacle));
        driver.press(Qt::Key_2);
        QVERIFY(driver.shows("problemBanner"));
        QCOMPARE(driver.find<QTableView>("reviewTable")->currentIndex().row(), 0);
        QVERIFY(QDir().rmdir(obstacle));
        driver.find<QWidget>("problemBanner")->findChild<QAbstractButton*>()->click();
        QCOMPARE(cell(driver, 0, ReviewModel::Label), "tool");
    }
};

const Suite<ReviewWindowTest> reviewWindowTest;

} // namespace plateau::test

#include "ReviewWindowTest.moc"
