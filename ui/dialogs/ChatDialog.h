#pragma once

#include "core/project/chat/ChatGuesses.h"
#include "ui/session/Job.h"
#include "ui/widgets/Dialog.h"

class QCheckBox;
class QLineEdit;
class QPlainTextEdit;
class QSpinBox;
class QTabWidget;

namespace plateau {

class Workspace;

/// Shows what a chat model would be sent, tries that on labeled items, and starts the workspace's
/// GuessWorker. Nothing is sent without a tick, which goes whenever the address or the items change. The
/// address is remembered for the user, not in the project.
class ChatDialog final : public Dialog
{
    Q_OBJECT

public:
    ChatDialog(Workspace& workspace, QWidget* parent);

    void accept() override;

private:
    using Use = std::function<void(const ChatService&)>;

    void layOut();
    void plan();
    void editGuidelines();
    void followAddress();
    void showTerms();
    void withService(const Use& use);
    void tryPrompt();
    void showTrial(const GuessTrial& trial);

    Workspace& m_workspace;
    std::optional<GuessPlan> m_plan;
    Job m_planning;
    Job m_trying;
    QLineEdit* m_address;
    QLineEdit* m_model;
    QLineEdit* m_key;
    QCheckBox* m_keepsKey;
    QSpinBox* m_limit;
    QCheckBox* m_again;
    QTabWidget* m_tabs;
    QPlainTextEdit* m_prompt;
    QPlainTextEdit* m_trial;
    QLabel* m_terms;
    QCheckBox* m_agreed;
    QPushButton* m_try;
    QPushButton* m_start = nullptr;
};

} // namespace plateau
