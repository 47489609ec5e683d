#include "ui/widgets/Notice.h"

#include <QAccessible>
#include <QPainter>

namespace plateau {

Notice::Notice(QWidget* parent)
    : QLabel(parent)
{
    setObjectName("notice");
    setTextFormat(Qt::PlainText);
    setTextInteractionFlags(Qt::TextSelectableByMouse);
    setWordWrap(true);
    setContentsMargins(12, 8, 12, 8);
    hide();
}

void Notice::say(const QString& message, theme::Tone tone)
{
    m_tone = tone;
    setText(message);
    setVisible(!message.isEmpty());
    if (message.isEmpty() || !isVisible())
        return;
    // A window does not grow for wrapped text by itself.
    QWidget* dialog = window();
    dialog->resize(dialog->width(), std::max(dialog->height(), dialog->heightForWidth(dialog->width())));
    QAccessibleEvent alert(this, QAccessible::Alert);
    QAccessible::updateAccessibility(&alert);
}

void Notice::paintEvent(QPaintEvent* event)
{
    QPainter painter(this);
    const QColor tone = theme::colour(m_tone, palette());
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(theme::mix(palette().base().color(), tone, 0.5));
    painter.setBrush(theme::mix(palette().base().color(), tone, 0.12));
    painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6);
    painter.end();
    QLabel::paintEvent(event);
}

} // namespace plateau
