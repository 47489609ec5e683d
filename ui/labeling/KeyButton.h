#pragma once

#include "core/data/Ids.h"
#include "ui/labeling/Look.h"

#include <optional>

namespace plateau {

/// A button that shows the key that presses it. Its caption is plain text.
class KeyButton final : public PageButton
{
public:
    /// @param key may be empty.
    /// @param id for the button of a class: it is larger, and takes the class's colour.
    KeyButton(const QString& caption, QString key, std::optional<ClassId> id = {}, QWidget* parent = nullptr);

    /// Lights the button: it is the answer that is about to be given.
    void setMarked(bool marked);

    [[nodiscard]] QSize sizeHint() const override;
    [[nodiscard]] QSize minimumSizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    [[nodiscard]] int keyWidth() const;

    QString m_caption;
    QString m_key;
    std::optional<ClassId> m_class;
    bool m_marked = false;
};

} // namespace plateau
