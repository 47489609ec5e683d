#include "ui/widgets/Notice.h"

#include "ui/widgets/Controls.h"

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
    alertReader(this);
}

void Notice::paintEvent(QPaintEvent* event)
{
    theme::paintTinted(this, m_tone);
    QLabel::paintEvent(event);
}

} // namespace plateau
