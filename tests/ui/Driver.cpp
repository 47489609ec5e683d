#include "tests/ui/Driver.h"

#include "ui/dialogs/ExportDialog.h"
#include "ui/import/ImportDialog.h"
#include "ui/review/ReviewPage.h"

#include <QAbstractButton>
#include <QAction>
#include <QApplication>
#include <QDeadlineTimer>
#include <QDropEvent>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QMimeData>
#include <QRegularExpression>
#include <QTest>
#include <QTextEdit>
#include <QThread>

namespace plateau::test {

Driver::Driver()
{
    window.show();
    focusWindow();
}

QString Driver::write(const QString& name, const QByteArray& content) const
{
    QFile file(path(name));
    if (!file.open(QIODevice::WriteOnly) || file.write(content) != content.size())
        throw Error("Cannot write {}.", name.toStdString());
    return file.fileName();
}

void Driver::waitFor(const std::function<bool()>& condition, const char* what)
{
    // Simulations take minutes under the sanitizers.
    for (const QDeadlineTimer deadline(240'000); !condition(); QThread::msleep(1)) {
        if (deadline.hasExpired())
            throw Error("Gave up waiting for {}.", what);
        QCoreApplication::processEvents();
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    }
}

void Driver::focusWindow()
{
    window.activateWindow();
    waitFor([this] { return QApplication::activeWindow() == &window; }, "the window to be active");
}

void Driver::import(const QString& data, const QStringList& classes)
{
    QMimeData mime;
    mime.setUrls({QUrl::fromLocalFile(data)});
    QDragEnterEvent enter({5, 5}, Qt::CopyAction, &mime, Qt::LeftButton, {});
    QDropEvent drop({5, 5}, Qt::CopyAction, &mime, Qt::LeftButton, {});
    QApplication::sendEvent(&window, &enter);
    QApplication::sendEvent(&window, &drop);

    auto* dialog = find<ImportDialog>();
    waitFor([dialog] { return !dialog->isBusy(); }, "the preview");
    for (const QString& name : classes) {
        QTest::keyClicks(find<QWidget>("classes"), name);
        QTest::keyClick(find<QWidget>("classes"), Qt::Key_Return);
    }
    dialog->accept();
    if (dialog->isVisible())
        throw Error("The import dialog stayed open.");
    waitFor([this] { return window.workspace().isOpen() || shows("errorBanner"); }, "the project");
    focusWindow();
    settle();
}

Source Driver::exportLabels(bool predictions)
{
    const QString file = path("export.csv");
    press(Qt::Key_E, Qt::ControlModifier);
    auto* dialog = find<ExportDialog>();
    dialog->setPath(file);
    // A goal's own export is chosen from the start.
    if (predictions || !dialog->findChild<QAbstractButton*>("forGoal")->isChecked())
        find<QAbstractButton>(predictions ? "withPredictions" : "labeledOnly")->click();
    dialog->accept();
    const auto exported = [this] { return find<QWidget>("noteBanner")->accessibleName() == "Exported"; };
    waitFor([&] { return exported() || shows("errorBanner"); }, "the export");
    focusWindow();
    return readSource(file);
}

void Driver::chooseFile(const QString& file)
{
    const QPointer<QDialog> dialog = find<QFileDialog>();
    dialog->findChild<QLineEdit*>("fileNameEdit")->setText(file);
    dialog->accept();
    waitFor([&] { return dialog.isNull(); }, "the file dialog to close");
    window.activateWindow();
    waitFor([this] { return QApplication::activeModalWidget() || window.isActiveWindow(); },
            "a window to be active");
}

void Driver::trigger(const QString& text)
{
    for (QAction* action : window.findChildren<QAction*>()) {
        if (action->isEnabled() && action->iconText().remove(QChar(0x2026)) == text) {
            action->trigger();
            return;
        }
    }
    throw Error("No command \"{}\" is enabled.", text.toStdString());
}

void Driver::press(int key, Qt::KeyboardModifiers modifiers)
{
    QTest::keyClick(window.windowHandle(), Qt::Key(key), modifiers);
    settle();
}

void Driver::type(const QString& text)
{
    for (const QChar letter : text)
        QTest::keyClick(window.windowHandle(), letter.toLatin1());
}

void Driver::settle()
{
    waitFor([this] { return !window.workspace().training(); }, "the trainer");
    waitFor([this] { return !window.workspace().statusPending(); }, "the charts");
    waitFor([this] { return !window.reviewPage().busy(); }, "the list");
}

ItemId Driver::shownItem() const
{
    return text("itemNumber").remove(QRegularExpression("\\D")).toInt() - 1;
}

QString Driver::cardText() const
{
    return find<QTextEdit>("itemCells")->toPlainText();
}

QString Driver::text(const char* label) const
{
    return find<QLabel>(label)->text();
}

bool Driver::shows(const char* widget) const
{
    return find<QWidget>(widget)->isVisible();
}

} // namespace plateau::test
