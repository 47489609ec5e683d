#include "ui/stream/PassingList.h"

#include "core/project/stream/StreamProject.h"
#include "ui/item/ItemWords.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Theme.h"

#include <QMouseEvent>
#include <QPainter>

namespace plateau {

PassingList::PassingList(QWidget* parent)
    : QFrame(parent)
{
    setObjectName("passingList");
    setAccessibleName(tr("Latest items"));
    setToolTip(tr("Click an item to read or correct it."));
    setCursor(Qt::PointingHandCursor);
    setFrameShape(QFrame::StyledPanel);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
}

void PassingList::showLatest(const StreamProject& project)
{
    m_entries.clear();
    QStringList spoken;
    for (const StreamItem& item : project.latest()) {
        const ClassId id = item.label >= 0 ? item.label : item.prediction;
        Entry entry{.number = countText(std::size_t(item.id) + 1),
                    .origin = item.label >= 0 ? tr("your label") : tr("no prediction"),
                    .content = rowGist(project.columns(), item.cells),
                    .id = item.id};
        if (id >= 0) {
            entry.colour = theme::classColour(id);
            entry.name = shortText(project.classes()[id].name, 40);
            if (item.label < 0)
                entry.origin = tr("predicted");
        }
        spoken << tr("Item %1: %2, %3").arg(entry.number, entry.name, entry.origin);
        m_entries.push_back(std::move(entry));
    }
    setAccessibleDescription(spoken.join('\n'));
    update();
}

QSize PassingList::sizeHint() const
{
    return {300, int(StreamProject::latestCount) * (fontMetrics().height() + 6) + 16};
}

void PassingList::mousePressEvent(QMouseEvent* event)
{
    if (const auto line = std::size_t(std::max(0, event->pos().y() - 8) / (fontMetrics().height() + 6));
        line < m_entries.size())
        emit opened(m_entries[line].id);
}

void PassingList::paintEvent(QPaintEvent* event)
{
    QFrame::paintEvent(event);
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const QFontMetrics metrics = fontMetrics();
    if (m_entries.empty()) {
        painter.setPen(palette().color(QPalette::PlaceholderText));
        painter.drawText(rect(), Qt::AlignCenter, tr("Items pass by here, with their prediction."));
        return;
    }
    const int step = metrics.height() + 6;
    const int numberWidth = metrics.horizontalAdvance(m_entries.front().number + "00");
    const int originWidth = metrics.horizontalAdvance(tr("no prediction")) + 10;
    for (int top = 8; const Entry& entry : m_entries) {
        int left = 20;
        const auto cell = [&](const QString& text, int room, QPalette::ColorRole role) {
            painter.setPen(palette().color(role));
            painter.drawText(QRect(left, top, room, step), Qt::AlignVCenter | Qt::TextSingleLine,
                             metrics.elidedText(text, Qt::ElideRight, room - 6));
            left += room;
        };
        cell(entry.number, numberWidth, QPalette::PlaceholderText);
        if (entry.colour.isValid()) {
            painter.setPen(Qt::NoPen);
            painter.setBrush(entry.colour);
            painter.drawEllipse(QPointF(left + 5, top + step / 2.0), 4.5, 4.5);
        }
        left += 16;
        cell(entry.name, width() / 6, QPalette::Text);
        cell(entry.origin, originWidth, QPalette::PlaceholderText);
        cell(entry.content, width() - left - 14, QPalette::Text);
        top += step;
    }
}

} // namespace plateau
