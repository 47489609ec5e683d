#include "ui/widgets/Banner.h"

#include <QAccessible>
#include <QBoxLayout>
#include <QPainter>

namespace plateau {

Banner::Banner(theme::Tone tone, QWidget* parent)
    : QFrame(parent)
    , m_tone(tone)
    , m_title(plainLabel())
    , m_text(plainLabel())
    , m_row(new QHBoxLayout(this))
{
    m_title->setFont(scaledFont(font(), 1.1, QFont::DemiBold));
    m_text->setWordWrap(true);

    auto* words = new QVBoxLayout;
    words->setSpacing(2);
    words->addWidget(m_title);
    words->addWidget(m_text);
    m_row->setContentsMargins(16, 10, 12, 10);
    m_row->setSpacing(8);
    m_row->addLayout(words, 1);
    hide();
}

void Banner::say(const QString& title, const QString& text)
{
    const bool news = isHidden() || title != m_title->text();
    m_title->setText(title);
    m_text->setText(text);
    setAccessibleName(title);
    setAccessibleDescription(text);
    show();
    if (news) {
        QAccessibleEvent alert(this, QAccessible::Alert);
        QAccessible::updateAccessibility(&alert);
    }
}

QPushButton* Banner::addButton(const QString& text, bool first)
{
    auto* button = new PageButton(text);
    m_row->insertWidget(first ? 1 : -1, button);
    return button;
}

void Banner::addControl(QWidget* control)
{
    m_row->addWidget(control);
}

void Banner::paintEvent(QPaintEvent* /*event*/)
{
    const QColor base = palette().color(QPalette::Base);
    const QColor tint = theme::colour(m_tone, palette());
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setBrush(theme::mix(base, tint, 0.1));
    painter.setPen(theme::mix(base, tint, 0.55));
    painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 8, 8);
}

} // namespace plateau
