#pragma once

#include <QBoxLayout>

class QScrollArea;
class QSplitter;

// Layouts that are written as they look:
//
//     withLayout(page, vbox({title, hbox({{field, 1}, button}), Stretch()}));

namespace plateau {

/// Empty room that takes this share of what is spare.
struct Stretch
{
    int share = 0;
};

/// A widget, a layout or empty room, with its share of the spare room of a row or a column.
struct BoxPart
{
    BoxPart(QWidget* part, int stretch = 0)
        : widget(part)
        , share(stretch)
    {
    }
    BoxPart(QLayout* part, int stretch = 0)
        : layout(part)
        , share(stretch)
    {
    }
    BoxPart(Stretch room)
        : share(room.share)
    {
    }

    QWidget* widget = nullptr;
    QLayout* layout = nullptr;
    int share = 0;
};

/// @param spacing -1 for that of the enclosing layout.
[[nodiscard]] QBoxLayout* hbox(std::initializer_list<BoxPart> parts, int spacing = -1);
[[nodiscard]] QBoxLayout* vbox(std::initializer_list<BoxPart> parts, int spacing = -1);
/// @return `widget`.
QWidget* withLayout(QWidget* widget, QLayout* layout, const QMargins& margins = {});

/// Has no frame, and takes no focus.
[[nodiscard]] QScrollArea* scrolling(QWidget* content);
/// The user can move the divide, but cannot hide either part.
[[nodiscard]] QSplitter* splitterOf(Qt::Orientation orientation, QWidget* first, QWidget* second,
                                    int firstPercent);

} // namespace plateau
