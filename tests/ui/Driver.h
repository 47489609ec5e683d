#pragma once

#include "core/io/Source.h"
#include "ui/window/MainWindow.h"

#include <QTemporaryDir>

namespace plateau::test {

/// The real window in a folder of its own, worked as a person works it. Steps that cannot go on throw Error.
class Driver
{
public:
    Driver();

    [[nodiscard]] QString path(const QString& name) const { return m_folder.filePath(name); }
    QString write(const QString& name, const QByteArray& content) const;

    /// Drops the file on the window, types the class names into the import dialog, and accepts it.
    void import(const QString& data, const QStringList& classes);
    /// Through Ctrl+E and its dialog. @return the exported file, read back.
    Source exportLabels(bool predictions);

    /// Answers the file dialog that is open.
    void chooseFile(const QString& file);
    /// Triggers the menu entry that reads `text`, but for its & and its ellipsis.
    void trigger(const QString& text);
    /// Gives the keyboard back to the window, as closing a dialog does on a desktop.
    void focusWindow();

    /// Sends a key to whatever has the focus, then waits for the trainer.
    void press(int key, Qt::KeyboardModifiers modifiers = {});
    /// Types into whatever has the focus.
    void type(const QString& text);
    /// Waits for the trainer, and has the page show its result.
    void settle();
    static void waitFor(const std::function<bool()>& condition, const char* what);

    /// The item whose number is on the card.
    [[nodiscard]] ItemId shownItem() const;
    [[nodiscard]] QString cardText() const;
    [[nodiscard]] QString text(const char* label) const;
    [[nodiscard]] bool shows(const char* widget) const;

    /// Of several, one that is on show.
    template <typename T>
    [[nodiscard]] T* find(const QString& name = {}) const
    {
        T* child = window.findChild<T*>(name);
        if constexpr (std::is_base_of_v<QWidget, T>) {
            for (T* each : window.findChildren<T*>(name)) {
                if (each->isVisible())
                    return each;
            }
        }
        if (!child)
            throw Error("The window has no {} \"{}\".", T::staticMetaObject.className(), name.toStdString());
        return child;
    }

private:
    QTemporaryDir m_folder;

public:
    MainWindow window; ///< After the folder, so that the project is closed first.
};

} // namespace plateau::test
