#include "ui/widgets/Layouts.h"

#include <QScrollArea>
#include <QSplitter>

namespace plateau {

QBoxLayout* hbox(std::initializer_list<BoxPart> parts, int spacing)
{
    auto* box = new QBoxLayout(QBoxLayout::LeftToRight);
    box->setSpacing(spacing);
    for (const BoxPart& part : parts) {
        if (part.widget)
            box->addWidget(part.widget, part.share);
        else if (part.layout)
            box->addLayout(part.layout, part.share);
        else
            box->addStretch(part.share);
    }
    return box;
}

QBoxLayout* vbox(std::initializer_list<BoxPart> parts, int spacing)
{
    QBoxLayout* box = hbox(parts, spacing);
    box->setDirection(QBoxLayout::TopToBottom);
    return box;
}

QWidget* withLayout(QWidget* widget, QLayout* layout, const QMargins& margins)
{
    layout->setContentsMargins(margins);
    widget->setLayout(layout);
    return widget;
}

QScrollArea* scrolling(QWidget* content)
{
    auto* scroll = new QScrollArea;
    scroll->setFrameShape(QFrame::NoFrame);
    scroll->setFocusPolicy(Qt::NoFocus);
    scroll->setWidgetResizable(true);
    scroll->setWidget(content);
    return scroll;
}

QSplitter* splitterOf(Qt::Orientation orientation, QWidget* first, QWidget* second, int firstPercent)
{
    auto* splitter = new QSplitter(orientation);
    splitter->setChildrenCollapsible(false);
    splitter->setHandleWidth(12);
    splitter->addWidget(first);
    splitter->addWidget(second);
    splitter->setSizes({100 * firstPercent, 100 * (100 - firstPercent)});
    return splitter;
}

} // namespace plateau
