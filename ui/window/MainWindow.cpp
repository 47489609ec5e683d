#include "ui/window/MainWindow.h"

#include "core/goals/find/Stages.h"
#include "core/wording/GoalText.h"
#include "ui/details/DetailsPage.h"
#include "ui/item/ItemCard.h"
#include "ui/item/LabelActions.h"
#include "ui/item/ProblemBanner.h"
#include "ui/item/ReasonBar.h"
#include "ui/lab/LabPage.h"
#include "ui/labeling/AdvicePanel.h"
#include "ui/labeling/LabelPage.h"
#include "ui/report/ResultsPage.h"
#include "ui/review/FullTextPage.h"
#include "ui/review/ReviewPage.h"
#include "ui/session/Autoplay.h"
#include "ui/session/BackupKeeper.h"
#include "ui/session/Job.h"
#include "ui/session/RecentProjects.h"
#include "ui/stream/StreamPanel.h"
#include "ui/stream/StreamReview.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Layouts.h"
#include "ui/window/CodebookCommands.h"
#include "ui/window/Menus.h"
#include "ui/window/Opener.h"
#include "ui/window/ProjectCommands.h"
#include "ui/window/StatusLine.h"
#include "ui/window/WelcomePage.h"

#include <QAction>
#include <QActionGroup>
#include <QDialog>
#include <QDropEvent>
#include <QFileInfo>
#include <QLabel>
#include <QMenuBar>
#include <QMimeData>
#include <QScreen>
#include <QSettings>
#include <QStackedWidget>
#include <QToolButton>

namespace plateau {

MainWindow::MainWindow()
    : m_autoplay(new Autoplay(workspace(), this))
    , m_opener(new Opener(*this))
    , m_welcome(new WelcomePage)
    , m_labelPage(new LabelPage(m_sessions, *m_autoplay))
    , m_review(new ReviewPage(workspace(), m_labelPage->labelActions()))
    , m_fullText(new FullTextPage(workspace(), m_labelPage->labelActions()))
    , m_streamReview(new StreamReview(m_sessions.stream))
    , m_details(new DetailsPage(workspace()))
    , m_results(new ResultsPage(workspace()))
    , m_pages(new QStackedWidget)
    , m_statusLine(new StatusLine(m_sessions))
    , m_error(new Banner(theme::Tone::Danger))
    , m_note(new Banner(theme::Tone::Accent))
    , m_views(new QActionGroup(this))
    , m_backups(new BackupKeeper(this))
{
    m_messages = makeMessages();
    m_pages->addWidget(m_welcome);
    m_pages->addWidget(m_labelPage);
    m_pages->addWidget(m_review);
    m_pages->addWidget(m_fullText);
    m_pages->addWidget(m_streamReview);
    m_pages->addWidget(m_details);
    m_pages->addWidget(m_results);
    setCentralWidget(withLayout(new QWidget, vbox({m_messages, {m_pages, 1}}, 0)));
    setStatusBar(m_statusLine);
    setAcceptDrops(true);
    connectViews();
    connectReview();
    new Menus(*this);

    connectWelcome();
    connect(m_labelPage, &LabelPage::exportRequested, this, [this] { ProjectCommands::exportLabels(*this); });
    connect(m_labelPage, &LabelPage::classesRequested, this,
            [this] { CodebookCommands::editClasses(*this); });
    connect(m_labelPage, &LabelPage::guessesRequested, this,
            [this] { CodebookCommands::askChatModel(*this); });
    connect(m_labelPage, &LabelPage::themesRequested, this, [this] { CodebookCommands::showThemes(*this); });
    for (const ProblemBanner* banner : findChildren<ProblemBanner*>())
        connect(banner, &ProblemBanner::saveAsRequested, this, [this] { ProjectCommands::saveAs(*this); });
    for (const ItemCard* card : findChildren<ItemCard*>())
        connect(card, &ItemCard::relinkRequested, m_opener, &Opener::askToRelink);
    connect(&m_labelPage->advice(), &AdvicePanel::detailsRequested, this, &MainWindow::toggleDetails);
    connect(m_details, &DetailsPage::left, this, &MainWindow::toggleDetails);
    connect(m_labelPage, &LabelPage::resultsRequested, this, [this] { showView(View::Results); });
    connect(m_results, &ResultsPage::left, this, [this] { showView(View::Label); });
    connect(m_results, &ResultsPage::includedRequested, this,
            [this] { ProjectCommands::exportIncluded(*this); });
    connect(m_results, &ResultsPage::exportRequested, this,
            [this] { ProjectCommands::exportResults(*this); });
    connect(m_backups, &BackupKeeper::failed, this,
            [this](const QString& message) { showError(tr("No backup could be made"), message); });
    connect(&workspace(), &Workspace::claimAtStake, this,
            [this](const QString& warning, const std::function<void()>& goAhead) {
                ProjectCommands::confirmLoss(*this, warning, goAhead);
            });
    connect(m_autoplay, &Autoplay::changed, this, &MainWindow::showTitle);
    m_sessions.connect(&Session::moved, this, &MainWindow::showTitle);
    connect(m_autoplay, &Autoplay::changed, this,
            [this] { m_statusLine->setTemporary(m_autoplay->active()); });
    m_sessions.connect(&Session::projectChanged, this, &MainWindow::showProject);
    showProject();

    restorePlace();
}

void MainWindow::restorePlace()
{
    constexpr int titleBar = 32;
    const bool isKnown = restoreGeometry(QSettings().value("geometry").toByteArray());
    // The screen, or its scale, may have changed since.
    const QRect room = screen()->availableGeometry().adjusted(0, titleBar, 0, 0);
    if (isMaximized() || isFullScreen() || (isKnown && room.contains(geometry())))
        return;
    QRect place({}, (isKnown ? size() : QSize(1240, 780)).boundedTo(room.size()));
    place.moveCenter(room.center());
    setGeometry(place);
}

std::size_t MainWindow::edits()
{
    if (workspace().isOpen())
        return workspace().project().log().revision();
    return m_sessions.stream.isOpen() ? m_sessions.stream.project().record().tally.asked() : 0;
}

MainWindow::~MainWindow()
{
    // Pages look at the workspace as they are hidden, and it goes before they do.
    hide();
}

StreamPanel& MainWindow::stream()
{
    return m_labelPage->stream();
}

void MainWindow::connectViews()
{
    const auto switchTo = [this](View view, const char* name, const QString& text, const QString& purpose) {
        QAction* action = m_views->addAction(text);
        action->setCheckable(true);
        action->setShortcut(Qt::CTRL | Qt::Key(Qt::Key_1 + int(view)));
        action->setAutoRepeat(false);
        action->setToolTip(tr("%1 (%2)").arg(purpose, action->shortcut().toString(QKeySequence::NativeText)));
        connect(action, &QAction::triggered, this, [this, view] { showView(view); });
        auto* button = new QToolButton;
        button->setObjectName(name);
        button->setDefaultAction(action);
        button->setAutoRaise(true);
        // The View menu has the key; a click must not take the keys away from labeling.
        button->setFocusPolicy(Qt::NoFocus);
        return button;
    };
    QBoxLayout* views =
        hbox({switchTo(View::Label, "showLabel", tr("&Label"), tr("Label one item after another")),
              switchTo(View::Review, "showReview", tr("&Review"), tr("Search, sort and correct all items")),
              switchTo(View::Results, "showResults", tr("Resul&ts"),
                       tr("The table, chart and methods to hand in")),
              switchTo(View::Lab, "showLab", tr("La&b"), tr("Compare methods on labeled data"))},
             2);
    QToolButton* fullText = switchTo(View::FullText, "showFullText", tr("Full Te&xt"),
                                     tr("Decide on the full texts of the records that you included"));
    views->insertWidget(int(View::Results), fullText);
    const auto offerFullText = [this, fullText] {
        const bool applies = workspace().isOpen() && screensRecords(workspace().project().settings());
        const bool appears = applies && fullText->isHidden();
        fullText->setVisible(applies);
        fullText->defaultAction()->setVisible(applies);
        // The menu bar makes room for its corner only when that is shown.
        if (QWidget* corner = menuBar()->cornerWidget(); corner && appears) {
            corner->hide();
            corner->show();
        }
    };
    connect(&workspace(), &Workspace::edited, fullText, offerFullText);
    offerFullText();

    auto* exportButton = new PageButton(tr("Export…"));
    exportButton->setFocusPolicy(Qt::NoFocus);
    exportButton->setFixedHeight(fontMetrics().height() + 8);
    exportButton->setEnabled(false);
    connect(exportButton, &QPushButton::clicked, this, [this] { ProjectCommands::exportLabels(*this); });
    m_sessions.connect(&Session::projectChanged, exportButton,
                       [this, exportButton] { exportButton->setEnabled(session().isOpen()); });
    menuBar()->setCornerWidget(withLayout(new QWidget, hbox({views, exportButton}, 12), {0, 1, 12, 1}));
    connect(m_welcome, &WelcomePage::labRequested, this, [this] { showView(View::Lab); });
    connect(m_pages, &QStackedWidget::currentChanged, m_views, [this] { followPage(); });
    followPage();
}

void MainWindow::connectReview()
{
    const LabelActions& actions = m_labelPage->labelActions();
    connect(actions.note, &QAction::triggered, this, [this] { ProjectCommands::editNote(*this); });
    connect(actions.similar, &QAction::triggered, this,
            [this, &actions] { review({.like = actions.item()}); });
    connect(&actions, &LabelActions::largeEditRequested, this,
            [this](std::size_t items, const Workspace::Edit& edit) {
                ProjectCommands::confirmLargeEdit(*this, items, edit);
            });
    connect(m_labelPage, &LabelPage::searchRequested, this, &MainWindow::search);
    connect(m_labelPage, &LabelPage::findAllRequested, this,
            [this] { ProjectCommands::chooseGoal(*this, "find"); });
    connect(m_labelPage, &LabelPage::conflictsRequested, this,
            [this] { review({.filter = {ReviewFilter::Show::Conflict}}); });
    connect(m_review, &ReviewPage::exportRequested, this,
            [this](const std::vector<ItemId>& items) { ProjectCommands::exportListed(*this, items); });
    connect(m_review, &ReviewPage::left, this, [this] { showView(View::Label); });
    connect(m_fullText, &FullTextPage::left, this, [this] { showView(View::Label); });
    connect(m_fullText, &FullTextPage::dialogRequested, this, &MainWindow::present);
    for (const ReasonBar* bar : findChildren<ReasonBar*>())
        connect(bar, &ReasonBar::editRequested, this, [this] { ProjectCommands::editReasons(*this); });
    // What a message said was added or merged may be so no longer.
    connect(&workspace(), &Workspace::undone, this, &MainWindow::dismissMessages);
    m_sessions.connect(&Session::edited, this, [this] {
        if (!m_note->isHidden() && m_noteHoldsUntil.value_or(edits()) != edits())
            dismissMessages();
    });
    CodebookCommands::offerEarlierItems(*this);
    connect(m_streamReview, &StreamReview::left, this, [this] { showView(View::Label); });
    connect(&stream(), &StreamPanel::itemOpened, this, [this](ItemId item) {
        showView(View::Review);
        m_streamReview->open(item);
    });
}

void MainWindow::review(const ReviewQuery& query)
{
    m_review->setQuery(query);
    showView(View::Review);
}

void MainWindow::search()
{
    if (m_sessions.stream.isOpen()) {
        showView(View::Review);
        return m_streamReview->focusSearch();
    }
    if (!m_review->isVisible())
        review({});
    if (m_review->isVisible())
        m_review->focusSearch();
}

Job* MainWindow::follow(Job* job, const QString& title, const QString& failure)
{
    job->showProgress(this, title);
    connect(job, &Job::failed, this,
            [this, failure](const QString& message) { showError(failure, message); });
    return job;
}

bool MainWindow::attempt(const QString& failure, const std::function<void()>& step)
{
    const QString message = failureOf(step);
    if (!message.isEmpty())
        showError(failure, message);
    return message.isEmpty();
}

void MainWindow::editInBackground(
    const QString& title, const QString& failure,
    const std::function<std::shared_ptr<Learner>(Project&, const Progress&)>& change,
    const std::function<void()>& done, bool acceptsLoss)
{
    struct Loan
    {
        std::shared_ptr<Learner> learner;
        std::unique_ptr<Project> project;
        bool isReturned = false;
        std::shared_ptr<const ClaimLoss> loss = nullptr;
    };
    // While the workspace is empty, the window shows a picture of itself and takes no keys.
    const QPixmap look = grab();
    auto* cover = new QLabel(this);
    cover->setPixmap(look);
    cover->setGeometry(rect());
    cover->show();
    const auto loan = std::make_shared<Loan>(Loan{workspace().learner(), workspace().release()});
    const auto setWaiting = [this](bool waiting) {
        centralWidget()->setEnabled(!waiting);
        menuBar()->setEnabled(!waiting);
    };
    setWaiting(true);
    const auto resume = [this, loan, cover, setWaiting] {
        // If this or `done` throws, the job goes on to report a failure, which calls this again.
        if (std::exchange(loan->isReturned, true))
            return;
        delete cover;
        setWaiting(false);
        workspace().adopt(std::move(loan->project), loan->learner);
    };
    Job* job = Job::start(
        this,
        [loan, change, acceptsLoss](const Progress& progress) {
            const auto edit = [&] { loan->learner = change(*loan->project, progress); };
            if (acceptsLoss)
                edit();
            else
                loan->loss = loan->project->editUnlessClaimIsLost(edit);
        },
        [=, this] {
            resume();
            if (!loan->loss)
                return done();
            ProjectCommands::confirmLoss(*this, lossText(*loan->loss),
                                         [=, this] { editInBackground(title, failure, change, done, true); });
        });
    connect(job, &Job::cancelled, this, resume);
    // First, as resuming dismisses the messages.
    connect(job, &Job::failed, this, resume);
    follow(job, title, failure);
}

void MainWindow::followPage()
{
    QWidget* page = m_pages->currentWidget();
    const View view = page == m_lab                                ? View::Lab
                      : page == m_results                          ? View::Results
                      : page == m_fullText                         ? View::FullText
                      : page == m_review || page == m_streamReview ? View::Review
                                                                   : View::Label;
    viewActions().at(int(view))->setChecked(true);
}

void MainWindow::showView(View view)
{
    if (view == View::Review) {
        if (session().isOpen() && !m_autoplay->active()) {
            showPage(workspace().isOpen() ? static_cast<QWidget*>(m_review) : m_streamReview);
            m_pages->currentWidget()->setFocus();
        }
        return;
    }
    if (view == View::Lab && !m_lab)
        m_lab = new LabPage;
    QWidget* page = view == View::Results ? static_cast<QWidget*>(m_results) : m_lab;
    if (view == View::FullText)
        page = m_fullText;
    if (view == View::Label)
        page = session().isOpen() ? static_cast<QWidget*>(m_labelPage) : m_welcome;
    showPage(page);
    if (page == m_labelPage)
        m_labelPage->focusItem();
    else
        (page->focusWidget() ? page->focusWidget() : page)->setFocus();
}

QWidget* MainWindow::makeMessages()
{
    m_error->setObjectName("errorBanner");
    m_note->setObjectName("noteBanner");
    for (Banner* banner : {m_error, m_note})
        connect(banner->addButton(tr("Dismiss")), &QPushButton::clicked, this, &MainWindow::dismissMessages);
    return withLayout(new QWidget, vbox({m_error, m_note}), {16, 12, 16, 0});
}

void MainWindow::connectWelcome()
{
    connect(m_welcome, &WelcomePage::openDataRequested, m_opener, &Opener::askForData);
    connect(m_welcome, &WelcomePage::openFolderRequested, m_opener, &Opener::askForFolder);
    connect(m_welcome, &WelcomePage::streamRequested, m_opener, &Opener::askForStream);
    connect(m_welcome, &WelcomePage::openProjectRequested, m_opener, &Opener::askForProject);
    connect(m_welcome, &WelcomePage::recentProjectRequested, m_opener, &Opener::openProject,
            Qt::QueuedConnection);
    connect(m_welcome, &WelcomePage::labelSampleRequested, m_opener, &Opener::labelSample);
    connect(m_welcome, &WelcomePage::watchSampleRequested, m_opener, &Opener::watchSample);
    const auto listRecent = [this] { m_welcome->setRecentProjects(recentProjects()); };
    connect(m_opener, &Opener::recentProjectsChanged, this, listRecent);
    listRecent();
}

void MainWindow::showTitle()
{
    const QString path = session().path();
    setWindowTitle(path.isEmpty() ? tr("Plateau")
                                  : tr("%1 — Plateau").arg(QFileInfo(path).completeBaseName()));
    viewActions().at(int(View::Review))->setEnabled(session().isOpen() && !m_autoplay->active());
    viewActions().at(int(View::Results))->setEnabled(workspace().isOpen());
    m_backups->follow(m_autoplay->active() ? QString() : path);
}

void MainWindow::toggleDetails()
{
    if (m_pages->currentWidget() == m_details) {
        showPage(m_labelPage);
        m_labelPage->focusItem();
    } else {
        showPage(m_details);
        m_details->setFocus();
    }
}

void MainWindow::showProject()
{
    const bool open = session().isOpen();
    showTitle();
    m_statusLine->setVisible(open);
    showPage(open ? static_cast<QWidget*>(m_labelPage) : m_welcome);
    dismissMessages();
}

void MainWindow::showPage(QWidget* page)
{
    if (m_pages->indexOf(page) < 0)
        m_pages->addWidget(page);
    m_pages->setCurrentWidget(page);
}

void MainWindow::present(QDialog* dialog)
{
    connect(dialog, &QDialog::finished, dialog, &QObject::deleteLater);
    connect(&workspace(), &Workspace::projectChanged, dialog, &QDialog::reject);
    dialog->open();
}

void MainWindow::showError(const QString& title, const QString& text)
{
    dismissOffer();
    m_note->hide();
    m_messages->show();
    m_error->say(title, text);
}

void MainWindow::showNote(const QString& title, const QString& text, const std::vector<std::string>& warnings)
{
    dismissOffer();
    m_error->hide();
    m_messages->show();
    m_note->say(title, (text + '\n' + warningLines(warnings, 5)).trimmed());
    m_noteHoldsUntil = edits();
}

void MainWindow::offer(const QString& text, std::function<void()> act)
{
    dismissOffer();
    m_offer = (m_error->isHidden() ? m_note : m_error)->addButton(text, true);
    m_offer->setObjectName("offer");
    theme::makePrimary(m_offer);
    connect(m_offer, &QPushButton::clicked, this, [this, act = std::move(act)] {
        dismissMessages();
        act();
    });
}

void MainWindow::dismissOffer()
{
    if (m_offer) {
        m_offer->hide();
        std::exchange(m_offer, nullptr)->deleteLater();
    }
}

void MainWindow::dismissMessages()
{
    m_messages->hide();
    m_error->hide();
    m_note->hide();
    if (m_pages->currentWidget() == m_labelPage)
        m_labelPage->focusItem();
    else if (m_pages->currentWidget() == m_review)
        m_review->setFocus();
    else if (m_pages->currentWidget() == m_fullText)
        m_fullText->setFocus();
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event)
{
    const QList<QUrl> urls = event->mimeData()->urls();
    if (!urls.isEmpty() && urls.front().isLocalFile()) {
        // Never a move: the file manager would delete the user's file.
        event->setDropAction(Qt::CopyAction);
        event->accept();
    }
}

void MainWindow::dropEvent(QDropEvent* event)
{
    const QList<QUrl> urls = event->mimeData()->urls();
    event->setDropAction(Qt::CopyAction);
    event->accept();
    if (urls.size() == 1)
        m_opener->open(urls.front().toLocalFile());
    else
        showError(tr("Drop one file at a time"), tr("A project is made from one data file or one folder."));
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    QSettings().setValue("geometry", saveGeometry());
    m_backups->follow({});
    QMainWindow::closeEvent(event);
}

} // namespace plateau
