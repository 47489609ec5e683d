#pragma once

#include "ui/session/Sessions.h"

#include <QActionGroup>
#include <QMainWindow>

class QDialog;
class QPushButton;
class QStackedWidget;

namespace plateau {

class BackupKeeper;
class Banner;
class DetailsPage;
class FullTextPage;
class LabPage;
class LabelPage;
class Opener;
class Autoplay;
class ResultsPage;
class ReviewPage;
struct ReviewQuery;
class StatusLine;
class StreamPanel;
class StreamReview;
class WelcomePage;

enum class View { Label, Review, Results, Lab, FullText };

/// Holds the sessions, and shows one page at a time: the welcome page, or a page of the open project.
/// Commands are in Menus, the ways to a project in Opener, and dialogs on it in ProjectCommands.
class MainWindow final : public QMainWindow
{
    Q_OBJECT

public:
    MainWindow();
    ~MainWindow() override;

    [[nodiscard]] Sessions& sessions() { return m_sessions; }
    [[nodiscard]] Session& session() { return m_sessions.current(); }
    [[nodiscard]] Workspace& workspace() { return m_sessions.pool; }
    [[nodiscard]] Autoplay& autoplay() { return *m_autoplay; }
    [[nodiscard]] StreamPanel& stream();
    [[nodiscard]] Opener& opener() { return *m_opener; }
    [[nodiscard]] LabelPage& labelPage() { return *m_labelPage; }
    [[nodiscard]] DetailsPage& detailsPage() { return *m_details; }

    [[nodiscard]] ResultsPage& resultsPage() { return *m_results; }
    [[nodiscard]] ReviewPage& reviewPage() { return *m_review; }

    /// One for each View.
    [[nodiscard]] QList<QAction*> viewActions() const { return m_views->actions(); }

    /// Shows the items of `query` in the Review view.
    void review(const ReviewQuery& query);
    /// Puts the keyboard in the search field of the Review view.
    void search();
    /// The Lab is made when it is first wanted. Review needs an open project.
    void showView(View view);
    /// Goes from the item to the details, or back.
    void toggleDetails();

    /// Shows a page of the open project. The window takes it over the first time.
    void showPage(QWidget* page);

    /// Opens `dialog` with no nested event loop. It is deleted once closed, and closed if the project
    /// changes.
    void present(QDialog* dialog);

    /// Shows the job's progress under `title`, and its failure under `failure`. @return the job.
    Job* follow(Job* job, const QString& title, const QString& failure);
    /// Runs `step`, and shows its failure under that title. @return whether it worked.
    bool attempt(const QString& failure, const std::function<void()>& step);

    /// An edit that may take long. It runs on another thread, which has the project to itself meanwhile.
    /// @param change returns the Learner to carry on with.
    /// @param acceptsLoss false: if it would take away a standing claim, the user is asked first.
    void editInBackground(const QString& title, const QString& failure,
                          const std::function<std::shared_ptr<Learner>(Project&, const Progress&)>& change,
                          const std::function<void()>& done, bool acceptsLoss = false);

    /// Plain text above the page, until it is dismissed or the project changes. A note also goes with the
    /// next edit, which may make it untrue.
    void showError(const QString& title, const QString& text);
    void showNote(const QString& title, const QString& text, const std::vector<std::string>& warnings = {});
    /// Lets the note on show outlast edits.
    void keepMessage() { m_noteHoldsUntil.reset(); }
    /// Gives the message on show a button, which dismisses it and calls `act`.
    void offer(const QString& text, std::function<void()> act);
    void dismissMessages();

protected:
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;
    void closeEvent(QCloseEvent* event) override;

private:
    [[nodiscard]] QWidget* makeMessages();
    void connectWelcome();
    void connectViews();
    void connectReview();
    void followPage();
    void dismissOffer();
    void showTitle();
    [[nodiscard]] std::size_t edits();
    void restorePlace();
    void showProject();

    Sessions m_sessions;
    Autoplay* m_autoplay;
    Opener* m_opener;
    WelcomePage* m_welcome;
    LabelPage* m_labelPage;
    ReviewPage* m_review;
    FullTextPage* m_fullText;
    StreamReview* m_streamReview;
    DetailsPage* m_details;
    ResultsPage* m_results;
    QStackedWidget* m_pages;
    StatusLine* m_statusLine;
    Banner* m_error;
    Banner* m_note;
    QWidget* m_messages = nullptr;
    QPushButton* m_offer = nullptr;
    QActionGroup* m_views;
    BackupKeeper* m_backups;
    LabPage* m_lab = nullptr;
    std::optional<std::size_t> m_noteHoldsUntil; ///< The value of edits() when the note was shown.
};

} // namespace plateau
