#include "ui/labeling/EncoderBar.h"

#include "core/encoders/EncoderCatalog.h"
#include "ui/session/EncoderWorker.h"
#include "ui/session/Workspace.h"

#include <QPushButton>

namespace plateau {

EncoderBar::EncoderBar(Workspace& workspace)
    : Banner(theme::Tone::Accent)
    , m_workspace(workspace)
    , m_start(addButton({}))
    , m_cancel(addButton(tr("Cancel")))
{
    setObjectName("encoderBar");
    m_start->setObjectName("startEncoder");
    m_cancel->setObjectName("cancelEncoder");
    connect(m_start, &QPushButton::clicked, &workspace.encoder(), &EncoderWorker::start);
    connect(m_cancel, &QPushButton::clicked, &workspace.encoder(), &EncoderWorker::giveUp);
    connect(&workspace.encoder(), &EncoderWorker::changed, this, &EncoderBar::refresh);
}

void EncoderBar::refresh()
{
    using enum EncoderWorker::State;
    const EncoderWorker& worker = m_workspace.encoder();
    if (worker.state() == Idle)
        return hide();
    const std::string& encoder = m_workspace.project().settings().encoder;
    const KnownEncoder* known = findEncoder(encoder);
    const QString name = encoderTitle(encoder);
    const QString percent = QString::number(int(100 * worker.fraction()));
    const QString meanwhile = tr("%1% done. Label on: the model switches over by itself.").arg(percent);
    m_start->setVisible(worker.state() == Absent || worker.state() == Failed);
    m_start->setText(worker.state() == Absent && known ? tr("Download (%1 MB)").arg(known->megabytes())
                                                       : tr("Try again"));
    if (worker.state() == Downloading)
        say(tr("Downloading %1").arg(name), meanwhile);
    else if (worker.state() == Encoding)
        say(tr("%1 is reading the items").arg(name), meanwhile);
    else if (worker.state() == Absent)
        say(tr("%1 is not on this computer").arg(name),
            tr("Labeling works without it, but takes more labels."));
    else
        say(tr("%1 is not in use").arg(name), worker.failure());
}

} // namespace plateau
