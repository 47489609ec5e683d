#include "ui/labeling/GuessButton.h"

#include "core/loop/Measuring.h"
#include "ui/item/ItemWords.h"
#include "ui/session/Workspace.h"
#include "ui/widgets/KeyButton.h"
#include "ui/widgets/Layouts.h"

#include <QAction>
#include <QShortcut>

namespace plateau {

GuessButton::GuessButton(Workspace& workspace, QAction* shown, bool mayTakeEnter)
    : m_workspace(workspace)
    , m_shown(shown)
    , m_button(new KeyButton({}, {}, QColor(0x5b, 0x64, 0x72)))
{
    m_button->setObjectName("acceptGuess");
    m_button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_button->setToolTip(tr("The project records that you accepted it. Some items are shown without their "
                            "guess, so that the figures stay true."));
    withLayout(this, vbox({m_button}));
    hide();
    const auto bind = [this](const QList<QKeySequence>& keys) {
        auto* shortcut = new QShortcut(m_button);
        shortcut->setKeys(keys);
        shortcut->setAutoRepeat(false);
        connect(shortcut, &QShortcut::activated, this, &GuessButton::accept);
        return shortcut;
    };
    bind({Qt::Key_F2});
    if (mayTakeEnter)
        m_enter = bind({Qt::Key_Return, Qt::Key_Enter});
    connect(m_button, &QPushButton::clicked, this, &GuessButton::accept);
    connect(shown, &QAction::toggled, this, [this] { showItem(m_item); });
    // A round may begin an audit.
    connect(&workspace, &Workspace::statusChanged, this, [this] { showItem(m_item); });
    connect(&workspace, &Workspace::projectChanged, this, [this] { showItem(-1); });
}

void GuessButton::showItem(ItemId item)
{
    m_item = item;
    setVisible(m_shown->isChecked() && m_workspace.isOpen() && m_workspace.project().state().guesses);
    if (isHidden()) {
        m_button->setCaption({});
        return;
    }
    const Project& project = m_workspace.project();
    const bool takesEnter = m_enter && project.task().hasClasses && !project.task().hasSets;
    if (m_enter)
        m_enter->setEnabled(takesEnter);
    m_button->setKey(takesEnter ? tr("Enter") : tr("F2"));
    const std::optional<Label> guess = item >= 0 ? guessToShow(project.state(), item) : std::nullopt;
    const Mark mark = guess ? project.labels().markOf(item) : Mark();
    const bool isLabel = mark.state == Mark::State::Labeled && mark.label == guess;
    m_button->setEnabled(guess && !isLabel);
    m_button->setCaption(!guess    ? tr("No guess is shown for this item")
                         : isLabel ? tr("The guess is the same as the label")
                                   : tr("Accept the guess: %1").arg(labelText(project, *guess)));
}

void GuessButton::accept()
{
    showItem(m_item);
    if (m_button->isEnabled() &&
        m_workspace.edit([item = m_item](Project& project) { project.acceptGuess(item); }))
        emit accepted();
}

} // namespace plateau
