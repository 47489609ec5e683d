#include "ui/widgets/KeyButton.h"

#include "ui/widgets/Theme.h"

#include <QAction>
#include <QPainter>

namespace plateau {

namespace {
constexpr int buttonPadding = 9;
}

KeyButton::KeyButton(const QString& caption, QString key, const QColor& colour, QWidget* parent)
    : PageButton({}, parent)
    , m_caption(caption)
    , m_key(std::move(key))
    , m_colour(colour)
    , m_class(colour.isValid())
{
    setAccessibleName(caption);
    setAccessibleDescription(m_key);
    setAttribute(Qt::WA_Hover);
    if (m_class) {
        setFont(scaledFont(font(), 1.1, QFont::Medium));
        setToolTip("<qt>" + caption.toHtmlEscaped() + "</qt>");
    }
}

void KeyButton::setMarked(bool marked)
{
    if (std::exchange(m_marked, marked) != marked)
        update();
}

void KeyButton::setTicked(bool ticked)
{
    if (std::exchange(m_ticked, ticked) == ticked)
        return;
    setAccessibleName(ticked ? tr("%1, ticked").arg(m_caption) : m_caption);
    update();
}

void KeyButton::setCaption(const QString& caption)
{
    m_caption = caption;
    setAccessibleName(caption);
    update();
}

void KeyButton::setKey(const QString& key)
{
    m_key = key;
    setAccessibleDescription(key);
    update();
}

void KeyButton::setColour(const QColor& colour)
{
    m_colour = colour;
    update();
}

void KeyButton::makeSmall()
{
    m_small = true;
    setFont(QFont());
}

int KeyButton::keyWidth() const
{
    if (m_key.isEmpty())
        return m_class ? 6 : 0;
    return std::max(fontMetrics().height() + 4, fontMetrics().horizontalAdvance(m_key) + 10);
}

QSize KeyButton::sizeHint() const
{
    return {keyWidth() + fontMetrics().horizontalAdvance(m_caption) + 3 * buttonPadding + 4,
            fontMetrics().height() + (m_small   ? 10
                                      : m_class ? 26
                                                : 16)};
}

QSize KeyButton::minimumSizeHint() const
{
    return m_class ? QSize(60, sizeHint().height()) : sizeHint();
}

void KeyButton::paintEvent(QPaintEvent* /*event*/)
{
    const QColor base = palette().color(QPalette::Active, QPalette::Base);
    const QColor ink = palette().color(QPalette::Active, QPalette::Text);
    const QColor accent = m_class ? m_colour : theme::mix(base, ink, 0.6);
    const bool lit = m_marked || m_ticked || isDown();

    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setOpacity(isEnabled() || m_marked || m_ticked ? 1.0 : 0.5);
    const double wash = underMouse() && isEnabled() ? 0.1 : 0.0;
    painter.setBrush(theme::mix(base, accent, lit ? 0.24 : wash));
    if (hasFocus() || lit)
        painter.setPen(QPen(hasFocus() ? palette().color(QPalette::Highlight) : accent, 2));
    else
        painter.setPen(theme::mix(base, ink, 0.22));
    const double inset = painter.pen().widthF() / 2;
    painter.drawRoundedRect(QRectF(rect()).adjusted(inset, inset, -inset, -inset), 7, 7);

    const int capHeight = fontMetrics().height() + (m_class ? 4 : 2);
    const QRect cap(buttonPadding, (height() - capHeight) / 2, keyWidth(), capHeight);
    const QColor capColour = m_class ? accent : theme::mix(base, ink, 0.09);
    painter.setPen(Qt::NoPen);
    painter.setBrush(capColour);
    painter.drawRoundedRect(cap, 4, 4);
    painter.setPen(m_class ? theme::textOn(accent) : theme::mix(base, ink, 0.75));
    painter.drawText(cap, Qt::AlignCenter, m_key);

    const QRect words = rect().adjusted(keyWidth() + 2 * buttonPadding, 0, -buttonPadding, 0);
    painter.setPen(ink);
    painter.drawText(
        words, Qt::AlignVCenter | Qt::AlignLeft,
        fontMetrics().elidedText(m_ticked ? "✓ " + m_caption : m_caption, Qt::ElideMiddle, words.width()));
}

KeyButton* buttonFor(QAction* action, const QString& caption)
{
    auto* button = new KeyButton(caption, action->shortcut().toString(QKeySequence::NativeText));
    button->setToolTip(action->toolTip());
    button->setEnabled(action->isEnabled());
    QObject::connect(action, &QAction::enabledChanged, button, &QWidget::setEnabled);
    QObject::connect(button, &QPushButton::clicked, action, &QAction::trigger);
    return button;
}

} // namespace plateau
