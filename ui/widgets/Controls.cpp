#include "ui/widgets/Controls.h"

#include "ui/widgets/Theme.h"

#include <QAccessible>
#include <QHeaderView>
#include <QKeyEvent>
#include <QPainter>
#include <QTableView>

namespace plateau {

QFont scaledFont(QFont font, double factor, QFont::Weight weight)
{
    font.setPointSizeF(QFontInfo(font).pointSizeF() * factor);
    font.setWeight(weight);
    return font;
}

QLabel* plainLabel(const QString& text)
{
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    return label;
}

QLabel* headingLabel(const QString& text, double scale)
{
    QLabel* label = plainLabel(text);
    theme::makeHeading(label, scale);
    return label;
}

QLabel* labelFor(QWidget* buddy, const QString& text)
{
    auto* label = new QLabel(text);
    label->setBuddy(buddy);
    return label;
}

QPushButton* pushButton(const QString& text, const QString& objectName)
{
    auto* button = new QPushButton(text);
    button->setObjectName(objectName);
    button->setAutoDefault(true);
    return button;
}

void makePlain(QTableView* table)
{
    table->setEditTriggers(QTableView::NoEditTriggers);
    table->setTabKeyNavigation(false);
    table->setHorizontalScrollMode(QTableView::ScrollPerPixel);
    table->setShowGrid(false);
    table->setWordWrap(false);
    table->setAlternatingRowColors(true);
    table->horizontalHeader()->setHighlightSections(false);
    table->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    table->horizontalHeader()->setTextElideMode(Qt::ElideRight);
}

void alertReader(QWidget* widget)
{
    QAccessibleEvent alert(widget, QAccessible::Alert);
    QAccessible::updateAccessibility(&alert);
}

QString warningLines(const std::vector<std::string>& warnings, std::size_t most)
{
    QStringList lines;
    for (std::size_t i = 0; i < std::min(warnings.size(), most); ++i)
        lines << QString::fromStdString(warnings[i]);
    if (warnings.size() > most)
        lines << QObject::tr("More warnings not shown: %1.").arg(countText(warnings.size() - most));
    return lines.join('\n');
}

ProgressBar::ProgressBar(const QString& accessibleName, int height)
{
    setAccessibleName(accessibleName);
    setTextVisible(false);
    setFixedHeight(height);
    setFraction({});
}

void ProgressBar::setFraction(std::optional<double> fraction)
{
    setRange(0, fraction ? 1000 : 0);
    setValue(int(1000 * fraction.value_or(0)));
}

QuietLine::QuietLine(QWidget* parent)
    : QLabel(parent)
{
    setTextFormat(Qt::PlainText);
}

QSize QuietLine::minimumSizeHint() const
{
    return {0, fontMetrics().height()};
}

void QuietLine::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.setPen(palette().color(QPalette::PlaceholderText));
    const QRect area = contentsRect();
    const bool fits = fontMetrics().horizontalAdvance(text()) <= area.width();
    painter.drawText(area, int(alignment()),
                     fits ? text() : fontMetrics().elidedText(text(), Qt::ElideRight, area.width()));
}

PageButton::PageButton(const QString& text, QWidget* parent)
    : QPushButton(text, parent)
{
    setFocusPolicy(Qt::TabFocus);
    setAutoDefault(true);
}

bool PageButton::event(QEvent* event)
{
    if (event->type() == QEvent::ShortcutOverride || event->type() == QEvent::KeyPress) {
        const auto* press = static_cast<QKeyEvent*>(event);
        const bool enter = press->key() == Qt::Key_Return || press->key() == Qt::Key_Enter;
        const bool claimSpace = event->type() == QEvent::ShortcutOverride && press->key() == Qt::Key_Space;
        if (claimSpace || (enter && press->isAutoRepeat())) {
            event->accept();
            return true;
        }
    }
    return QPushButton::event(event);
}

QuietLink::QuietLink(const QString& text)
    : PageButton(text)
{
    setCursor(Qt::PointingHandCursor);
}

QSize QuietLink::sizeHint() const
{
    return fontMetrics().size(0, text()) + QSize(8, 6);
}

void QuietLink::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    QFont underlined = font();
    underlined.setUnderline(true);
    painter.setFont(underlined);
    painter.setPen(theme::colour(hasFocus() ? theme::Tone::Accent : theme::Tone::Quiet, palette()));
    painter.drawText(rect(), Qt::AlignCenter, text());
    if (hasFocus())
        painter.drawRoundedRect(rect().adjusted(0, 0, -1, -1), 4, 4);
}

} // namespace plateau
