#pragma once

#include "ui/widgets/Theme.h"

#include <QLabel>

namespace plateau {

/// A tinted plain-text message inside a dialog. It takes no room while it is empty.
class Notice : public QLabel
{
public:
    explicit Notice(QWidget* parent = nullptr);

    void say(const QString& message, theme::Tone tone = theme::Tone::Danger);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    theme::Tone m_tone = theme::Tone::Danger;
};

} // namespace plateau
