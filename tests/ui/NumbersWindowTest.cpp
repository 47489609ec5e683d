#include "core/wording/AdviceText.h"
#include "tests/support/Suite.h"
#include "tests/ui/Driver.h"
#include "ui/dialogs/SettingsDialog.h"
#include "ui/session/Autoplay.h"

#include <QAction>
#include <QComboBox>
#include <QLineEdit>

namespace plateau::test {

class NumbersWindowTest : public QObject
{
    Q_OBJECT

    /// Of 120 rows, the first `labeled` have the label x / 4.
    static QString writeQuarters(const Driver& driver, int labeled)
    {
        QByteArray table = "x,label\n";
        for (int row = 0; row < 120; ++row) {
            const int x = row * 37 % 121;
            table +=
                QByteArray::number(x + 0.5) + ',' + (row < labeled ? QByteArray::number(x / 4.0) : "") + '\n';
        }
        return driver.write("quarters.csv", table);
    }

    static void enter(Driver& driver, const QByteArray& text)
    {
        for (const char letter : text)
            QTest::keyClick(driver.window.windowHandle(), letter);
        driver.press(Qt::Key_Return);
    }

private slots:
    void labelsByTyping()
    {
        Driver driver;
        driver.import(writeQuarters(driver, 20), {});
        const Workspace& workspace = driver.window.workspace();
        QVERIFY(workspace.project().settings().task == Task::Regress);
        QVERIFY(driver.find<QLineEdit>("numberField")->hasFocus());
        const auto counts = [&] { return workspace.status().counts; };

        const ItemId first = driver.shownItem();
        enter(driver, "-1,5");
        QCOMPARE(workspace.project().labels().markOf(first).label.number(), -1.5);
        enter(driver, "2500");
        QCOMPARE(counts().labeled, 21U);
        QVERIFY(driver.text("numberHint").contains("far outside"));
        driver.press(Qt::Key_Return);
        QCOMPARE(counts().labeled, 22U);
        driver.press(Qt::Key_Backspace);
        QCOMPARE(counts().labeled, 21U);

        enter(driver, "x");
        QVERIFY(driver.text("numberHint").contains("not a number"));
        driver.press(Qt::Key_Backspace);
        driver.press(Qt::Key_Backspace);
        QCOMPARE(counts().labeled, 21U);
        driver.press(Qt::Key_Space);
        QCOMPARE(counts().later, 1U);
        driver.press(Qt::Key_Delete);
        QCOMPARE(counts().excluded, 1U);
        driver.press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(counts().excluded, 0U);
        QCOMPARE(driver.exportLabels(true).table.columns.back().name, "standard_deviation");
    }

    void replaysNumbers()
    {
        Driver driver;
        auto* replay = driver.find<Autoplay>();
        replay->setRate(200);
        replay->start(Autoplay::prepare(readSource(writeQuarters(driver, 120)), {}));
        const Workspace& workspace = driver.window.workspace();
        Driver::waitFor([&] { return workspace.status().counts.labeled >= 15; }, "the replay");
        for (const Mark& mark : workspace.project().labels().marks())
            QCOMPARE(mark.label.number(), mark.item * 37 % 121 / 4.0);
    }

    void settingsOfferWhatFits()
    {
        Settings settings = defaultSettings(Task::Regress);
        const SettingsDialog numbers(settings);
        QCOMPARE(numbers.findChild<QComboBox*>("model")->count(), 1);
        numbers.findChild<QLineEdit*>("error_tolerance")->setText("0,25");
        settings.errorTolerance = 0.25;
        QVERIFY(numbers.settings() == settings);

        const SettingsDialog classes(Settings{});
        QCOMPARE(classes.findChild<QComboBox*>("model")->findData("gpr"), -1);
        classes.findChild<QComboBox*>("kernel")->setCurrentIndex(2);
        QCOMPARE(classes.settings().kernel, "poly");
    }

    void oneKeyChangesToAKernel()
    {
        // A disc inside a square, which no straight line can cut out.
        QByteArray table = "a,b,label\n";
        for (int row = 0; row < 600; ++row) {
            const double a = row * 37 % 601 / 300.0 - 1;
            const double b = row * row % 607 / 303.0 - 1;
            const char* label = a * a + b * b < 0.6 ? "in" : "out";
            table +=
                QByteArray::number(a) + ',' + QByteArray::number(b) + ',' + (row < 300 ? label : "") + '\n';
        }
        Driver driver;
        driver.import(driver.write("disc.csv", table), {});
        Workspace& workspace = driver.window.workspace();
        workspace.setSettings({.model = "lr"});
        driver.settle();
        QVERIFY(workspace.status().advice.kernelBetter);
        QVERIFY(adviceText(workspace.status()).headline.contains("kernel"));
        const std::vector<Mark> before = workspace.project().labels().marks();
        driver.press(Qt::Key_U, Qt::ControlModifier);
        QCOMPARE(workspace.project().settings().kernel, "rbf");
        QVERIFY(workspace.project().labels().marks() == before);
        QVERIFY(!workspace.status().advice.kernelBetter);
        QVERIFY(!driver.find<QAction>("useKernel")->isEnabled());
    }
};

const Suite<NumbersWindowTest> numbersWindowTest;

} // namespace plateau::test

#include "NumbersWindowTest.moc"
