#include "ui/widgets/Banner.h"

#include "ui/widgets/Layouts.h"

namespace plateau {

Banner::Banner(theme::Tone tone, QWidget* parent)
    : QFrame(parent)
    , m_tone(tone)
    , m_title(headingLabel({}, 1.1))
    , m_text(plainLabel())
    , m_row(hbox({{vbox({m_title, m_text}, 2), 1}}))
{
    m_text->setWordWrap(true);

    withLayout(this, m_row, {16, 10, 12, 10});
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
    if (news)
        alertReader(this);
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

} // namespace plateau
