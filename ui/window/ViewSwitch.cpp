#include "ui/window/ViewSwitch.h"

#include "ui/widgets/Theme.h"

#include <QActionGroup>
#include <QBoxLayout>
#include <QPainter>
#include <QToolButton>

namespace plateau {

namespace {

/// Bare text, on a faint pill while it is checked.
class SwitchSegment final : public QToolButton
{
public:
    SwitchSegment(const QString& name, QAction* action)
    {
        setObjectName(name);
        setDefaultAction(action);
        setAttribute(Qt::WA_Hover);
        // The View menu has the key; a click must not take the keys away from labeling.
        setFocusPolicy(Qt::NoFocus);
    }

    [[nodiscard]] QSize sizeHint() const override { return fontMetrics().size(0, text()) + QSize(24, 4); }

protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        if (isChecked() || (underMouse() && isEnabled())) {
            painter.setPen(Qt::NoPen);
            painter.setBrush(
                theme::mix(palette().window().color(), palette().text().color(), isChecked() ? 0.12 : 0.05));
            painter.drawRoundedRect(rect(), 6, 6);
        }
        painter.setOpacity(isEnabled() ? 1 : 0.45);
        painter.setPen(palette().color(isChecked() ? QPalette::Text : QPalette::PlaceholderText));
        painter.drawText(rect(), Qt::AlignCenter, text());
    }
};

} // namespace

ViewSwitch::ViewSwitch()
{
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(0, 1, 12, 1);
    layout->setSpacing(2);
    auto* group = new QActionGroup(this);
    const auto add = [&](View view, const char* name, const QString& text, const QString& purpose) {
        QAction* action = group->addAction(text);
        action->setCheckable(true);
        action->setShortcut(Qt::CTRL | Qt::Key(Qt::Key_1 + int(view)));
        action->setAutoRepeat(false);
        action->setToolTip(tr("%1 (%2)").arg(purpose, action->shortcut().toString(QKeySequence::NativeText)));
        connect(action, &QAction::triggered, this, [this, view] { emit chosen(view); });
        addAction(action);
        layout->addWidget(new SwitchSegment(name, action));
    };
    add(View::Label, "showLabel", tr("&Label"), tr("Label one item after another"));
    add(View::Review, "showReview", tr("&Review"), tr("Search, sort and correct all items"));
    add(View::Lab, "showLab", tr("La&b"), tr("Compare methods on labeled data"));
    setCurrent(View::Label);
}

void ViewSwitch::setCurrent(View view)
{
    actions().at(int(view))->setChecked(true);
}

void ViewSwitch::setAvailable(View view, bool available)
{
    actions().at(int(view))->setEnabled(available);
}

} // namespace plateau
