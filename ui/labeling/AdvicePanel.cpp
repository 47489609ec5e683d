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

class QuietLink final : public PageButton
{
public:
    using PageButton::PageButton;

    [[nodiscard]] QSize sizeHint() const override { return fontMetrics().size(0, text()) + QSize(8, 6); }
    [[nodiscard]] QSize minimumSizeHint() const override { return sizeHint(); }

protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        QPainter painter(this);
        QFont underlined = font();
        underlined.setUnderline(true);
        painter.setFont(underlined);
        painter.setPen(theme::colour(hasFocus() ? theme::Tone::Accent : theme::Tone::Quiet, palette()));
        painter.drawText(rect(), Qt::AlignCenter, text());
        if (hasFocus())
            painter.drawRoundedRect(rect().adjusted(0, 0, -1, -1), 4, 4);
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

    auto* details = new QuietLink(tr("Details"));
    details->setObjectName("detailsLink");
    details->setCursor(Qt::PointingHandCursor);
    connect(details, &QPushButton::clicked, this, &AdvicePanel::detailsRequested);
    auto* top = new QHBoxLayout;
    top->addWidget(m_headline, 1);
    top->addWidget(details);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(16, 12, 16, 16);
    layout->addLayout(top);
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
