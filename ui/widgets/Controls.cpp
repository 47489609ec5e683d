#include "ui/widgets/Controls.h"

#include "ui/widgets/Theme.h"

#include <QKeyEvent>
#include <QPainter>

namespace plateau {

QFont scaledFont(QFont font, double factor, QFont::Weight weight)
{
    font.setPointSizeF(QFontInfo(font).pointSizeF() * factor);
    font.setWeight(weight);
    return font;
}

QLabel* plainLabel(QWidget* parent)
{
    auto* label = new QLabel(parent);
    label->setTextFormat(Qt::PlainText);
    return label;
}

QuietLine::QuietLine(QWidget* parent)
    : QLabel(parent)
{
    setTextFormat(Qt::PlainText);
}

QSize QuietLine::minimumSizeHint() const
{
    return {0, fontMetrics().height()};
}

void QuietLine::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.setPen(palette().color(QPalette::PlaceholderText));
    const QRect area = contentsRect();
    const bool fits = fontMetrics().horizontalAdvance(text()) <= area.width();
    painter.drawText(area, int(alignment()),
                     fits ? text() : fontMetrics().elidedText(text(), Qt::ElideRight, area.width()));
}

PageButton::PageButton(const QString& text, QWidget* parent)
    : QPushButton(text, parent)
{
    setFocusPolicy(Qt::TabFocus);
    setAutoDefault(true);
}

bool PageButton::event(QEvent* event)
{
    if (event->type() == QEvent::ShortcutOverride || event->type() == QEvent::KeyPress) {
        const auto* press = static_cast<QKeyEvent*>(event);
        const bool enter = press->key() == Qt::Key_Return || press->key() == Qt::Key_Enter;
        const bool claimSpace = event->type() == QEvent::ShortcutOverride && press->key() == Qt::Key_Space;
        if (claimSpace || (enter && press->isAutoRepeat())) {
            event->accept();
            return true;
        }
    }
    return QPushButton::event(event);
}

QuietLink::QuietLink(const QString& text)
    : PageButton(text)
{
    setCursor(Qt::PointingHandCursor);
}

QSize QuietLink::sizeHint() const
{
    return fontMetrics().size(0, text()) + QSize(8, 6);
}

void QuietLink::paintEvent(QPaintEvent* /*event*/)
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

} // namespace plateau
