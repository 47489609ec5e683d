#include "core/data/GivenLabels.h"
#include "tests/support/Suite.h"
#include "tests/ui/Driver.h"
#include "ui/charts/CurveChart.h"
#include "ui/import/ImportDialog.h"

#include <QAbstractButton>
#include <QAccessible>
#include <QAction>
#include <QApplication>
#include <QDialog>
#include <QFileDialog>
#include <QMenuBar>

namespace plateau::test {
namespace {

bool isControl(QAccessible::Role role)
{
    using enum QAccessible::Role;
    constexpr std::array controls{Button, ButtonMenu,   CheckBox, RadioButton, ComboBox, SpinBox,
                                  Slider, EditableText, List,     Table,       Tree,     ProgressBar};
    return std::ranges::find(controls, role) != controls.end();
}

/// What a screen reader would say of it: its name, or that of the label that belongs to it.
QString spokenName(const QAccessibleInterface& face)
{
    for (const auto& [label, relation] : face.relations(QAccessible::Label))
        return label->text(QAccessible::Name);
    // Qt gives the chosen entry as the name of a combo box.
    return face.role() == QAccessible::ComboBox ? qobject_cast<QWidget*>(face.object())->accessibleName()
                                                : face.text(QAccessible::Name);
}

/// Adds a line for each control on show that has no name, and for each chart without words.
void listUnnamed(QWidget& widget, const QString& place, QStringList& faults)
{
    const QAccessibleInterface* face = QAccessible::queryAccessibleInterface(&widget);
    const bool isChart = qobject_cast<CurveChart*>(&widget) != nullptr;
    if (isChart || isControl(face->role())) {
        if (spokenName(*face).isEmpty() || (isChart && face->text(QAccessible::Description).isEmpty()))
            faults << QString("%1: %2 \"%3\" in %4")
                          .arg(place, widget.metaObject()->className(), widget.objectName(),
                               widget.parent()->metaObject()->className());
        return;
    }
    for (QWidget* child : widget.findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
        if (child->isVisible() && !qobject_cast<QFileDialog*>(child) && !qobject_cast<QMenuBar*>(child))
            listUnnamed(*child, place, faults);
    }
}

/// Each line and an Enter go to whatever has the focus in the dialog, as they would from a keyboard.
void typeLines(QDialog& dialog, const QStringList& lines)
{
    dialog.activateWindow();
    Driver::waitFor([&] { return dialog.isActiveWindow(); }, "the dialog to be active");
    for (const QString& line : lines) {
        QTest::keyClicks(dialog.focusWidget(), line);
        QTest::keyClick(dialog.focusWidget(), Qt::Key_Return);
    }
}

/// By keys alone.
void startLabeling(Driver& driver)
{
    QByteArray notes = "text\n";
    for (int row = 0; row < 60; ++row)
        notes += (row % 2 == 0 ? "the train was late on day " : "my seat was dirty on day ") +
                 QByteArray::number(row) + '\n';
    driver.press(Qt::Key_N, Qt::ControlModifier);
    typeLines(*driver.find<QFileDialog>(), {driver.write("notes.csv", notes)});
    Driver::waitFor([&] { return driver.window.findChild<ImportDialog*>() != nullptr; }, "the import dialog");
    auto* dialog = driver.find<ImportDialog>();
    Driver::waitFor([dialog] { return !dialog->isBusy(); }, "the preview");
    typeLines(*dialog, {"delay", "other"});
    QTest::keyClick(dialog->focusWidget(), Qt::Key_Return, Qt::ControlModifier);
    Driver::waitFor([&] { return driver.window.workspace().isOpen(); }, "the project");
    driver.focusWindow();
    driver.settle();
    for (int answers = 0; answers < 12; ++answers)
        driver.press(driver.shownItem() % 2 == 0 ? Qt::Key_1 : Qt::Key_2);
}

} // namespace

class AccessibilityTest : public QObject
{
    Q_OBJECT

private slots:
    void everyPageAndDialogNamesItsControls()
    {
        Driver driver;
        QStringList faults;
        listUnnamed(driver.window, "Welcome", faults);
        startLabeling(driver);
        for (QAction* view : driver.window.viewActions()) {
            view->trigger();
            driver.settle();
            listUnnamed(driver.window, view->text(), faults);
        }
        driver.window.viewActions().front()->trigger();
        int dialogs = 0;
        for (const QPointer<QAction> action : driver.window.menuBar()->findChildren<QAction*>()) {
            if (!action || !action->isEnabled() || !action->isVisible() ||
                !action->text().endsWith(QChar(0x2026)))
                continue;
            action->trigger();
            while (const QPointer dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget())) {
                ++dialogs;
                if (!qobject_cast<QFileDialog*>(dialog))
                    listUnnamed(*dialog, action->text(), faults);
                QTest::keyClick(dialog, Qt::Key_Escape);
                Driver::waitFor([&] { return !dialog || !dialog->isVisible(); }, "Esc to close the dialog");
            }
            driver.focusWindow();
        }
        QCOMPARE_GE(dialogs, 20);
        QVERIFY2(faults.isEmpty(), qPrintable(faults.join('\n')));
    }

    void aJobIsDoneByKeysAlone()
    {
        Driver driver;
        startLabeling(driver);
        driver.press(Qt::Key_E, Qt::ControlModifier);
        QWidget* dialog = QApplication::activeModalWidget();
        QVERIFY(dialog);
        QTest::keyClick(dialog, Qt::Key_Return);
        Driver::waitFor([&] { return QFile::exists(driver.path("notes-labels.csv")); }, "the export");
        QCOMPARE(givenLabels(readSource(driver.path("notes-labels.csv")).table).rows.size(), 12U);
    }
};

const Suite<AccessibilityTest> accessibilityTest;

} // namespace plateau::test

#include "AccessibilityTest.moc"
