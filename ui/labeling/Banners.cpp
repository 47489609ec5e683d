#include "ui/labeling/Banners.h"

#include "core/encoders/EncoderCatalog.h"
#include "core/wording/ChatText.h"
#include "ui/session/Autoplay.h"
#include "ui/session/EncoderWorker.h"
#include "ui/session/GuessWorker.h"
#include "ui/session/Workspace.h"

#include <QComboBox>
#include <QPushButton>
#include <QShortcut>

namespace plateau {

Banner* Banners::replay(Autoplay& autoplay)
{
    auto* banner = new Banner(theme::Tone::Accent);
    auto* speed = new QComboBox;
    speed->setAccessibleName(tr("Speed"));
    speed->setToolTip(tr("Labels a second"));
    speed->setFocusPolicy(Qt::TabFocus);
    for (const int rate : {1, 4, 15, 100})
        speed->addItem(tr("%1 a second").arg(rate), rate);
    speed->setCurrentIndex(speed->findData(autoplay.rate()));
    banner->addControl(speed);
    QPushButton* pause = banner->addButton({});
    pause->setToolTip(tr("Pause or play (Space)"));
    QPushButton* leave = banner->addButton(tr("Leave"));
    leave->setToolTip(tr("End the replay (Esc)"));

    const auto toggle = [&autoplay] { autoplay.setPaused(!autoplay.paused()); };
    QObject::connect(speed, &QComboBox::currentIndexChanged, banner,
                     [&autoplay, speed] { autoplay.setRate(speed->currentData().toInt()); });
    QObject::connect(pause, &QPushButton::clicked, banner, toggle);
    QObject::connect(leave, &QPushButton::clicked, &autoplay, &Autoplay::leaveRequested);
    (new QShortcut(Qt::Key_Space, banner, banner, toggle))->setAutoRepeat(false);
    (new QShortcut(Qt::Key_Escape, banner, &autoplay, &Autoplay::leaveRequested))->setAutoRepeat(false);
    QObject::connect(&autoplay, &Autoplay::changed, banner, [=, &autoplay] {
        pause->setText(autoplay.paused() ? tr("Play") : tr("Pause"));
        if (autoplay.active())
            banner->say(tr("Watching it label itself"),
                        tr("Answers come from the file’s own labels. Nothing is kept."));
        else
            banner->hide();
    });
    return banner;
}

Banner* Banners::encoder(Workspace& workspace)
{
    EncoderWorker* worker = &workspace.encoder();
    auto* banner = new Banner(theme::Tone::Accent);
    banner->setObjectName("encoderBar");
    QPushButton* start = banner->addButton({});
    start->setObjectName("startEncoder");
    QPushButton* cancel = banner->addButton(tr("Cancel"));
    cancel->setObjectName("cancelEncoder");
    QObject::connect(start, &QPushButton::clicked, worker, &EncoderWorker::start);
    QObject::connect(cancel, &QPushButton::clicked, worker, &EncoderWorker::giveUp);
    QObject::connect(worker, &EncoderWorker::changed, banner, [=, &workspace] {
        using enum EncoderWorker::State;
        if (worker->state() == Idle)
            return banner->hide();
        const std::string& chosen = workspace.project().settings().encoder;
        const KnownEncoder* known = findEncoder(chosen);
        const QString name = encoderTitle(chosen);
        const QString percent = QString::number(int(100 * worker->fraction()));
        const QString meanwhile = tr("%1% done. Label on: Plateau switches over by itself.").arg(percent);
        start->setVisible(worker->state() == Absent || worker->state() == Failed);
        start->setText(worker->state() == Absent && known ? tr("Download (%1 MB)").arg(known->megabytes())
                                                          : tr("Try again"));
        if (worker->state() == Downloading)
            banner->say(tr("Downloading the pretrained model “%1”").arg(name), meanwhile);
        else if (worker->state() == Encoding)
            banner->say(tr("Preparing the items, so that fewer labels will do"), meanwhile);
        else if (worker->state() == Absent)
            banner->say(tr("The pretrained model “%1” is not on this computer").arg(name),
                        tr("Labeling works without it, but takes more labels."));
        else
            banner->say(tr("The pretrained model “%1” is not in use").arg(name), worker->failure());
    });
    return banner;
}

Banner* Banners::guesses(Workspace& workspace, const std::function<void()>& goOn)
{
    GuessWorker* worker = &workspace.guesser();
    auto* banner = new Banner(theme::Tone::Accent);
    banner->setObjectName("guessBar");
    QPushButton* more = banner->addButton(tr("Go on…"));
    QPushButton* end = banner->addButton({});
    end->setObjectName("endGuessing");
    QObject::connect(more, &QPushButton::clicked, worker, goOn);
    QObject::connect(end, &QPushButton::clicked, worker,
                     [worker] { worker->busy() ? worker->cancel() : worker->dismiss(); });
    QObject::connect(worker, &GuessWorker::changed, banner, [=] {
        using enum GuessWorker::State;
        if (worker->state() == Idle)
            return banner->hide();
        const GuessTally& tally = worker->tally();
        const std::size_t done = tally.guessed + tally.failed;
        const bool hasEnded = worker->state() == Ended;
        more->setVisible(hasEnded && tally.left > 0);
        end->setText(hasEnded ? tr("Dismiss") : tr("Cancel"));
        if (hasEnded)
            return banner->say(done < worker->total() ? tr("The guessing has stopped")
                                                      : tr("The guessing is done"),
                               (worker->failure() + ' ' + tallyText(tally)).trimmed());
        banner->say(tr("Asking %1 for guesses").arg(worker->host()),
                    (worker->state() == Waiting ? tr("%1 of %2 done. The service needs a pause.")
                                                : tr("%1 of %2 done. You can label on."))
                        .arg(countText(done), countText(worker->total())));
    });
    return banner;
}

} // namespace plateau
