#pragma once

#include "ui/widgets/Controls.h"
#include "ui/widgets/Theme.h"

class QBoxLayout;

namespace plateau {

/// A message above the item, with buttons. It never takes the keyboard. Hidden until it has something to say.
class Banner : public QFrame
{
public:
    explicit Banner(theme::Tone tone, QWidget* parent = nullptr);

    /// Shows the banner. Both are plain text.
    void say(const QString& title, const QString& text);
    QPushButton* addButton(const QString& text, bool first = false);
    void addControl(QWidget* control);

protected:
    void paintEvent(QPaintEvent* /*event*/) override { theme::paintTinted(this, m_tone); }

private:
    theme::Tone m_tone;
    QLabel* m_title;
    QLabel* m_text;
    QBoxLayout* m_row;
};

} // namespace plateau
