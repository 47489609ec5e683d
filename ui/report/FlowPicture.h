#pragma once

#include "core/wording/FlowText.h"

#include <QFont>
#include <QPalette>
#include <QRect>

class QPainter;

namespace plateau {

/// Lays a flow diagram out and draws it, alike for the screen and for a file. It draws no background.
class FlowPicture
{
public:
    /// The usual width suits the page of a paper.
    explicit FlowPicture(FlowDiagram diagram, int width = 740, int fontPixels = 13);

    [[nodiscard]] QSize size() const { return {m_note.right() + 1 + margin, m_note.bottom() + 1 + margin}; }
    void paint(QPainter& painter, const QPalette& palette) const;
    /// Dark on white, as "png", "svg" or "pdf".
    [[nodiscard]] QByteArray file(const QString& extension) const;

private:
    static constexpr int margin = 8;

    /// Draws the lines into `box`, if there is a painter. @return the height that they need.
    int setLines(QPainter* painter, const std::vector<FlowDiagram::Line>& lines, const QRect& box) const;
    void paintPhases(QPainter& painter, const QPalette& palette) const;

    FlowDiagram m_diagram;
    QFont m_font;
    QRect m_title;
    std::vector<QRect> m_reached; ///< For each row.
    std::vector<QRect> m_left;
    QRect m_note;
};

} // namespace plateau
