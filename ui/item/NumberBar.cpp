#include "ui/item/NumberBar.h"

#include "core/data/NumberLabels.h"
#include "ui/item/ItemWords.h"
#include "ui/session/Workspace.h"
#include "ui/widgets/KeyButton.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/Theme.h"

#include <QKeyEvent>
#include <QLineEdit>

#include <algorithm>
#include <cmath>

namespace plateau {
namespace {

/// The range of the labels so far, if `number` is more than twice its width away from it.
std::optional<std::pair<double, double>> rangeFarFrom(const Labels& labels, double number)
{
    std::vector<double> targets;
    for (const Mark& mark : labels.marks()) {
        if (mark.state == Mark::State::Labeled)
            targets.push_back(mark.label.number());
    }
    if (targets.size() < 5)
        return std::nullopt;
    const auto [low, high] = std::ranges::minmax(targets);
    const double margin = 2 * (high > low ? high - low : std::max(std::abs(high), 1.0));
    if (number >= low - margin && number <= high + margin)
        return std::nullopt;
    return std::pair(low, high);
}

} // namespace

NumberBar::NumberBar(const Workspace& workspace, QWidget* parent)
    : QWidget(parent)
    , m_workspace(workspace)
    , m_field(new QLineEdit)
    , m_hint(plainLabel())
{
    m_field->setObjectName("numberField");
    m_field->setAccessibleName(tr("The item’s label, a number"));
    m_field->setPlaceholderText(tr("Number"));
    m_field->setFont(scaledFont(font(), 1.5));
    m_field->setFixedWidth(200);
    m_field->installEventFilter(this);
    m_hint->setObjectName("numberHint");
    m_hint->setWordWrap(true);
    setFocusProxy(m_field);

    auto* button = new KeyButton(tr("Label"), tr("Enter"));
    withLayout(this, hbox({m_field, button, {m_hint, 1}}, 8));

    connect(button, &QPushButton::clicked, this, &NumberBar::submit);
    connect(m_field, &QLineEdit::textChanged, this, [this] {
        m_typed = true;
        m_queried.reset();
        say({});
    });
    connect(&workspace, &Workspace::projectChanged, this, [this] { m_item = -1; });
    say({});
}

void NumberBar::showItem(ItemId item, std::optional<double> answer)
{
    if (item == m_item && !answer && item >= 0)
        return;
    m_item = item;
    m_field->setText(answer ? numberText(*answer) : QString());
    m_typed = false;
    say({});
}

void NumberBar::type(const QString& text)
{
    m_field->setFocus();
    m_field->insert(text);
}

void NumberBar::say(const QString& doubt)
{
    m_hint->setText(doubt.isEmpty() ? tr("A decimal point or comma both work.") : doubt);
    m_hint->setForegroundRole(doubt.isEmpty() ? QPalette::PlaceholderText : QPalette::WindowText);
    m_hint->setFont(scaledFont(font(), 1, doubt.isEmpty() ? QFont::Normal : QFont::DemiBold));
    if (!doubt.isEmpty())
        alertReader(m_hint);
}

void NumberBar::submit()
{
    m_field->setFocus();
    if (m_field->text().trimmed().isEmpty())
        return;
    const auto number = parseTypedNumber(m_field->text().toStdString());
    if (!number) {
        say(tr("That is not a number. Type one such as 12.5, without grouping its digits."));
        return;
    }
    if (const auto range = rangeFarFrom(m_workspace.project().labels(), *number);
        range && number != m_queried) {
        m_queried = number;
        say(tr("%1 is far outside the labels so far (%2 to %3). Press Enter again to keep it.")
                .arg(numberText(*number), numberText(range->first), numberText(range->second)));
        return;
    }
    emit entered(Label::ofNumber(*number));
}

bool NumberBar::eventFilter(QObject* /*watched*/, QEvent* event)
{
    if (event->type() != QEvent::ShortcutOverride && event->type() != QEvent::KeyPress)
        return false;
    const auto* press = static_cast<QKeyEvent*>(event);
    const int key = press->key();
    if (event->type() == QEvent::KeyPress) {
        if (key == Qt::Key_Escape && m_typed) {
            m_field->clear();
            m_typed = false;
            return true;
        }
        const bool enter = key == Qt::Key_Return || key == Qt::Key_Enter;
        // A held key must not answer the query.
        if (enter && !press->isAutoRepeat())
            submit();
        return enter;
    }
    // Keeping this event from the field leaves the key to the window's shortcuts.
    if (press->modifiers().testFlag(Qt::ControlModifier))
        return key != Qt::Key_A && key != Qt::Key_C && key != Qt::Key_V && key != Qt::Key_X;
    if (key == Qt::Key_Space)
        return m_field->text().isEmpty();
    return (key == Qt::Key_Backspace || key == Qt::Key_Delete) && !m_typed;
}

} // namespace plateau
