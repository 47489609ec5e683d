#include "ui/stream/PassingList.h"

#include "core/project/stream/StreamProject.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Theme.h"

#include <QPainter>

namespace plateau {

namespace {

QString rowGist(const std::vector<Column>& columns, const std::vector<std::string>& cells)
{
    const bool hasText = !columnsWith(columns, Role::Text).empty();
    QStringList parts;
    for (std::size_t i = 0; i < cells.size() && parts.size() < 12; ++i) {
        const Role role = columns[i].role;
        if (hasText ? role == Role::Text : role != Role::Label && role != Role::Ignored)
            parts << shortText(cells[i], 160);
    }
    return parts.join(" · ");
}

} // namespace

PassingList::PassingList(QWidget* parent)
    : QFrame(parent)
{
    setObjectName("passingList");
    setAccessibleName(tr("Latest items"));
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
                    .content = rowGist(project.columns(), item.cells)};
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
