#include "ui/widgets/FlatStyle.h"

#include "ui/widgets/Theme.h"

#include <QAbstractScrollArea>
#include <QAbstractSpinBox>
#include <QComboBox>
#include <QPainter>
#include <QStyleOption>

namespace plateau {

namespace {

void drawRounded(QPainter* painter, const QRectF& rect, const QColor& fill, const QColor& edge,
                 double radius = 6, double width = 1)
{
    painter->save();
    painter->setRenderHint(QPainter::Antialiasing);
    painter->setPen(edge.isValid() ? QPen(edge, width) : QPen(Qt::NoPen));
    painter->setBrush(fill.isValid() ? QBrush(fill) : QBrush());
    const double inset = edge.isValid() ? width / 2 : 0;
    painter->drawRoundedRect(rect.adjusted(inset, inset, -inset, -inset), radius, radius);
    painter->restore();
}

void drawStroke(QPainter* painter, const QPointF& centre, const QPolygonF& shape, const QColor& colour)
{
    painter->save();
    painter->setRenderHint(QPainter::Antialiasing);
    painter->setPen(QPen(colour, 1.7, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter->drawPolyline(shape.translated(centre));
    painter->restore();
}

void drawChevron(QPainter* painter, const QRectF& rect, double down, const QPalette& palette)
{
    drawStroke(painter, rect.center(),
               QList<QPointF>{{-3.5, -1.7 * down}, {0, 1.7 * down}, {3.5, -1.7 * down}},
               palette.placeholderText().color());
}

bool isPrimaryButton(const QStyleOption* option, const QWidget* widget)
{
    if (!option->state.testFlag(QStyle::State_Enabled))
        return false;
    const auto* button = qstyleoption_cast<const QStyleOptionButton*>(option);
    return (button && button->features.testFlag(QStyleOptionButton::DefaultButton)) ||
           (widget && widget->property(FlatStyle::primaryProperty).toBool());
}

QColor controlEdge(const QStyleOption* option)
{
    if (option->state.testFlag(QStyle::State_HasFocus))
        return option->palette.highlight().color();
    return option->palette.color(option->state.testFlag(QStyle::State_Enabled) ? QPalette::Dark
                                                                               : QPalette::Mid);
}

void drawButtonPanel(const QStyleOption* option, QPainter* painter, bool primary)
{
    const QPalette& palette = option->palette;
    QColor fill = palette.color(primary ? QPalette::Highlight : QPalette::Button);
    if (option->state & (QStyle::State_Sunken | QStyle::State_On))
        fill = theme::mix(fill, palette.text().color(), 0.16);
    else if (option->state.testFlags(QStyle::State_MouseOver | QStyle::State_Enabled))
        fill = theme::mix(fill, palette.text().color(), 0.07);
    drawRounded(painter, option->rect, fill, primary ? fill : controlEdge(option));
    if (option->state.testFlags(QStyle::State_HasFocus | QStyle::State_KeyboardFocusChange)) {
        drawRounded(painter, option->rect, {}, palette.color(primary ? QPalette::Text : QPalette::Highlight),
                    6, 2);
    }
}

void drawTickBox(const QStyleOption* option, QPainter* painter, bool round)
{
    const QPalette& palette = option->palette;
    const bool on = !option->state.testFlag(QStyle::State_Off);
    const QRectF box = option->rect;
    const QColor ink = palette.highlightedText().color();
    drawRounded(painter, box, palette.color(on ? QPalette::Highlight : QPalette::Base),
                palette.color(on ? QPalette::Highlight : QPalette::PlaceholderText),
                round ? box.height() / 2 : 3.5);
    if (on && round)
        drawRounded(painter, QRectF(box.center() - QPointF(3, 3), QSizeF(6, 6)), ink, {}, 3);
    else if (option->state.testFlag(QStyle::State_NoChange))
        drawStroke(painter, box.center(), QList<QPointF>{{-3.5, 0}, {3.5, 0}}, ink);
    else if (on)
        drawStroke(painter, box.center(), QList<QPointF>{{-3.8, 0.3}, {-1.2, 3}, {3.8, -3}}, ink);
}

void drawProgress(const QStyleOptionProgressBar& bar, QPainter* painter)
{
    QRectF done = bar.rect;
    done.setWidth(done.width() * (double(bar.progress) - bar.minimum) / (double(bar.maximum) - bar.minimum));
    if (done.width() > 0)
        drawRounded(painter, done, bar.palette.highlight().color(), {}, 4);
}

} // namespace

FlatStyle::FlatStyle()
    : QProxyStyle("Fusion")
{
}

void FlatStyle::drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                              const QWidget* widget) const
{
    const QPalette& palette = option->palette;
    const QWidget* parent = widget ? widget->parentWidget() : nullptr;
    switch (element) {
    case PE_PanelButtonCommand:
        drawButtonPanel(option, painter, isPrimaryButton(option, widget));
        return;
    case PE_PanelButtonTool:
        if (option->state & (State_Raised | State_Sunken | State_On))
            drawRounded(painter, option->rect,
                        theme::mix(palette.window().color(), palette.text().color(),
                                   option->state & State_On ? 0.12 : 0.05),
                        {});
        return;
    case PE_IndicatorCheckBox:
    case PE_IndicatorRadioButton:
        drawTickBox(option, painter, element == PE_IndicatorRadioButton);
        return;
    case PE_PanelLineEdit:
        if (qobject_cast<const QComboBox*>(parent) || qobject_cast<const QAbstractSpinBox*>(parent))
            return;
        if (const auto* frame = qstyleoption_cast<const QStyleOptionFrame*>(option);
            frame && frame->lineWidth > 0) {
            drawRounded(painter, option->rect, palette.base().color(), controlEdge(option));
            return;
        }
        break;
    case PE_Frame:
        // A scroll area paints square corners of its own.
        if (qobject_cast<const QAbstractScrollArea*>(widget) || (widget && widget->isWindow()))
            drawRounded(painter, option->rect, {}, palette.mid().color(), 0);
        else
            drawRounded(painter, option->rect, palette.base().color(), palette.mid().color(), 10);
        return;
    case PE_FrameFocusRect:
        if (widget && widget->inherits("QPushButton"))
            return;
        break;
    case PE_FrameStatusBarItem:
        return;
    default:
        break;
    }
    QProxyStyle::drawPrimitive(element, option, painter, widget);
}

void FlatStyle::drawControl(ControlElement element, const QStyleOption* option, QPainter* painter,
                            const QWidget* widget) const
{
    const auto* button = qstyleoption_cast<const QStyleOptionButton*>(option);
    const auto* bar = qstyleoption_cast<const QStyleOptionProgressBar*>(option);
    if (element == CE_PushButtonLabel && button && isPrimaryButton(option, widget)) {
        QStyleOptionButton label = *button;
        label.palette.setBrush(QPalette::ButtonText, option->palette.highlightedText());
        QProxyStyle::drawControl(element, &label, painter, widget);
    } else if (element == CE_ProgressBarGroove) {
        drawRounded(painter, option->rect, option->palette.mid().color(), {}, 4);
    } else if (element == CE_ProgressBarContents && bar && bar->maximum > bar->minimum) {
        drawProgress(*bar, painter);
    } else if (element == CE_HeaderSection) {
        painter->fillRect(option->rect, option->palette.alternateBase());
        painter->fillRect(QRect(option->rect.bottomLeft(), option->rect.bottomRight()),
                          option->palette.mid());
        painter->fillRect(QRect(option->rect.topRight(), option->rect.bottomRight()), option->palette.mid());
    } else {
        QProxyStyle::drawControl(element, option, painter, widget);
    }
}

void FlatStyle::drawComplexControl(ComplexControl control, const QStyleOptionComplex* option,
                                   QPainter* painter, const QWidget* widget) const
{
    const QPalette& palette = option->palette;
    const auto part = [&](SubControl which) { return subControlRect(control, option, which, widget); };
    if (control == CC_ComboBox) {
        drawRounded(painter, option->rect, palette.button().color(), controlEdge(option));
        drawChevron(painter, part(SC_ComboBoxArrow).translated(-2, 0), 1, palette);
    } else if (control == CC_SpinBox) {
        drawRounded(painter, option->rect, palette.base().color(), controlEdge(option));
        if (!part(SC_SpinBoxUp).isEmpty()) {
            drawChevron(painter, part(SC_SpinBoxUp).translated(-2, 1), -1, palette);
            drawChevron(painter, part(SC_SpinBoxDown).translated(-2, -1), 1, palette);
        }
    } else if (control == CC_ScrollBar) {
        const bool active = option->state & (State_MouseOver | State_Sunken);
        painter->fillRect(option->rect, palette.alternateBase());
        drawRounded(painter, part(SC_ScrollBarSlider).adjusted(3, 3, -3, -3),
                    palette.color(active ? QPalette::PlaceholderText : QPalette::Dark), {}, 4);
    } else {
        QProxyStyle::drawComplexControl(control, option, painter, widget);
    }
}

QSize FlatStyle::sizeFromContents(ContentsType type, const QStyleOption* option, const QSize& size,
                                  const QWidget* widget) const
{
    const QSize plain = QProxyStyle::sizeFromContents(type, option, size, widget);
    const int height = std::max(plain.height(), option ? option->fontMetrics.height() + 15 : 0);
    switch (type) {
    case CT_PushButton:
        return {plain.width() + 14, height + 2};
    case CT_ComboBox:
    case CT_LineEdit:
    case CT_SpinBox:
        return {plain.width() + 8, height};
    case CT_ToolButton:
        return plain + QSize(8, 0);
    case CT_MenuItem:
        return plain + QSize(8, 4);
    default:
        return plain;
    }
}

int FlatStyle::pixelMetric(PixelMetric metric, const QStyleOption* option, const QWidget* widget) const
{
    switch (metric) {
    case PM_IndicatorWidth:
    case PM_IndicatorHeight:
    case PM_ExclusiveIndicatorWidth:
    case PM_ExclusiveIndicatorHeight:
        return 16;
    case PM_LayoutHorizontalSpacing:
    case PM_LayoutVerticalSpacing:
        return 8;
    default:
        return QProxyStyle::pixelMetric(metric, option, widget);
    }
}

int FlatStyle::styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                         QStyleHintReturn* result) const
{
    if (hint == SH_DialogButtonBox_ButtonsHaveIcons || hint == SH_EtchDisabledText ||
        hint == SH_ComboBox_Popup)
        return 0;
    return QProxyStyle::styleHint(hint, option, widget, result);
}

} // namespace plateau
