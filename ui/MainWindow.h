#pragma once

#include "ui/Workspace.h"

#include <QMainWindow>

class QDialog;
class QStackedWidget;

namespace plateau {

class Banner;
class DetailsPage;
class LabelPage;
class Opener;
class Replay;
class StatusLine;
class StreamMode;
class WelcomePage;

/// Holds the workspace, and shows one page at a time: the welcome page, or a page of the open project.
/// Commands are in Menus, the ways to a project in Opener, and dialogs on it in ProjectDialogs.
class MainWindow final : public QMainWindow
{
    Q_OBJECT

public:
    MainWindow();

    [[nodiscard]] Workspace& workspace() { return m_workspace; }
    [[nodiscard]] Replay& replay() { return *m_replay; }
    [[nodiscard]] StreamMode& stream() { return *m_stream; }
    [[nodiscard]] Opener& opener() { return *m_opener; }
    [[nodiscard]] LabelPage& labelPage() { return *m_labelPage; }
    [[nodiscard]] DetailsPage& detailsPage() { return *m_details; }

    /// Goes from the item to the details, or back.
    void toggleDetails();

    /// Shows a page of the open project. The window takes it over the first time.
    void showPage(QWidget* page);

    /// Opens `dialog` with no nested event loop. It is deleted once closed, and closed if the project
    /// changes.
    void present(QDialog* dialog);

    /// Plain text above the page, until it is dismissed or the project changes.
    void showError(const QString& title, const QString& text);
    void showNote(const QString& title, const QString& text, const std::vector<std::string>& warnings = {});
    void dismissMessages();

protected:
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;
    void closeEvent(QCloseEvent* event) override;

private:
    [[nodiscard]] QWidget* makeMessages();
    void connectWelcome();
    void showTitle();
    void showProject();

    Workspace m_workspace;
    Replay* m_replay;
    StreamMode* m_stream;
    Opener* m_opener;
    WelcomePage* m_welcome;
    LabelPage* m_labelPage;
    DetailsPage* m_details;
    QStackedWidget* m_pages;
    StatusLine* m_statusLine;
    Banner* m_error;
    Banner* m_note;
    QWidget* m_messages = nullptr;
};

} // namespace plateau
