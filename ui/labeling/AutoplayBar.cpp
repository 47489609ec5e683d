#include "ui/labeling/AutoplayBar.h"

#include "ui/session/Autoplay.h"

#include <QComboBox>
#include <QShortcut>

namespace plateau {

AutoplayBar::AutoplayBar(Autoplay& replay, QWidget* parent)
    : Banner(theme::Tone::Accent, parent)
{
    setObjectName("replayBar");
    auto* speed = new QComboBox;
    speed->setAccessibleName(tr("Speed"));
    speed->setToolTip(tr("Labels a second"));
    speed->setFocusPolicy(Qt::TabFocus);
    for (const int rate : {1, 4, 15, 100})
        speed->addItem(tr("%1 a second").arg(rate), rate);
    speed->setCurrentIndex(speed->findData(replay.rate()));
    addControl(speed);
    QPushButton* pause = addButton({});
    pause->setToolTip(tr("Pause or play (Space)"));
    QPushButton* leave = addButton(tr("Leave"));
    leave->setToolTip(tr("End the replay (Esc)"));

    const auto toggle = [&replay] { replay.setPaused(!replay.paused()); };
    connect(speed, &QComboBox::currentIndexChanged, this,
            [&replay, speed] { replay.setRate(speed->currentData().toInt()); });
    connect(pause, &QPushButton::clicked, this, toggle);
    connect(leave, &QPushButton::clicked, &replay, &Autoplay::leaveRequested);
    (new QShortcut(Qt::Key_Space, this, this, toggle))->setAutoRepeat(false);
    (new QShortcut(Qt::Key_Escape, this, &replay, &Autoplay::leaveRequested))->setAutoRepeat(false);

    connect(&replay, &Autoplay::changed, this, [this, &replay, pause] {
        pause->setText(replay.paused() ? tr("Play") : tr("Pause"));
        if (replay.active())
            say(tr("Watching it label itself"),
                tr("Answers come from the file’s own labels. Nothing is kept."));
        else
            hide();
    });
}

} // namespace plateau
