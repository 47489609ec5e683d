#include "tests/io/Scratch.h"
#include "tests/support/Suite.h"
#include "ui/import/ImportDialog.h"

#include <QCheckBox>
#include <QComboBox>
#include <QPlainTextEdit>
#include <QTableWidget>

namespace plateau::test {

class ImportLabelsTest : public QObject
{
    Q_OBJECT

    Scratch m_scratch;

private slots:
    void aTickBoxMakesAPlaceholderAClass()
    {
        ImportDialog dialog(m_scratch.write("text,label\none,NA\ntwo,NA\nthree,NA\nfour,EU\n"));
        QTRY_VERIFY(!dialog.isBusy());
        QCOMPARE(dialog.findChild<QPlainTextEdit*>("classes")->toPlainText(), "EU");
        auto* unlabeled = dialog.findChild<QCheckBox*>("unlabeled");
        QVERIFY(unlabeled->isChecked());
        unlabeled->click();
        QTRY_VERIFY(!dialog.isBusy());
        QCOMPARE(dialog.findChild<QPlainTextEdit*>("classes")->toPlainText(), "EU\nNA");
    }

    void offersTheListsThatCouldBeTheItems()
    {
        ImportDialog dialog(m_scratch.write(
            R"({"mails":[{"body":"it came late"}],"calls":[{"said":"it never came"}]})", "a.json"));
        QTRY_VERIFY(!dialog.isBusy());
        auto* sheet = dialog.findChild<QComboBox*>("sheet");
        QVERIFY(sheet->isVisibleTo(&dialog));
        QCOMPARE(sheet->currentIndex(), -1);
        sheet->setCurrentText("calls");
        QTRY_VERIFY(!dialog.isBusy());
        QCOMPARE(tableText(dialog.choice().source->table), "said / it never came");
    }

    void aChosenLabelColumnIsCheckedToo()
    {
        ImportDialog dialog(m_scratch.write("text,kind\none,NA\ntwo,NA\nthree,NA\nfour,EU\n"));
        QTRY_VERIFY(!dialog.isBusy());
        QTest::keyClick(dialog.findChild<QTableWidget*>()->cellWidget(0, 1), Qt::Key_L);
        QTRY_VERIFY(!dialog.isBusy());
        QCOMPARE(dialog.findChild<QPlainTextEdit*>("classes")->toPlainText(), "EU");
    }

    void typedClassesLeaveADataColumnAlone()
    {
        ImportDialog dialog(m_scratch.write("text,category\none,books\ntwo,toys\nthree,toys\n"));
        QTRY_VERIFY(!dialog.isBusy());
        dialog.findChild<QPlainTextEdit*>("classes")->setPlainText("spam\nham");
        dialog.accept();
        QTRY_VERIFY(!dialog.isBusy());
        QVERIFY(dialog.findChild<QPlainTextEdit*>("warnings")->toPlainText().contains("category"));
        dialog.accept();
        QCOMPARE(dialog.result(), QDialog::Accepted);
        QCOMPARE(roleLetters(dialog.choice().source->table), "TC");
        QVERIFY((dialog.choice().options.classes == std::vector<std::string>{"spam", "ham"}));
    }
};

const Suite<ImportLabelsTest> importLabelsTest;

} // namespace plateau::test

#include "ImportLabelsTest.moc"
