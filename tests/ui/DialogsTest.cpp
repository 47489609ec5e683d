#include "ui/dialogs/Dialogs.h"
#include "core/io/Formats.h"
#include "tests/support/Suite.h"
#include "tests/ui/Driver.h"
#include "ui/dialogs/ExportDialog.h"
#include "ui/dialogs/SettingsDialog.h"
#include "ui/import/ImportDialog.h"
#include "ui/import/PreviewTable.h"
#include "ui/widgets/Theme.h"
#include "ui/window/WelcomePage.h"

#include <QAbstractButton>
#include <QCheckBox>
#include <QComboBox>
#include <QDir>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QSignalSpy>
#include <QTableWidget>
#include <QTemporaryDir>
#include <QTextBrowser>

namespace plateau::test {

class DialogsTest : public QObject
{
    Q_OBJECT

    QString write(const QString& name, const QByteArray& bytes)
    {
        QFile file(m_folder.filePath(name));
        return file.open(QIODevice::WriteOnly) && file.write(bytes) >= 0 ? file.fileName() : QString();
    }

    static QString notice(const QDialog& dialog) { return dialog.findChild<QLabel*>("notice")->text(); }

    QTemporaryDir m_folder;

private slots:
    void aWarningBringsItsColumnIntoView()
    {
        Source source;
        for (int column = 0; column < 30; ++column)
            source.table.columns.push_back({fmt::format("c{}", column)});
        source.warnings = {{0, R"(The column "c20" gives the label away.)"}};
        PreviewTable preview;
        preview.resize(500, 300);
        preview.show();
        preview.showTable(source.table);
        preview.showWarnings(source);
        QVERIFY(preview.viewport()->rect().contains(preview.visualRect(preview.model()->index(0, 20))));
    }

    void aWarningMarksItsColumn()
    {
        Driver driver;
        Source source = readSource(driver.write("two.csv", "size,note,label\n1,a,x\n2,b,y\n3,c,x\n"));
        source.warnings = {{0, R"(The column "note" is <b>odd</b>.)"}};
        PreviewTable preview;
        preview.showTable(source.table);
        preview.showWarnings(source);
        QVERIFY(preview.horizontalHeaderItem(0)->icon().isNull());
        QVERIFY(!preview.horizontalHeaderItem(1)->icon().isNull());
        QVERIFY(preview.cellWidget(0, 1)->toolTip().contains("&lt;b&gt;odd"));
    }

    void importNeedsAFreeName()
    {
        const QString taken = write("a.plateau", "mine");
        ImportDialog dialog(write("a.csv", "x,y\n1.5,2.5\n3.5,4.5\n5.5,1.5\n"));
        QTRY_VERIFY(!dialog.isBusy());
        QCOMPARE(dialog.choice().projectPath, m_folder.filePath("a-2.plateau"));
        dialog.findChild<QPlainTextEdit*>("classes")->setPlainText(" spam \n\nham, raw\nspam");
        dialog.findChild<QLineEdit*>("projectPath")->setText(taken);
        dialog.accept();
        QVERIFY(notice(dialog).contains("already exists"));
        dialog.findChild<QLineEdit*>("projectPath")->setText("new");
        dialog.accept();
        QCOMPARE(dialog.result(), QDialog::Accepted);
        QCOMPARE(dialog.choice().projectPath, m_folder.filePath("new.plateau"));
        QVERIFY((dialog.choice().options.classes == std::vector<std::string>{"spam", "ham, raw"}));
    }

    void importMovesTheLabelColumnAndReadsATestFile()
    {
        const QString path = write("b.csv", "x,kind,label\n1.5,u,a\n2.5,v,b\n3.5,u,\n");
        ImportDialog dialog(path);
        QTRY_VERIFY(!dialog.isBusy());
        QCOMPARE(dialog.findChild<QPlainTextEdit*>("classes")->toPlainText(), "a\nb");
        QTest::keyClick(dialog.findChild<QTableWidget*>()->cellWidget(0, 1), Qt::Key_L);
        QCOMPARE(dialog.findChild<QPlainTextEdit*>("classes")->toPlainText(), "u\nv");
        dialog.findChild<QCheckBox*>("moreFiles")->setChecked(true);
        dialog.findChild<QLineEdit*>("testPath")->setText(path);
        dialog.accept();
        QTRY_COMPARE(dialog.result(), QDialog::Accepted);
        QVERIFY(columnsWith(dialog.choice().source->table.columns, Role::Label) ==
                std::vector<std::size_t>{1});
        QCOMPARE(dialog.choice().options.test->table.columns[1].role, Role::Label);
    }

    void importRecoversFromAFailedRead()
    {
        ImportDialog dialog(m_folder.filePath("late.csv"));
        QTRY_VERIFY(notice(dialog).contains("late.csv"));
        write("late.csv", "x;label\n1;a\n2;b\n");
        dialog.findChild<QComboBox*>("separator")->setCurrentText("Semicolon");
        QTRY_VERIFY(dialog.choice().source);
        QCOMPARE(dialog.choice().source->table.rowCount(), 2U);
    }

    void importTakesAFolderOfTextsWithOrWithoutItsLabels()
    {
        for (const QString name : {"kind", "rude"}) {
            QVERIFY(QDir(m_folder.path()).mkpath("letters/" + name));
            write("letters/" + name + "/1.txt", "a letter that is " + name.toUtf8());
        }
        ImportDialog dialog(m_folder.filePath("letters"));
        QTRY_VERIFY(!dialog.isBusy());
        QCOMPARE(dialog.findChild<QPlainTextEdit*>("classes")->toPlainText(), "kind\nrude");
        dialog.findChild<QAbstractButton*>("folderLabels")->click();
        QTRY_VERIFY(!dialog.isBusy());
        QVERIFY(columnsWith(dialog.choice().source->table.columns, Role::Label).empty());
    }

    void exportAsksBeforeReplacing()
    {
        write("p-labels.csv", "old");
        ExportDialog dialog(m_folder.filePath("p.plateau"), {.predictions = true});
        QVERIFY(!dialog.options().all);
        dialog.findChild<QAbstractButton*>("withPredictions")->click();
        QVERIFY(dialog.options().all && dialog.options().predictions);
        dialog.accept();
        QCOMPARE(dialog.result(), QDialog::Rejected);
        dialog.accept();
        QCOMPARE(dialog.result(), QDialog::Accepted);
    }

    void settingsPassThroughAndAreChecked()
    {
        const Settings given{.model = "svm",
                             .rules = {"sp", "auto"},
                             .allRules = true,
                             .tolerance = 0.125,
                             .budget = 90,
                             .eta = 0.123456789,
                             .batch = 7,
                             .seed = 42};
        SettingsDialog dialog(given);
        QVERIFY(dialog.settings() == given);
        dialog.findChild<QLineEdit*>("eta")->setText("-1,5");
        QCOMPARE(dialog.settings().eta.value(), -1.5);
        dialog.accept();
        QVERIFY(notice(dialog).contains("Stability threshold"));
    }

    void settingsHaveKeysOfTheirOwn()
    {
        const SettingsDialog dialog(Settings{});
        QSet<QKeySequence> keys;
        for (const QLabel* label : dialog.findChildren<QLabel*>()) {
            const QKeySequence key = QKeySequence::mnemonic(label->text());
            if (!key.isEmpty()) {
                QVERIFY2(label->buddy() && !keys.contains(key), qPrintable(label->text()));
                keys.insert(key);
            }
        }
        QVERIFY(keys.size() >= 12);
    }

    void aDialogStaysOpenUntilItsCheckPasses()
    {
        Dialog dialog("Title", 0, nullptr);
        auto* field = new QLineEdit;
        dialog.addForm()->addRow("Name", field);
        dialog.addButtons();
        dialog.setCheck([field] { return field->text().isEmpty() ? "Type a name." : QString(); });
        dialog.show();
        QVERIFY(QTest::qWaitForWindowActive(&dialog));
        QVERIFY(field->hasFocus());
        QTest::keyClick(field, Qt::Key_Return, Qt::ControlModifier);
        QVERIFY(dialog.isVisible());
        QCOMPARE(notice(dialog), "Type a name.");
        field->setText("a");
        QTest::keyClick(field, Qt::Key_Return, Qt::ControlModifier);
        QCOMPARE(dialog.result(), QDialog::Accepted);
    }

    /// Qt shows nothing after an HTML tag that is not closed, so a picture must end in "/>".
    void theManualIsShownWhole()
    {
        QWidget window;
        auto* page = Dialogs::guide(&window)->findChild<QTextBrowser*>();
        QVERIFY(page->toPlainText().startsWith("Guide"));
        for (const QFileInfo& entry : QDir(":/docs").entryInfoList({"*.md"})) {
            QFile file(entry.filePath());
            QVERIFY(file.open(QIODevice::ReadOnly));
            page->setMarkdown(QString::fromUtf8(file.readAll()) + "\n\nThe end.\n");
            QVERIFY2(page->toPlainText().endsWith("The end."), qPrintable(entry.fileName()));
        }
    }

    void welcomeNamesTheSample()
    {
        WelcomePage page;
        const QSignalSpy watched(&page, &WelcomePage::watchSampleRequested);
        page.findChild<QAbstractButton*>("watch-tumours")->click();
        QCOMPARE(watched.value(0), QVariantList{"tumours"});
    }

    void fiftyClassesHaveFiftyColours()
    {
        QSet<QRgb> colours;
        for (ClassId id = 0; id < 50; ++id)
            colours.insert(theme::classColour(id).rgb());
        QCOMPARE(colours.size(), 50);
    }
};

const Suite<DialogsTest> dialogsTest;

} // namespace plateau::test

#include "DialogsTest.moc"
