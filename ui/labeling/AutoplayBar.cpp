#include "ui/labeling/AutoplayBar.h"

#include "ui/session/Autoplay.h"

#include <QComboBox>
#include <QShortcut>

namespace plateau {

AutoplayBar::AutoplayBar(Autoplay& autoplay, QWidget* parent)
    : Banner(theme::Tone::Accent, parent)
{
    setObjectName("replayBar");
    auto* speed = new QComboBox;
    speed->setAccessibleName(tr("Speed"));
    speed->setToolTip(tr("Labels a second"));
    speed->setFocusPolicy(Qt::TabFocus);
    for (const int rate : {1, 4, 15, 100})
        speed->addItem(tr("%1 a second").arg(rate), rate);
    speed->setCurrentIndex(speed->findData(autoplay.rate()));
    addControl(speed);
    QPushButton* pause = addButton({});
    pause->setToolTip(tr("Pause or play (Space)"));
    QPushButton* leave = addButton(tr("Leave"));
    leave->setToolTip(tr("End the replay (Esc)"));

    const auto toggle = [&autoplay] { autoplay.setPaused(!autoplay.paused()); };
    connect(speed, &QComboBox::currentIndexChanged, this,
            [&autoplay, speed] { autoplay.setRate(speed->currentData().toInt()); });
    connect(pause, &QPushButton::clicked, this, toggle);
    connect(leave, &QPushButton::clicked, &autoplay, &Autoplay::leaveRequested);
    (new QShortcut(Qt::Key_Space, this, this, toggle))->setAutoRepeat(false);
    (new QShortcut(Qt::Key_Escape, this, &autoplay, &Autoplay::leaveRequested))->setAutoRepeat(false);

    connect(&autoplay, &Autoplay::changed, this, [this, &autoplay, pause] {
        pause->setText(autoplay.paused() ? tr("Play") : tr("Pause"));
        if (autoplay.active())
            say(tr("Watching it label itself"),
                tr("Answers come from the file’s own labels. Nothing is kept."));
        else
            hide();
    });
}

} // namespace plateau
