#include "ui/labeling/AdvicePanel.h"

#include "core/project/AdviceText.h"
#include "ui/Theme.h"

#include <QBoxLayout>
#include <QPainter>
#include <QProgressBar>

namespace plateau {

namespace {

class SlimBar final : public QProgressBar
{
protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(Qt::NoPen);
        const double radius = height() / 2.0;
        painter.setBrush(theme::mix(palette().color(QPalette::Base), palette().color(QPalette::Text), 0.12));
        painter.drawRoundedRect(rect(), radius, radius);
        painter.setBrush(palette().color(QPalette::Active, QPalette::Highlight));
        painter.drawRoundedRect(QRectF(0, 0, double(width()) * value() / maximum(), height()), radius,
                                radius);
    }
};

} // namespace

AdvicePanel::AdvicePanel(QWidget* parent)
    : QFrame(parent)
    , m_headline(plainLabel())
    , m_sentence(plainLabel())
    , m_progress(new SlimBar)
{
    setFrameShape(QFrame::StyledPanel);
    setAccessibleName(tr("Advice"));
    m_headline->setObjectName("adviceHeadline");
    m_headline->setFont(scaledFont(font(), 1.4, QFont::DemiBold));
    m_headline->setWordWrap(true);
    m_sentence->setWordWrap(true);
    m_sentence->setAlignment(Qt::AlignTop | Qt::AlignLeading);
    // Room for two lines keeps the charts still as the sentence changes.
    m_sentence->setMinimumHeight(2 * fontMetrics().lineSpacing());
    m_progress->setFixedHeight(6);
    m_progress->setAccessibleName(tr("How near the stop is"));
    m_progress->setToolTip(m_progress->accessibleName());

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(16, 12, 16, 16);
    layout->addWidget(m_headline);
    layout->addWidget(m_sentence);
    layout->addWidget(m_progress);
}

void AdvicePanel::setStatus(const Status& status)
{
    const AdviceText text = adviceText(status);
    m_headline->setText(text.headline);
    m_sentence->setText(text.sentence);
    m_progress->setValue(status.advice.advisesStop() ? 100 : qRound(100 * status.advice.progress));
}

} // namespace plateau
