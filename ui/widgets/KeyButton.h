#pragma once

#include "ui/widgets/Controls.h"

class QAction;

namespace plateau {

/// A button that shows the key that presses it. Its caption is plain text.
class KeyButton final : public PageButton
{
public:
    /// @param key may be empty.
    /// @param colour for the button of a class, which is larger.
    KeyButton(const QString& caption, QString key, const QColor& colour = {}, QWidget* parent = nullptr);

    /// Lights the button: it is the answer that is about to be given.
    void setMarked(bool marked);
    /// Shows a tick: the item has this class among others.
    void setTicked(bool ticked);
    void setCaption(const QString& caption);
    void setKey(const QString& key);
    /// These two are for the button of a class. A small one is for a long list of them.
    void setColour(const QColor& colour);
    void makeSmall();

    [[nodiscard]] QSize sizeHint() const override;
    [[nodiscard]] QSize minimumSizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    [[nodiscard]] int keyWidth() const;

    QString m_caption;
    QString m_key;
    QColor m_colour;
    bool m_class;
    bool m_small = false;
    bool m_marked = false;
    bool m_ticked = false;
};

/// A KeyButton that triggers `action`, shows its key, and is enabled when it is.
[[nodiscard]] KeyButton* buttonFor(QAction* action, const QString& caption);

} // namespace plateau
