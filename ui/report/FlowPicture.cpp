#include "ui/report/FlowPicture.h"

#include "ui/charts/ChartExport.h"
#include "ui/widgets/Theme.h"

#include <QApplication>
#include <QPainter>
#include <QTextLayout>

#include <algorithm>
#include <utility>

namespace plateau {
namespace {

constexpr int flowPadding = 8;
constexpr int flowArrow = 22;

/// Writes wrapped text from the top of `room`, if there is a painter. @return its height.
int setWrapped(QPainter* painter, const QFont& font, const QString& text, const QRect& room)
{
    QTextOption wrapping;
    wrapping.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    QTextLayout layout(text, font);
    layout.setTextOption(wrapping);
    const QFontMetrics metrics(font);
    int height = 0;
    layout.beginLayout();
    for (QTextLine line = layout.createLine(); line.isValid(); line = layout.createLine()) {
        line.setLineWidth(room.width());
        if (painter)
            painter->drawText(room.left(), room.top() + height + metrics.ascent(),
                              text.mid(line.textStart(), line.textLength()));
        height += metrics.height() + 1;
    }
    layout.endLayout();
    return height;
}

void paintFlowArrow(QPainter& painter, const QPointF& from, const QPointF& to)
{
    const QPointF along = (to - from) / QLineF(from, to).length();
    const QPointF across(along.y(), -along.x());
    painter.drawLine(from, to - 7 * along);
    painter.drawPolygon(
        QPolygonF({to - along, to - 8 * along + 3.5 * across, to - 8 * along - 3.5 * across}));
}

} // namespace

FlowPicture::FlowPicture(FlowDiagram diagram, int width, int fontPixels)
    : m_diagram(std::move(diagram))
    , m_font(QApplication::font())
{
    m_font.setPixelSize(fontPixels);
    // Unhinted text is as wide in a file as it is on the screen that measures it.
    m_font.setHintingPreference(QFont::PreferNoHinting);
    const int band = 2 * fontPixels;
    const int left = margin + band + flowPadding;
    const int room = width - margin - left;
    const int firstWidth = (room - flowArrow) * 44 / 100;
    m_title = {left, margin, room, band};
    int top = m_title.bottom() + 1 + flowPadding;
    for (const FlowDiagram::Row& row : m_diagram.rows) {
        QRect reached(left, top, firstWidth, 0);
        QRect beside(left + firstWidth + flowArrow, top, room - firstWidth - flowArrow, 0);
        const bool isWholePhase =
            std::ranges::count(m_diagram.rows, row.phase, &FlowDiagram::Row::phase) == 1;
        const int height = std::max(
            {setLines(nullptr, row.reached, reached), setLines(nullptr, row.left, beside),
             isWholePhase ? QFontMetrics(m_font).horizontalAdvance(row.phase) + 2 * flowPadding : 0});
        reached.setHeight(height);
        beside.setHeight(height);
        m_reached.push_back(reached);
        m_left.push_back(beside);
        top += height + flowArrow;
    }
    m_note = {left, top - flowArrow + flowPadding, room, 0};
    m_note.setHeight(setWrapped(nullptr, m_font, m_diagram.note, m_note));
}

int FlowPicture::setLines(QPainter* painter, const std::vector<FlowDiagram::Line>& lines,
                          const QRect& box) const
{
    int height = flowPadding;
    for (const FlowDiagram::Line& line : lines) {
        const int indent = flowPadding + line.depth * m_font.pixelSize();
        height += setWrapped(painter, m_font, line.text, box.adjusted(indent, height, -flowPadding, 0));
    }
    return height + flowPadding;
}

void FlowPicture::paint(QPainter& painter, const QPalette& palette) const
{
    const QColor ink = palette.color(QPalette::Text);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setFont(m_font);
    painter.setPen(ink);
    const auto paintBox = [&](const std::vector<FlowDiagram::Line>& lines, const QRect& box) {
        painter.setBrush(palette.base());
        painter.drawRect(QRectF(box).adjusted(0.5, 0.5, -0.5, -0.5));
        setLines(&painter, lines, box.translated(0, (box.height() - setLines(nullptr, lines, box)) / 2));
        painter.setBrush(ink);
    };
    for (std::size_t at = 0; at < m_reached.size(); ++at) {
        const QRectF box = m_reached[at];
        paintBox(m_diagram.rows[at].reached, m_reached[at]);
        if (at + 1 == m_reached.size())
            break;
        paintBox(m_diagram.rows[at].left, m_left[at]);
        paintFlowArrow(painter, {box.right(), box.center().y()}, {box.right() + flowArrow, box.center().y()});
        paintFlowArrow(painter, {box.center().x(), box.bottom()},
                       {box.center().x(), box.bottom() + flowArrow});
    }
    paintPhases(painter, palette);
    painter.setPen(palette.color(QPalette::PlaceholderText));
    setWrapped(&painter, m_font, m_diagram.note, m_note);
}

void FlowPicture::paintPhases(QPainter& painter, const QPalette& palette) const
{
    const auto paintBand = [&](const QRect& place, const QString& text, bool isUpright) {
        painter.save();
        painter.setPen(Qt::NoPen);
        painter.setBrush(theme::mix(palette.color(QPalette::Base), palette.color(QPalette::Highlight), 0.2));
        painter.drawRoundedRect(place, 5, 5);
        painter.setPen(palette.color(QPalette::Text));
        painter.translate(QRectF(place).center());
        painter.rotate(isUpright ? -90 : 0);
        const QFontMetricsF metrics(m_font);
        painter.drawText(QPointF(-metrics.horizontalAdvance(text) / 2, metrics.capHeight() / 2), text);
        painter.restore();
    };
    paintBand(m_title, m_diagram.title, false);
    const std::vector<FlowDiagram::Row>& rows = m_diagram.rows;
    for (std::size_t first = 0, at = 0; at < rows.size(); ++at) {
        if (at + 1 < rows.size() && rows[at + 1].phase == rows[at].phase)
            continue;
        const int top = m_reached[std::exchange(first, at + 1)].top();
        paintBand({margin, top, m_title.height(), m_reached[at].bottom() + 1 - top}, rows[at].phase, true);
    }
}

QByteArray FlowPicture::file(const QString& extension) const
{
    return renderPicture(m_diagram.title, extension, size(),
                         [this](QPainter& painter, const QPalette& palette) { paint(painter, palette); });
}

} // namespace plateau
