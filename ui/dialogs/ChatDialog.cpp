#include "ui/dialogs/ChatDialog.h"

#include "core/goals/Goal.h"
#include "core/wording/ChatText.h"
#include "ui/dialogs/Dialogs.h"
#include "ui/dialogs/KeyStore.h"
#include "ui/item/ItemWords.h"
#include "ui/session/GuessWorker.h"
#include "ui/session/Workspace.h"
#include "ui/widgets/Layouts.h"

#include <QCheckBox>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QSettings>
#include <QSpinBox>
#include <QTabWidget>

namespace plateau {
namespace {

template <typename Control>
Control* chatControl(const char* name, const QString& accessibleName)
{
    auto* control = new Control;
    control->setObjectName(name);
    control->setAccessibleName(accessibleName);
    return control;
}

} // namespace

ChatDialog::ChatDialog(Workspace& workspace, QWidget* parent)
    : Dialog(tr("Ask a Chat Model for Guesses"), 680, parent)
    , m_workspace(workspace)
    , m_address(chatControl<QLineEdit>("chatAddress", tr("Address")))
    , m_model(chatControl<QLineEdit>("chatModel", tr("Model")))
    , m_key(chatControl<QLineEdit>("chatKey", tr("Key")))
    , m_keepsKey(chatControl<QCheckBox>("keepKey", {}))
    , m_limit(chatControl<QSpinBox>("chatLimit", tr("The most items to ask about")))
    , m_again(chatControl<QCheckBox>("askAgain", {}))
    , m_tabs(chatControl<QTabWidget>("chatTabs", tr("Prompt and trial")))
    , m_prompt(chatControl<QPlainTextEdit>("chatPrompt", tr("Prompt")))
    , m_trial(chatControl<QPlainTextEdit>("chatTrial", tr("Trial")))
    , m_terms(plainLabel())
    , m_agreed(chatControl<QCheckBox>("chatConsent", {}))
    , m_try(pushButton({}, "tryPrompt"))
{
    m_address->setText(QSettings().value("chat/address").toString());
    m_model->setText(QSettings().value("chat/model").toString());
    layOut();
    connect(m_address, &QLineEdit::textChanged, this, &ChatDialog::followAddress);
    connect(m_limit, &QSpinBox::valueChanged, this, &ChatDialog::plan);
    connect(m_again, &QCheckBox::toggled, this, &ChatDialog::plan);
    connect(m_agreed, &QCheckBox::toggled, this, [this](bool agreed) {
        if (!agreed)
            m_trying.cancel();
        showTerms();
    });
    connect(m_keepsKey, &QCheckBox::clicked, this, [this](bool keeps) {
        if (const QUrl address(m_address->text().trimmed()); !keeps && KeyStore::has(address)) {
            KeyStore::remove(address, this,
                             [this](const QString&, const QString& failure) { notice->say(failure); });
            followAddress();
        }
    });
    connect(m_try, &QPushButton::clicked, this, &ChatDialog::tryPrompt);
    for (const Job* job : {&m_planning, &m_trying}) {
        connect(job, &Job::failed, this, [this](const QString& message) {
            m_trial->clear();
            notice->say(message);
        });
        connect(job, &Job::finished, this, &ChatDialog::showTerms);
    }
    connect(&m_trying, &Job::cancelled, m_trial, &QPlainTextEdit::clear);
    connect(&m_trying, &Job::progressed, this, [this](const QString& stage, double fraction) {
        m_trial->setPlainText(tr("%1… %2").arg(stage, percentText(fraction)));
    });
    followAddress();
    plan();
}

void ChatDialog::layOut()
{
    m_address->setPlaceholderText(tr("Such as http://localhost:11434/v1 for Ollama"));
    m_model->setPlaceholderText(tr("As the service lists it"));
    m_key->setEchoMode(QLineEdit::Password);
    m_keepsKey->setText(tr("Keep it in the system’s key st&ore"));
    m_limit->setRange(0, INT32_MAX);
    m_limit->setSingleStep(100);
    m_limit->setSpecialValueText(tr("No limit"));
    m_again->setText(tr("&Replace the guesses that there are"));
    m_again->setHidden(!m_workspace.project().state().guesses);
    m_agreed->setText(tr("I agree to &send this"));
    m_terms->setObjectName("chatTerms");
    m_terms->setWordWrap(true);
    m_trial->setPlaceholderText(
        tr("A trial compares the model’s answers with some of your labels, none of which "
           "is an example in the prompt. Nothing is saved."));
    for (QPlainTextEdit* text : {m_prompt, m_trial}) {
        text->setReadOnly(true);
        text->setTabChangesFocus(true);
        text->setFrameShape(QFrame::NoFrame);
    }
    m_tabs->addTab(m_prompt, tr("Prompt"));
    m_tabs->addTab(m_trial, tr("Trial"));
    QPushButton* guidelines = pushButton(tr("Edit the &guidelines…"), "chatGuidelines");
    connect(guidelines, &QPushButton::clicked, this, &ChatDialog::editGuidelines);

    body->setSpacing(8);
    body->addWidget(
        theme::quietLabel(tr("Plateau starts from the model’s guesses, corrects them with your "
                             "labels, and tells you how right they are. A guess is never a label.")));
    QFormLayout* form = addForm();
    form->addRow(tr("&Address"), m_address);
    form->addRow(tr("&Model"), m_model);
    form->addRow(labelFor(m_key, tr("&Key")), hbox({{m_key, 1}, m_keepsKey}));
    form->addRow(labelFor(m_limit, tr("&Items")), hbox({m_limit, m_again, Stretch{1}}));
    body->addWidget(m_tabs, 1);
    body->addWidget(m_terms);
    body->addLayout(hbox({m_agreed, Stretch{1}, guidelines, m_try}));
    m_start = addButtons(tr("Start"));
    m_start->setObjectName("startGuessing");
    resize(760, 640);
}

void ChatDialog::plan()
{
    m_plan.reset();
    m_agreed->setChecked(false);
    notice->say({});
    const GuessChoice choice{m_limit->value() > 0 ? std::size_t(m_limit->value()) : SIZE_MAX,
                             m_again->isChecked()};
    m_planning.run([choice, snapshot = m_workspace.project().snapshot()](
                       const Progress&) { return planGuesses(snapshot, choice); },
                   [this](GuessPlan plan) {
                       m_prompt->setPlainText(plan.transcript);
                       m_plan = std::move(plan);
                   });
    showTerms();
}

void ChatDialog::editGuidelines()
{
    QDialog* editor =
        Dialogs::text(this, tr("Guidelines"), tr("They are for people and for the chat model alike."),
                      QString::fromStdString(m_workspace.guidelines()), [this](const std::string& text) {
                          m_workspace.setGuidelines(text);
                          m_tabs->setCurrentWidget(m_prompt);
                          plan();
                      });
    connect(editor, &QDialog::finished, editor, &QObject::deleteLater);
    editor->open();
}

void ChatDialog::followAddress()
{
    const bool isStored = KeyStore::has(QUrl(m_address->text().trimmed()));
    m_keepsKey->setChecked(isStored);
    m_key->setPlaceholderText(isStored ? tr("The one in the key store")
                              : qEnvironmentVariableIsEmpty(chatKeyVariable)
                                  ? tr("If the service needs one")
                                  : tr("The one in %1").arg(chatKeyVariable));
    m_agreed->setChecked(false);
    showTerms();
}

void ChatDialog::showTerms()
{
    std::optional<ChatService> service;
    const bool isNamed = failureOf([&] { service = chatService(m_address->text(), "any"); }).isEmpty();
    const bool hasItems = m_plan && !m_plan->items.empty();
    const std::size_t trial = m_plan ? m_plan->trialItems.size() : 0;
    QStringList terms;
    if (m_plan && !hasItems)
        terms << tr("Every item has a guess, so only a trial is left to do.");
    if (hasItems || trial > 0)
        terms << sendingText(*m_plan, hasItems ? m_plan->items.size() : trial, isNamed ? &*service : nullptr);
    if (hasItems && m_workspace.status().advice.kind == Advice::Kind::Stop &&
        goalNamed(m_workspace.project().settings().goal).judgesModel())
        terms << tr("New guesses change the model, so the advice to stop will have to be earned again.");
    m_terms->setText(terms.join(' '));
    m_agreed->setEnabled(m_plan.has_value());
    m_try->setText(m_trying.busy() ? tr("Stop the &trial")
                   : trial > 0     ? tr("&Try it on %1 of your labels").arg(trial)
                                   : tr("&Try it once more items are labeled"));
    m_try->setEnabled(m_agreed->isChecked() && trial > 0);
    m_start->setEnabled(m_agreed->isChecked() && hasItems && !m_trying.busy());
}

void ChatDialog::withService(const Use& use)
{
    const QString address = m_address->text();
    const auto goOn = [=, this](const QString& key, const QString& failure) {
        // The key store may have taken its time.
        if (!m_agreed->isChecked() || m_address->text() != address || !isVisible())
            return;
        notice->say(!failure.isEmpty() ? failure : failureOf([&] {
            const ChatService service = chatService(address, m_model->text(), key);
            // A query may hold a secret.
            QSettings().setValue("chat/address", address.section('?', 0, 0).trimmed());
            QSettings().setValue("chat/model", service.model);
            use(service);
        }));
    };
    const QString typed = m_key->text().trimmed();
    const QUrl place(address.trimmed());
    if (const QString fault = failureOf([&] { std::ignore = chatService(address, m_model->text(), typed); });
        !fault.isEmpty())
        notice->say(fault);
    else if (typed.isEmpty() && KeyStore::has(place))
        KeyStore::read(place, this, goOn);
    else if (!typed.isEmpty() && m_keepsKey->isChecked())
        KeyStore::write(place, typed, this, goOn);
    else
        goOn(typed, {});
}

void ChatDialog::tryPrompt()
{
    if (m_trying.busy())
        return m_trying.cancel();
    withService([this](const ChatService& service) {
        m_tabs->setCurrentWidget(m_trial);
        m_trying.run([service, plan = *m_plan, snapshot = m_workspace.project().snapshot()](
                         const Progress& progress) { return tryGuesses(snapshot, plan, service, progress); },
                     [this](const GuessTrial& trial) { showTrial(trial); });
        showTerms();
    });
}

void ChatDialog::showTrial(const GuessTrial& trial)
{
    const Project& project = m_workspace.project();
    QStringList parts{trialText(trial)};
    for (const GuessTrial::Miss& miss : trial.misses)
        parts << tr("Item %1: %2\n    You: %3\n    The model: %4")
                     .arg(countText(std::size_t(miss.item) + 1),
                          rowGist(project.columns(), project.cells(miss.item)), miss.label, miss.answer);
    m_trial->setPlainText(parts.join("\n\n"));
}

void ChatDialog::accept()
{
    if (!m_start->isEnabled())
        return;
    withService([this](const ChatService& service) {
        m_workspace.guesser().start(*m_plan, service);
        Dialog::accept();
    });
}

} // namespace plateau
