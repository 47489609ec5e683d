#include "core/labels/AcceptedGuess.h"
#include "core/loop/Guessing.h"
#include "core/project/NewProject.h"
#include "tests/support/ChatMock.h"
#include "tests/support/Suite.h"
#include "tests/ui/Notes.h"
#include "ui/dialogs/ChatDialog.h"
#include "ui/report/ResultsPage.h"
#include "ui/review/ReviewModel.h"
#include "ui/session/GuessWorker.h"

#include <QAbstractItemView>
#include <QCheckBox>
#include <QLineEdit>
#include <QPlainTextEdit>

namespace plateau::test {

class GuessWindowTest : public QObject
{
    Q_OBJECT

    static constexpr int topicCount = 20;

    /// Topic 0 is called top_up. The others' names say nothing of their texts.
    static std::string topicName(int topic)
    {
        return topic == 0 ? "top_up" : fmt::format("kind_{}", char('a' + topic));
    }

    /// Item i has the topic i % 20. Topics 1 and 2 have the same words, and the guess takes 2 for 1.
    static void openTopics(Driver& driver, int labeled)
    {
        std::string csv = "text,label,llm\n";
        NewProject options;
        for (int item = 0; item < 400; ++item) {
            const int topic = item % topicCount;
            const int looks = topic == 2 ? 1 : topic;
            csv += fmt::format("about {0}{0}word and {0}{0}thing number {1},{2},{3}\n", char('a' + looks),
                               item, item < labeled ? topicName(topic) : "", topicName(looks));
            if (item < topicCount)
                options.classes.push_back(topicName(topic));
        }
        const QString file = driver.write("topics.csv", QByteArray::fromStdString(csv));
        createProject(
            driver.path("p.plateau"),
            readSource(file, {.labelColumn = "label", .textColumns = {"text"}, .roles = {{2, Role::Guess}}}),
            options);
        driver.window.workspace().open(driver.path("p.plateau"));
        driver.window.showView(View::Label);
        driver.settle();
    }

    static QStringList offered(const Driver& driver)
    {
        QStringList names;
        for (const QPushButton* button :
             driver.find<QWidget>("likelyClasses")->findChildren<QPushButton*>()) {
            if (button->isVisible())
                names << button->accessibleName();
        }
        return names;
    }

private slots:
    void initTestCase() { qunsetenv(chatKeyVariable); }

    void asksOnlyAfterConsentWhileLabelingGoesOn()
    {
        Driver driver;
        startNotes(driver, 40);
        for (int answers = 0; answers < 8; ++answers)
            answerNote(driver);
        ChatMock mock;
        qsizetype answered = 1000;
        mock.answer = [&](const ChatMock::Request& request) {
            return mock.requests.size() > answered
                       ? QByteArray()
                       : ChatMock::says(request.item().contains("apple") ? "fruit" : "tool");
        };
        driver.trigger("Ask a Chat Model for Guesses");
        auto* consent = driver.find<QCheckBox>("chatConsent");
        Driver::waitFor([=] { return consent->isEnabled(); }, "the plan");
        QVERIFY(driver.find<QPlainTextEdit>("chatPrompt")->toPlainText().contains("- fruit\n- tool"));
        consent->click();
        driver.find<QLineEdit>("chatAddress")->setText(mock.address());
        driver.find<QLineEdit>("chatModel")->setText("small");
        QVERIFY(driver.text("chatTerms").contains("the column “text” of 40 items to 127.0.0.1"));
        QVERIFY(!consent->isChecked() && !driver.find<QPushButton>("tryPrompt")->isEnabled());
        driver.find<ChatDialog>()->accept();
        QVERIFY(!driver.window.workspace().guesser().busy());

        consent->click();
        driver.find<QPushButton>("tryPrompt")->click();
        Driver::waitFor([&] { return driver.find<QPushButton>("startGuessing")->isEnabled(); }, "the trial");
        QVERIFY(driver.find<QPlainTextEdit>("chatTrial")
                    ->toPlainText()
                    .contains(QString("agreed with %1 of %1 ").arg(mock.requests.size())));

        mock.requests.clear();
        answered = 10;
        driver.find<ChatDialog>()->accept();
        const GuessWorker& worker = driver.window.workspace().guesser();
        Driver::waitFor([&] { return worker.tally().guessed == 10; }, "the guesses");
        driver.focusWindow();
        answerNote(driver);
        const Project& project = driver.window.workspace().project();
        QCOMPARE(project.status().counts.labeled, 9U);
        QVERIFY(driver.shows("guessBar"));
        driver.find<QPushButton>("endGuessing")->click();
        Driver::waitFor([&] { return worker.state() == GuessWorker::State::Ended; }, "the end");
        QCOMPARE(guessOf(project.state(), 0), Label(0));
        QCOMPARE(planGuesses(project.snapshot()).items.size(), 30U);
    }

    void showsAGuessOnlyOnRequestAndNeverOnACheckItem()
    {
        Driver driver;
        openTopics(driver, 0);
        const Project& project = driver.window.workspace().project();
        const ItemId first = driver.shownItem();
        QVERIFY(!driver.shows("acceptGuess") && !driver.cardText().contains("kind_"));
        driver.press(Qt::Key_Return);
        driver.press(Qt::Key_F2);
        QCOMPARE(driver.shownItem(), first);

        driver.press(Qt::Key_G, Qt::ControlModifier | Qt::ShiftModifier);
        while (project.current()->reason != Reason::Check) {
            const ItemId item = driver.shownItem();
            driver.press(Qt::Key_Return);
            QCOMPARE(project.labels().markOf(item).label, guessOf(project.state(), item));
            QVERIFY(acceptsGuess(*project.log().sourceOf(item)));
        }
        QCOMPARE(scoreOfGuesses(project.state()).accepted, countLabels(project.labels()).labeled);
        const ItemId check = driver.shownItem();
        QVERIFY(driver.find<QWidget>("acceptGuess")->accessibleName().startsWith("No guess"));
        QVERIFY(offered(driver).isEmpty());
        for (const Qt::Key key : {Qt::Key_Return, Qt::Key_F2, Qt::Key_1})
            driver.press(key);
        QCOMPARE(driver.shownItem(), check);
        driver.type("top up");
        QVERIFY(!driver.shows("newClassButton"));
        driver.press(Qt::Key_Return);
        QCOMPARE(classOf(project, check), "top_up");

        driver.window.review({});
        driver.settle();
        const QAbstractItemModel* model = driver.find<QAbstractItemView>("reviewTable")->model();
        const auto cell = [&](ItemId item, int field) { return model->index(item, field).data().toString(); };
        QVERIFY(cell(first, ReviewModel::Annotator).contains("accepted the guess"));
        QVERIFY(!cell(first, ReviewModel::Predicted).isEmpty());
        QCOMPARE(cell(project.labels().items().reserve.back(), ReviewModel::Predicted), QString());
    }

    void putsTheLikeliestOnTheKeysAndListsConfusedPairs()
    {
        Driver driver;
        openTopics(driver, 200);
        const Project& project = driver.window.workspace().project();
        for (int answers = 0; answers < 6; ++answers) {
            const ItemId item = driver.shownItem();
            const QString name = QString::fromStdString(topicName(item % topicCount));
            if (project.labels().isReserved(item)) {
                driver.type(name);
                driver.press(Qt::Key_Return);
            } else {
                Driver::waitFor([&] { return !offered(driver).isEmpty(); }, "the likely classes");
                const QStringList names = offered(driver);
                QVERIFY(names.size() == 9 && std::ranges::is_sorted(names) && names.contains(name));
                driver.press(Qt::Key_1 + int(names.indexOf(name)));
            }
            QCOMPARE(classOf(project, item), name.toStdString());
        }

        // A key that someone chose stays theirs.
        driver.window.workspace().edit([](Project& edited) {
            edited.setClassKey(0, {});
            edited.setClassKey(19, "1");
        });
        const ItemId item = driver.shownItem();
        driver.press(Qt::Key_1);
        QCOMPARE(classOf(project, item), topicName(19));

        driver.window.showView(View::Results);
        Driver::waitFor([&] { return driver.shows("confusedPairs"); }, "the pairs");
        const ConfusedPair pair = driver.window.resultsPage().results().confused.front();
        QCOMPARE(pair.first + ' ' + pair.second, "kind_b kind_c");
        QVERIFY(pair.items >= 5);
    }
};

const Suite<GuessWindowTest> guessWindowTest;

} // namespace plateau::test

#include "GuessWindowTest.moc"
